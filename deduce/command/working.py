"""The queries and the certificate, as text."""

import math
import textwrap

from deduce.command.answer import CertificateFiles
from deduce.core.cnf import Clause
from deduce.drawing.page import MINE_STYLE, SAFE_STYLE, Page
from deduce.drawing.text import Mark, plain
from deduce.grid import Cell
from deduce.results.contradiction import Contradiction
from deduce.results.verdicts import Verdicts
from deduce.wording import counted, listed, name, printable
from deduce.working.knowledge_base import KnowledgeBase
from deduce.working.queries import Working

_WIDTH = 80
_UNBROKEN = "\N{NO-BREAK SPACE}"
_VERDICT_OF = {
    (True, True): ("unknown", ""),
    (True, False): ("mine", MINE_STYLE),
    (False, True): ("safe", SAFE_STYLE),
}


def add_working(page: Page, working: Working) -> None:
    _add_variables(page, working.base)
    _add_clues(page, working)
    _add_limit(page, working.base)
    page.paragraph("4. Consistency of the knowledge base, KB", "bold")
    if isinstance(working.finding, Contradiction):
        _add_clash(page, working, working.finding)
    else:
        _say(page, "KB is SAT: some layout fits.")
        _add_queries(page, working)
    page.lines.append([])


def add_certificate(page: Page, files: CertificateFiles, verdicts: Verdicts | None) -> None:
    claim = "that no layout fits"
    if verdicts:
        claim = counted(int(verdicts.is_mine.sum() + verdicts.is_safe.sum()), "verdict")
    grounds = "the clues and the mine count" if files.uses_count else "the clues alone"
    pair = printable(f"{files.cnf} and {files.drat}")
    page.paragraph(f"Certificate: {pair} prove {claim}, from {grounds}.")


def _add_variables(page: Page, base: KnowledgeBase) -> None:
    names = {cell: _literal(variable) for variable, cell in enumerate(base.cells, 1)}

    def mark_of(cell: Cell) -> Mark:
        if cell in names:
            return Mark(names[cell], "bold")
        return page.revealed(cell)._replace(style="dim")

    page.say("1. Variables: one for each hidden cell, true for a mine", "bold")
    width = len(_literal(len(names)))
    if page.fits(width):
        page.add_marks(mark_of, width)
    if base.position.cropped:
        _say(page, "The position is cropped, so the cells just outside it are variables too.")
    _add_items(page, [f"{variable}={name(cell)}" for cell, variable in names.items()] or ["none"])


def _add_clues(page: Page, working: Working) -> None:
    page.paragraph("2. Clues, and their numbered clauses (~ is not, | is or)", "bold")
    base = working.base
    for source, (need, variables) in base.clues.items():
        stated, shows = base.stated(source)
        less = f", less {counted(shows - need, 'shown mine')}" * (shows != need)
        cells = " + ".join(map(_literal, variables)) or "0"
        _say(page, f"{stated}{less}: {cells} = {need}")
        _add_items(page, [_numbered(clause, working) for clause in working.clauses_of[source]], 5)
    if not base.clues:
        _say(page, "No clue touches a hidden cell.")


def _add_limit(page: Page, base: KnowledgeBase) -> None:
    page.paragraph("3. The global limit", "bold")
    limits, size, (low, high) = base.position.mine_limits, len(base.cells), base.total
    if not limits.has_count:
        _say(page, "There is no mine count, so nothing is added.")
        return
    terms = [*map(_literal, range(1, size + 1))]
    cells = " + ".join(terms if size <= 4 else [*terms[:2], "...", terms[-1]]) or "0"
    less = f", less {limits.min - low} shown" * (limits.min != low)
    given = f"{limits}{' (assumed)' * limits.assumed}{less}"
    floor, cap = f"{low} <= " * (limits.min > 0), f" <= {high}" * (limits.max is not None)
    bounded = f"{cells} = {high}" if low == high else f"{floor}{cells}{cap}"
    _say(page, f"The mine count is {given}: {bounded}")
    if high < 0 or low > size:
        _say(page, "That never holds, so it is the empty clause.")
        return
    for width, state in (high + 1, "safe"), (size - low + 1, "a mine"):
        if width <= size:
            rule = f"of every {width} cells, one is" if width > 1 else "each cell is"
            _say(page, f"As {counted(math.comb(size, width), 'clause')}: {rule} {state}.")
    if low <= 0 and high >= size:
        _say(page, "That always holds, so it has no clauses.")


def _add_queries(page: Page, working: Working) -> None:
    page.paragraph("5. Queries", "bold")
    _say(page, "If KB & x is UNSAT, KB entails ~x, and the cell is safe.")
    _say(page, "If KB & ~x is UNSAT, KB entails x, and the cell is a mine.")
    digits = len(str(len(working.base.cells)))
    names = [name(query.cell) for query in working.queries]
    for label, (cell, can_be_mine, can_be_safe) in zip(names, working.queries, strict=True):
        number = f"{working.base.cells.index(cell) + 1}:".ljust(digits + 1)
        mine, safe = ("SAT  " if can else "UNSAT" for can in (can_be_mine, can_be_safe))
        asked = f"KB & x{number} {mine}   KB & ~x{number} {safe}"
        verdict, style = _VERDICT_OF[can_be_mine, can_be_safe]
        label = label.ljust(max(map(len, names)))
        page.lines.append(plain(f"   {label}   {asked}   ") + plain(verdict, style))


def _add_clash(page: Page, working: Working, contradiction: Contradiction) -> None:
    if not working.clash:
        _say(page, "KB is UNSAT: the global limit cannot hold, whatever the clues say.")
    else:
        limit = " with the global limit" * contradiction.uses_count
        _say(page, f"KB is UNSAT. These clauses cannot all hold{limit}, and none can be spared:")
    for clause in working.clash:
        clues = [
            working.base.name(each) for each, own in working.clauses_of.items() if clause in own
        ]
        _say(page, f"{_numbered(clause, working)}, from {listed(clues)}", 5)
    page.paragraph("5. Queries", "bold")
    _say(
        page,
        "KB has no model, so KB & x and KB & ~x are both UNSAT for every x. KB then entails "
        "that each cell is a mine, and also that it is safe: anything follows from a "
        "contradiction. So no verdict is given.",
    )


def _literal(literal: int) -> str:
    return f"x{literal}" if literal >= 0 else f"~x{-literal}"


def _numbered(clause: Clause, working: Working) -> str:
    literals = " | ".join(map(_literal, clause)) or "false (the empty clause)"
    return f"[{working.number_of[clause]}] {literals}"


def _say(page: Page, text: str, indent: int = 3) -> None:
    width, margin = min(_WIDTH, page.screen.columns), " " * indent
    lines = textwrap.wrap(text, width, initial_indent=margin, subsequent_indent=margin)
    page.lines += [plain(line.replace(_UNBROKEN, " ")) for line in lines]


def _add_items(page: Page, items: list[str], indent: int = 3) -> None:
    """As many to a line as fit, and none broken across two."""
    _say(page, "   ".join([item.replace(" ", _UNBROKEN) for item in items]), indent)
