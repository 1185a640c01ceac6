"""Formats that say what they are, and so leave nothing to choose.

Each is brought to the form of a passage: a header, and rows whose symbols it names.
"""

import re
from collections.abc import Iterator
from itertools import islice

from deduce.errors import FormatError
from deduce.formats.lines import Line, numbered, quoted
from deduce.formats.passages import Passage, Sorted, is_words
from deduce.formats.plain import check_size
from deduce.formats.readings import Header, Options, Reading
from deduce.formats.shapes import error_at, rectangle
from deduce.formats.symbols import CLUES, FLAG
from deduce.grid import HIDDEN, SHOWN_MINE
from deduce.wording import counted

_MINE_HEADER = re.compile(r"\s*([0-9]{1,18})x([0-9]{1,18})x([0-9]{1,18})\s*")
_LINK = re.compile(
    r"(?:\bp(?:\.html)?\?|(?m:^)[ \t]*+(?=mines))(?P<puzzle>\w{1,20}?)(?:_edit|_play)?/"
    r"(?P<variant>v:[^/\s]{0,40}/)?(?P<cols>[0-9]{1,9})/(?P<rows>[0-9]{1,9})/(?P<data>[-+.\w]*)"
)
# As `to_text` writes a position with nothing hidden, which would else be taken for a layout.
_OPEN = re.compile(r"([0-9]{1,9}) ([0-9]{1,9})\n[0-8\n]*+\*[0-8*\n]*+# mine count: .*\s*")
CODES = {
    "mine": CLUES | dict.fromkeys("Hh?m", HIDDEN) | dict.fromkeys("FM", FLAG),
    "open": CLUES | {"*": SHOWN_MINE},
    "puzzlink": CLUES | {"-": HIDDEN},
    "board": CLUES
    | dict.fromkeys("U?⬜❓", HIDDEN)
    | dict.fromkeys("F#🚩❌", FLAG)
    | dict.fromkeys("X@*💥💣", SHOWN_MINE),
}
ANSWER_LEGEND = "M mine, S safe, ? unknown"

_RUNS = {ord("f") + run: "-" * run for run in range(1, 21)}


def format_of(text: str, options: Options) -> str | None:
    if options.format in ("mine", "puzzlink") or _OPEN.fullmatch(text):
        return options.format if options.format in ("mine", "puzzlink") else "open"
    if options.format:
        return None
    if re.match(r"\s*# MINESWEEPER-BOARD\b", text):
        return "board"
    lines = (line for line in text[:100_000].split("\n") if line.strip()[:1] not in "#`")
    others = [line for line in islice(lines, 200) if not is_words(line, options.named)]
    is_cut_off = "x" not in options.named and re.fullmatch(r"[0-9]+x[0-9]*x?\s*", text)
    if is_cut_off or (others and _MINE_HEADER.fullmatch(others[0])):
        return "mine"
    # Beside rows, a link only says where they came from.
    has_rows = any(re.fullmatch(r"[-0-9.?*#\s,;]{2,}", line) for line in others)
    return "puzzlink" if not has_rows and _LINK.search(text[:100_000]) else None


def boards_in(text: str, format: str) -> Sorted:
    """The passages of a text in a format of `CODES`, or for `real` a `.board` file's layout."""
    if format == "mine":
        return Sorted(list(_mine_boards(text)), [], {})
    if format == "puzzlink":
        return _links(text)
    if format == "open":
        size, *rows, count = numbered(text.rstrip())
        header = Header(int(size.words[0]), int(size.words[1]), size)
        return Sorted([Passage(rows, [], [], header)], [count], {})
    return Sorted([_board_section(text, "view" if format == "board" else format)], [], {})


def as_rows(reading: Reading) -> Iterator[Reading]:
    rows = ["".join(line.words) for line in reading.lines]
    if reading.options.format == "puzzlink" and reading.header:
        width = reading.header.cols
        rows = [rows[0][start : start + width] for start in range(0, len(rows[0]), width)]
        reading = reading.but(lines=[*reading.lines] * len(rows))
    yield from rectangle(reading.but(rows=rows, is_packed=True))


def as_named(reading: Reading) -> Iterator[Reading]:
    codes = reading.options.named
    if odd := [symbol for symbol in reading.symbols if symbol not in codes]:
        raise error_at(reading, odd[0], f"one of {' '.join(codes)}")
    yield reading.decoded(codes)


