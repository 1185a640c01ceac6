"""Dropping comments, which means telling them from rows that are drawn with `#`."""

from collections.abc import Iterable
from itertools import dropwhile, pairwise, takewhile

from deduce.formats.headers import MINE_HEADER, is_size
from deduce.formats.lines import WORD, Lines, Named, width_of, words_of
from deduce.formats.patterns import pattern

# A spreadsheet's #N/A or #REF! is a bad cell, not a comment. A forum's code fence is one.
_COMMENT = pattern(r"#(?!N/A|[A-Z][A-Z/0]+[!?]).*")
_FENCE = pattern(r"^\s*```.*")
# Two different letters running. A row has no such thing, since F is a flag.
_PROSE = pattern(r"([^\W\d_Ff])(?!\1)[^\W\d_Ff]")
_ONLY_SYMBOLS = pattern(r"[-#0-9.*?\s]*")
_ENCLOSED = pattern(r"""(["'])#\1|[|│┃║\[] {0,3}#[ #]{0,3}[|│┃║\],]""")
_LETTER = pattern(r"[^\W\d_Ff]")
_SHORT_REMARK = pattern(r"\s*#(?: ++[^\W\d_Ff])+\s*")
_TITLE = pattern(r"\s*[A-Z](?:[a-z]{2}| ?[0-9]+\s*$)")
_DIGIT = pattern("[0-9]")


def without_comments(lines: Lines, named: Named) -> Lines:
    if not any("#" in text or "```" in text for text in lines.distinct):
        return lines
    is_cell = "#" in named or _draws_with_hashes(lines, named)
    heading = set(takewhile(_SHORT_REMARK.fullmatch, lines.distinct)) if "#" in named else set()

    def stripped(text: str) -> str:
        if text in heading and named.keys().isdisjoint(text.split()[1:]):
            return ""
        text = _FENCE.sub("", text)
        text = _without_remark(text) if is_cell else _COMMENT.sub("", text)
        return text if WORD.search(text) else ""

    return lines.rewritten(stripped)


def _without_remark(text: str) -> str:
    """Where # is a cell, only a # with words after it starts a comment."""
    first = text.find("#")
    if first < 0 or not (prose := _PROSE.search(text, first)):
        return text
    before = text[: text.rfind("#", 0, prose.start())].rstrip("#")
    return before if not before or before[-1].isspace() else text


def _draws_with_hashes(lines: Lines, named: Named) -> bool:
    """Whether # is one of the cells, whose rows must not vanish as comments."""
    texts = lines.distinct
    if all(map(_ONLY_SYMBOLS.fullmatch, texts)):
        rows = map(str.split, texts)
        if len({len(words) if len(words) > 1 else len(words[0]) for words in rows}) == 1:
            return True
    parts = [text.partition("#") for text in texts]
    if _are_remarks_after_rows(parts):
        texts = [before if before.strip() else before + sign + rest for before, sign, rest in parts]
        parts = [text.partition("#") for text in texts]
    drawn = {
        text: (before, after)
        for text, (before, sign, after) in zip(texts, parts, strict=True)
        if sign and not _PROSE.search(after)
    }
    for text, (before, after) in drawn.items():
        follows_cells = before.strip() and "#" in after and "-1" not in before
        if follows_cells or _ENCLOSED.search(text):
            return True
    if shows_hidden((before for before, _, _ in parts), named):
        return False
    # Nothing else is hidden, so a # is a cell if it follows a clue or lines up with clues.
    drawn = {text: parts for text, parts in drawn.items() if not _LETTER.search(parts[1])}
    return any(
        _DIGIT.search(before) and not _PROSE.search(before) for before, _ in drawn.values()
    ) or any(
        (upper in drawn or lower in drawn)
        and _DIGIT.search(upper + lower)
        and not _PROSE.search(f"{upper} {lower}")
        and _line_up(upper, lower)
        for upper, lower in pairwise(_without_size(texts))
    )


def _are_remarks_after_rows(parts: list[tuple[str, str, str]]) -> bool:
    """Whether the rows are all as wide without what follows a #, and most have none anyway."""
    parts = list(dropwhile(lambda part: _TITLE.match(part[0]) or not part[0].strip(), parts))
    rows = [before for before, _, _ in parts if before.strip()]
    remarks = sum(1 for before, sign, _ in parts if sign and before.strip())
    bare = sum(1 for _, sign, _ in parts if not sign)
    return 0 < remarks <= bare and len(set(map(width_of, _without_size(rows)))) == 1


def _without_size(texts: list[str]) -> list[str]:
    """Less a header, which is told from a row by the width of the last line without a #."""
    rows = [text for text in texts if "#" not in text]
    is_headed = len(rows) > 1 and (
        MINE_HEADER.fullmatch(rows[0]) or (is_size(rows[0]) and not _line_up(rows[0], rows[-1]))
    )
    return [text for text in texts if text != rows[0]] if is_headed else texts


def _line_up(upper: str, lower: str) -> bool:
    """Whether two lines have as many cells, parted in the same way."""
    is_parted_alike = len({("," in text, len(words_of(text)) > 1) for text in (upper, lower)}) == 1
    return is_parted_alike and width_of(upper) == width_of(lower) > 1


def shows_hidden(texts: Iterable[str], named: Named) -> bool:
    """Whether `-` or a named symbol is a hidden cell here, and no part of a title or a frame."""
    hidden = [symbol for symbol, meaning in named.items() if meaning == "hidden"] or ["-"]
    return any(
        "-1" in text
        or MINE_HEADER.fullmatch(text)
        or (any(s in text for s in hidden) and "+" not in text and not _PROSE.search(text))
        for text in texts
    )
