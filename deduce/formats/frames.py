"""Dropping what is drawn around and between the cells: `+-|`, box drawing, Markdown, brackets."""

import math
from collections.abc import Callable
from itertools import pairwise

from deduce.formats.headers import is_size
from deduce.formats.labels import is_label_line
from deduce.formats.lines import (
    BARS,
    BLANK,
    FLAGS,
    SEPARATORS,
    WORD,
    Lines,
    Named,
    blanked,
    is_value,
    width_of,
    with_blanks,
    words_of,
)
from deduce.formats.patterns import pattern

BAR = pattern(f"[{BARS}]")
_BOX = "\N{EM DASH}\u2500-\u2570"
_SIGNS = pattern(rf"[-=_~+:{_BOX}]")
_ONLY_SIGNS = pattern(rf"[-=_~+:.'/\\{_BOX}{BARS}\s]+")
_CHARACTER = pattern(r"\S")
# Cells with no gap between them, which a label such as V1, 10 or 1: is not.
_PACKED = pattern(r"\S{4,}|[^\w\s]\S+|\w[^\w\s:)]\S*|[0-9]{3}|([^\W\d])\1\S*")
_BRACKETED = pattern(r"(?:\s*\w{1,8}\s*[:)]?)?\s*\[.*\][\s,;]*")
_BRACKET = pattern(r"\] ?\[|\[|\][,;]?")
_R_LABEL = pattern(r"\[([0-9]+),\]|\[,([0-9]+)\]")
_QUOTE_MARKS = pattern(r"^(?: *+>)+")
_RULE_PAST_LABELS = pattern(rf"\s*+[-{_BOX}][{BARS}][-{_BOX}]{{3,}}+[{BARS}]?\s*")
_BOLD = pattern(r"\*\*(\w{1,8})\*\*|`([^`\s]{1,8})`")


def without_frame(lines: Lines, named: Named) -> tuple[Lines, list[str]]:
    """The lines with spaces for bars and BLANK in empty cells, and notes on what was dropped."""
    bare = _with_bars_for_brackets(unquoted := _without_quote_marks(lines, named), named)
    is_barred = any(BAR.search(text) and not is_label_line(text) for text in bare.distinct)
    if is_barred and not any(bar in named for bar in BARS):
        bare, notes = _without_bars(bare)
    else:
        bare, notes = _without_edge_rules(bare, named), []
        if len(bare) == len(lines) and unquoted is lines:
            return bare, []
    return (bare, ["The borders were dropped.", *notes]) if bare else (lines, [])


def _without_quote_marks(lines: Lines, named: Named) -> Lines:
    """A reply starts each line with `>`, which is a hidden cell only if nothing else can be."""
    if ">" in named or not all(map(_QUOTE_MARKS.match, lines.distinct)):
        return lines
    bare = lines.rewritten(lambda text: _QUOTE_MARKS.sub(blanked, text).rstrip())
    symbols = set("".join(words_of(" ".join(bare.distinct))))
    return lines if ">" in symbols or symbols <= {*"012345678", *FLAGS} else bare


def _with_bars_for_brackets(lines: Lines, named: Named) -> Lines:
    """Rows printed as `[1, 2]` or `[1][2]` are framed too. R prints its labels as `[1,]`."""
    if "[" in named or not any("[" in text for text in lines.distinct):
        return lines
    lines = lines.rewritten(
        lambda text: _R_LABEL.sub(lambda label: f" V{label[1] or label[2]} ", text)
    )
    if 2 * sum(bool(_BRACKETED.fullmatch(text)) for text in lines.texts) <= len(lines):
        return lines.rewritten(lambda text: text.replace("[ ]", "[] "))
    return lines.rewritten(
        lambda text: _BRACKET.sub(lambda m: "|".ljust(len(m[0])), with_blanks(text))
    )


def _without_edge_rules(lines: Lines, named: Named) -> Lines:
    """With no bars, dashes are a rule only at the top or bottom, and where they cannot be a row."""
    edges = [
        index
        for index in {0, 1, len(lines) - 1}
        if index < len(lines) and _is_long_rule(lines.texts[index])
    ]
    if not edges or not any(symbol not in named for symbol in lines.texts[edges[0]].strip()):
        return lines
    rows = [text for text in lines.distinct if not _is_long_rule(text) and not is_size(text)]
    rows = rows or [text for text in lines.texts[2:] if not _is_long_rule(text)]
    widths, is_spaced = set(map(width_of, rows)), any(len(words_of(row)) > 1 for row in rows)
    texts = lines.texts.copy()
    for index in edges:
        looks_like_row = not is_spaced and not texts[index].strip("- \t")
        if rows and width_of(texts[index]) not in widths and not looks_like_row:
            texts[index] = ""
    return lines.with_texts(texts)


def _is_long_rule(text: str) -> bool:
    """Nothing but runs of two or more signs."""
    if not _ONLY_SIGNS.fullmatch(text):
        return False
    runs = BAR.sub(" ", text).split()
    return bool(runs) and all(len(_SIGNS.findall(run)) > 1 for run in runs)


