"""Taking an answer that the `deduce` command printed back to the position that it answers."""

from deduce.formats.patterns import pattern

ANSWER_NOTE = "This is a printed answer, so M, S and ? were read as hidden cells, with no flags."

_LEGEND = "M mine, S safe, ? unknown"
_TITLE = pattern(r": ([0-9]+) rows?, ([0-9]+) columns?\s*$")
_COUNT = pattern(r"\s*Mine count: (.*)")
_GRID_LINE = pattern(r"[\s0-9MS?*#!()\[\]]*")
_UNMARKED = str.maketrans("MS?#!()[]", "---      ")


def is_answer(text: str) -> bool:
    return _LEGEND in text


def without_verdicts(text: str) -> str:
    """Only the size, the grid and the count of each answer, each on the line where it was."""
    texts, is_in_grid = [], True
    for line in text.split("\n"):
        kept = ""
        if size := _TITLE.search(line[-60:]):
            kept, is_in_grid = f"{size[1]} {size[2]}", True
        elif _LEGEND in line:
            is_in_grid = False
        elif count := _COUNT.fullmatch(line[:80]):
            kept = f"# mine count: {count[1]}"
        elif is_in_grid and _GRID_LINE.fullmatch(line):
            kept = line.translate(_UNMARKED)
        elif is_in_grid and line.lstrip()[:1].isdigit():
            kept = line  # a damaged row, which must earn its error
        texts.append(kept)
    return "\n".join(texts)
