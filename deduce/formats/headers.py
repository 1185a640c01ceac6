"""Size headers: `rows cols` on one line or two, or `rows cols mines`."""

from typing import NamedTuple

from deduce.formats.lines import Line, Lines, is_value, whole_number, width_of, words_of
from deduce.formats.patterns import pattern
from deduce.position import MAX_CELLS

# JSMinesweeper's: width, height and mines.
MINE_HEADER = pattern(r"\s*([0-9]{1,18})x([0-9]{1,18})x([0-9]{1,18})\s*")
_LABELS = (1, 2, 3)


class Header(NamedTuple):
    """`height` is how many lines it takes."""

    rows: int
    cols: int
    line: Line
    mines: int | None = None
    height: int = 1

    def checked(self) -> "Header":
        check_size(self.rows, self.cols, self.line)
        return self

    def could_be_row(self) -> bool:
        """Whether its three numbers might as well be the first clues of a narrow position."""
        return self.mines is not None and self.cols == 3 and max(self.rows, self.mines) <= 8


def check_size(rows: int, cols: int, line: Line) -> None:
    if rows * cols > MAX_CELLS:
        raise line.error(f"a size of {rows}x{cols}", f"at most {MAX_CELLS:,} cells")
    if not rows * cols:
        raise line.error(
            f"the size {rows}x{cols}",
            "at least one row and column (two numbers on the first line are always the size)",
        )


def numbers_in(words: list[str], least: int = 0) -> list[int]:
    """The words as whole numbers of at least this much, or nothing if one of them is not."""
    numbers = [n for n in map(whole_number, words) if n is not None and n >= least]
    return numbers if len(numbers) == len(words) else []


def is_size(text: str) -> bool:
    words = words_of(text[:100])
    return len(words) in (2, 3) and all(word.isascii() and word.isdigit() for word in words)


def header_at(lines: Lines, index: int) -> Header | None:
    """The header that starts on this line, if one does. Its size is not yet checked."""
    if index >= len(lines):
        return None
    line, below = lines[index], lines.texts[index + 1 : index + 3]
    match numbers_in(line.first_words(4)):
        case [rows, cols]:
            return Header(rows, cols, line)
        case [rows, cols, mines] if below and rows * cols and (rows, cols, mines) != _LABELS:
            header = Header(rows, cols, line, mines)
            return header if _is_header(header, lines, index) else None
        case [rows] if rows and below and not _are_rows_of_digits([line.text, *below]):
            if len(second := numbers_in(lines[index + 1].first_words(2), least=1)) == 1:
                return Header(rows, second[0], line, height=2)
    return None


def one_line_header(lines: Lines) -> Header | None:
    """The two positive numbers that begin a position which is all on one line."""
    size = numbers_in(lines[0].first_words(2), least=1) if len(lines) == 1 else []
    return Header(size[0], size[1], lines[0]) if len(size) == 2 else None


def _is_header(header: Header, lines: Lines, index: int) -> bool:
    """Three numbers above rows of three cells are a header only if they give the right size."""
    if 3 not in (width_of(lines.texts[index + 1]), len(lines[index + 1].words())):
        return True
    if header.cols == 3 and not header.could_be_row():
        return True
    end = index + 1 + header.rows
    if header.cols != 3 or end > len(lines) or (header.mines or 0) > 3 * header.rows:
        return False
    # A further header ends the rows too. Labels make them one longer and one wider.
    is_labelled = end < len(lines) and len(lines[index + 2].first_words(5)) == 4
    return end == len(lines) or is_labelled or _starts_board(lines, end)


def _starts_board(lines: Lines, index: int) -> bool:
    size = numbers_in(lines[index].first_words(4))
    return len(size) in (2, 3) and 0 < size[0] < len(lines) - index


def _are_rows_of_digits(texts: list[str]) -> bool:
    """Two lines of digits as wide as the line below are rows, unless that is one value a line."""
    words = ["".join(words_of(text)) for text in texts]
    return len(set(map(len, words))) == 1 and len(words[0]) > 1 and not is_value(words[-1])