def _without_bars(lines: Lines) -> tuple[Lines, list[str]]:
    lines = lines.rewritten(
        lambda text: _BOLD.sub(lambda bold: (bold[1] or bold[2]).center(len(bold[0])), text)
    )
    rules = _rules(lines.distinct)
    is_markdown = len(lines) > 2 and [t in rules for t in lines.texts[:3]] == [False, True, False]
    is_markdown = is_markdown and lines.texts[-1] not in rules
    lines = _without_padding(lines, rules).rewritten(lambda text: "" if text in rules else text)
    rows = [BAR.split(text) for text in lines.distinct if BAR.search(text)]
    if not rows:
        return lines, []
    # Outside the outer bars there are cells only if something is there, or a rule reaches there.
    # A rule that ends in a corner says nothing by its length, which need not match the rows'.
    open_rules = [rule for rule in rules if rule.rstrip()[-1] in "-=_:─━═\N{EM DASH}"]
    reach = [(len(rule) - len(rule.lstrip()), len(rule.rstrip())) for rule in open_rules]
    last_bar = max(len("|".join(row[:-1])) for row in rows)
    left = any(WORD.search(row[0]) for row in rows) or any(a < len(rows[0][0]) for a, _ in reach)
    pitch = max(len(part) + 1 for part in rows[-1])
    reaches_right = left and any(0 < end - last_bar - 1 <= pitch for _, end in reach)
    right = reaches_right or any(WORD.search(row[-1]) for row in rows)
    inner = slice(0 if left else 1, None if right else -1)
    is_cell_by_cell = all(
        _is_one_cell(part) for row in rows[1:] or rows for part in row[2:-1] or row
    )
    fill = _in_cell if is_cell_by_cell else _filler([row[1] for row in rows if len(row) == 3])

    def unbarred(text: str) -> str:
        parts = BAR.split(text)
        if len(parts) > 1:
            parts[inner] = map(fill, parts[inner])
        text = " ".join(parts).replace("\t", " ")
        return text if WORD.search(text) else ""

    lines = lines.rewritten(unbarred)
    return _without_empty_heading(lines) if is_markdown else (lines, [])


def _without_padding(lines: Lines, rules: set[str]) -> Lines:
    """Cells that are drawn two or three lines tall have their symbols on one of them."""
    ruled = [index for index, text in enumerate(lines.texts) if text in rules]
    steps = {below - above for above, below in pairwise(ruled)}
    if len(ruled) < 3 or steps not in ({3}, {4}):
        return lines
    step, inside = steps.pop(), range(ruled[0], ruled[-1])
    empty = {text for text in lines.distinct if not BAR.sub("", text).strip()} | rules
    filled = {index % step for index in inside if lines.texts[index] not in empty}
    if len(filled) != 1:
        return lines
    return lines.with_texts(
        ["" if at in inside and at % step not in filled else t for at, t in enumerate(lines.texts)]
    )


def _rules(texts: list[str]) -> set[str]:
    """The lines of a barred table that hold no cells. `|-|-|` is a row, as is `|--|` by `|12|`."""
    signs = {text for text in texts if _ONLY_SIGNS.fullmatch(text)}
    rows = [text for text in texts if text not in signs and BAR.search(text)]
    parts = [part for part in BAR.split(rows[len(rows) // 2]) if part.strip()] if rows else []
    middle = words_of(parts[len(parts) // 2]) if parts else []
    is_packed = len(middle) == 1 and not _is_one_cell(middle[0])
    return {
        text
        for text in signs
        if (not BAR.search(text) and _SIGNS.search(text))
        or _RULE_PAST_LABELS.fullmatch(text)
        or (_is_long_rule(text) and not (is_packed and len(middle[0]) in _run_lengths(text)))
    }


def _run_lengths(text: str) -> set[int]:
    return set(map(len, BAR.sub(" ", text).split()))


def _is_one_cell(part: str) -> bool:
    """Or one label, which may have two digits but stands clear of a bar."""
    word = part.strip()
    is_label = len(word) <= 3 and word[1:].isdigit() and part != word
    return len(word) <= 1 or is_value(word) or is_label or word[1:] in (":", ")")


def _in_cell(part: str) -> str:
    return part if part.strip() else BLANK + part[1:]


def _filler(insides: list[str]) -> Callable[[str], str]:
    """Marks the blanks among cells that share a pair of bars, going by the columns of the rest."""
    size, places = len(insides[-1]) if insides else 0, _places(insides)

    def filled(part: str) -> str:
        if len(part) != size or not places:
            return _in_cell(part)
        symbols = list(part)
        for at in places:
            symbols[at] = symbols[at].strip() or BLANK
        return "".join(symbols)

    return filled


def _places(insides: list[str]) -> list[int]:
    """The offsets at which cells end, if they are evenly spaced in texts of one length."""
    text = "\n".join(insides)
    if len(set(map(len, insides))) != 1 or any(mark in text for mark in SEPARATORS):
        return []
    longest = max(map(len, text.split()), default=0)
    is_packed = any(_PACKED.fullmatch(w) and not is_value(w) for w in set(text.split()))
    cell = _CHARACTER if is_packed else WORD
    ends = {match.end() - 1 for inside in insides for match in cell.finditer(inside)}
    first = min(ends, default=0)
    pitch = math.gcd(*(end - first for end in ends))
    if not is_packed and pitch <= longest:
        return []
    size = len(insides[0])
    padding = int(all(inside[:1] == inside[-1:] == " " for inside in insides))
    start = padding + (0 if is_packed else longest - 1)
    return [at for at in range(start, size - padding) if pitch and (at - first) % pitch == 0]


def _without_empty_heading(lines: Lines) -> tuple[Lines, list[str]]:
    """Markdown must have a heading row, so an empty one is cells only if blanks could be."""
    if len(lines) < 2 or set(lines[0].words()) != {BLANK}:
        return lines, []
    not_hidden = {*"012345678*", *FLAGS, BLANK}
    below = {word for text in lines.part(1).distinct for word in words_of(text)}
    cannot_be_zeros = "0" in below or set(lines[1].words()) - not_hidden
    cannot_be_hidden = below - not_hidden or "0" in lines[1].words()
    if cannot_be_hidden and cannot_be_zeros:
        return lines.part(1), [f"The empty heading on line {lines[0].number} was dropped."]
    return lines, [f"The empty heading on line {lines[0].number} was read as a row."]