def _mine_boards(text: str) -> Iterator[Passage]:
    """JSMinesweeper's `WIDTHxHEIGHTxMINES`, the rows, and then anything."""
    lines = [line for line in numbered(text) if line.text.strip()]
    rows = [line for line in lines if not line.text.lstrip().startswith(("#", "```"))]
    starts = [(at, size) for at, ln in enumerate(rows) if (size := _MINE_HEADER.fullmatch(ln.text))]
    if not starts:
        first = (rows or [Line(1, "")])[0]
        raise first.error(quoted(first.text.strip()), "WIDTHxHEIGHTxMINES, such as 30x16x99")
    done = 0
    for start, size in starts:
        width, height, mines = map(int, size.groups())
        # Rows of the other width are a swapped header, which earns its error.
        below = [len(line.text.strip()) for line in rows[start + 1 : start + 1 + width]]
        stop = start + 1 + (width if len(below) == width and set(below) == {height} else height)
        cells = rows[start + 1 : stop] or [Line(rows[start].number, "")]
        yield Passage(cells, rows[done:start], [], Header(height, width, rows[start], mines))
        done = stop


def _links(text: str) -> Sorted:
    """Addresses of puzz.link, a digit a clue and g-z for 1-20 hidden cells."""
    boards, words = [], list[Line]()
    for line in numbered(text):
        found = list(_LINK.finditer(line.text))
        for link in found:
            header = Header(int(link["rows"]), int(link["cols"]), line)
            cells = Line(line.number, _link_cells(line, link, header))
            boards.append(Passage([cells], words, [], header))
            words = []
        words += [line] * bool(line.text.strip() and not found)
    if not boards:
        raise FormatError("no link", "an address such as https://puzz.link/p?mines/3/2/i121", 1, 1)
    return Sorted(boards, words, {})


def _board_section(text: str, section: str) -> Passage:
    """The `view` or the `real` layout of a `.board` file."""
    lines = [line for line in numbered(text) if line.text.strip()]
    facts = dict(re.findall(r"(?m)^(rows|columns|mines) *: *([0-9]{1,18}) *$", text))
    start = next((at for at, ln in enumerate(lines) if ln.text.strip() == f"[{section}]"), None)
    if start is None or len(facts) < 3:
        holds = "what the player sees" if section == "view" else "the layout"
        found = f"a .board file with no {f'[{section}]' if start is None else 'size or count'}"
        raise lines[0].error(found, f"rows, columns, mines and [{section}], which holds {holds}")
    rest = [*lines[start + 1 :], Line(0, "[")]
    stop = next(at for at, ln in enumerate(rest) if re.match(r"\[|# .*[a-z]", ln.text))
    header = Header(int(facts["rows"]), int(facts["columns"]), lines[start], int(facts["mines"]))
    return Passage(rest[:stop] or [Line(lines[start].number, "")], [], [], header)


def without_verdicts(answer: str) -> str:
    """Of a printed answer, only the size, the grid and the count, each on the line where it was."""
    texts, is_in_grid = [], True
    for number, line in enumerate(answer.split("\n"), 1):
        kept = ""
        if size := re.search(r": ([0-9]+) rows?, ([0-9]+) columns?\s*$", line[-60:]):
            kept, is_in_grid = f"{size[1]} {size[2]}", True
        elif ANSWER_LEGEND in line:
            is_in_grid = False
        elif line.lstrip().startswith("Mine count: "):
            if ", with " in line:
                expected = "the position itself, as an answer does not show all of it"
                raise FormatError("the answer for another grid", expected, number, 1)
            kept = f"# {line.strip().lower()}"
        elif is_in_grid and re.fullmatch(r"[\s0-9MS?*#!()\[\]]*", line):
            kept = line.translate(str.maketrans("MS?#!()[]", "---      "))
        elif is_in_grid and line.lstrip()[:1].isdigit():
            kept = line  # a damaged row, which must earn its error
        texts.append(kept)
    return "\n".join(texts)


def _link_cells(line: Line, link: re.Match[str], header: Header) -> str:
    if link["puzzle"] != "mines" or link["variant"]:
        found = f"a link to a {link['puzzle']} puzzle" + ", marked as a variant" * bool(
            link["variant"]
        )
        expected = "one with the usual rules, such as https://puzz.link/p?mines/3/2/i121"
        raise line.error_at(link.start(), found, expected)
    check_size(header.rows, header.cols, line.number)
    data, size = link["data"], header.rows * header.cols
    if len(data[:-1].translate(_RUNS)) == size:  # the full stop of a sentence is no cell
        data = data.removesuffix(".")
    if bad := re.search("[^0-8g-z]", data):
        expected = "a clue 0-8, or g-z for hidden cells" + "; a ? clue is not read" * (
            bad[0] == "."
        )
        raise line.error_at(link.start("data") + bad.start(), quoted(bad[0]), expected)
    if len(cells := data.translate(_RUNS)) != size:
        expected = f"{size} for {header.rows} rows of {header.cols}; copy the whole link"
        raise line.error_at(link.end(), counted(len(cells), "cell"), expected)
    return cells
