"""A game's figures, and its wasted clicks, in words."""

from deduce.wording import counted, listed, name, percent
from minesweeper.replays.clicks import Click, Waste
from minesweeper.review.findings import Report

# Of one click, and of several.
WASTES: dict[Waste, tuple[str, str]] = {
    "idle_left": ("left click that opened nothing", "left clicks that opened nothing"),
    "idle_chord": ("chord that opened nothing", "chords that opened nothing"),
    "idle_right": ("right click that changed no flag", "right clicks that changed no flag"),
    "wrong_flag": ("flag on a safe cell", "flags on safe cells"),
    "unflag": ("flag taken back", "flags taken back"),
    "flag_again": ("mine flagged again", "mines flagged again"),
    "mine": ("click on a mine", "clicks on mines"),
}


def headline(report: Report) -> str:
    figures = [f"3BV {f'{report.three_bv_solved} of ' * (not report.won)}{report.three_bv}"]
    if report.speed is not None:
        figures.append(f"{report.speed:.2f} 3BV/s")
    if report.efficiency is not None:
        figures.append(f"efficiency {report.efficiency:.0%}")
    if report.luck is not None:
        figures.append(f"luck {percent(report.luck)} (the chance to survive)")
    elif report.was_left_to_chance:
        figures.append("luck unknown")
    return f"{', '.join(figures)}."


def figure_sentences(report: Report) -> list[str]:
    """The figures for speed players: those of the board, of the play, and of the clicks."""
    board = f"{counted(report.openings, 'opening')} and {counted(report.islands, 'island')}."
    if report.zini is not None:
        board = f"ZiNi {report.zini}, human ZiNi {report.human_zini}, {board}"
    if not (kinds := report.click_kinds):
        return [board]
    play = f"Throughput {report.throughput:.2f}, correctness {report.correctness:.0%}"
    if report.stnb is not None:
        play += f", STNB {report.stnb:.2f} (with ms_toollib's constants)"
    clicks = [f"{kind} {effective} of {made}" for kind, (made, effective) in kinds.items()]
    return [board, f"{play}.", f"Effective clicks: {', '.join(clicks)}."]


def waste_sentences(report: Report, most: int | None = 4) -> list[str]:
    """One for each kind of waste, the commonest first, with the places of up to `most` clicks."""
    by_waste: dict[Waste, list[Click]] = {}
    for click in report.wasted:
        if click.waste and click.waste != "mine":  # the losing move is told elsewhere
            by_waste.setdefault(click.waste, []).append(click)
    told = []
    for waste, clicks in sorted(by_waste.items(), key=lambda item: -len(item[1])):
        places = [_place(click) for click in clicks[:most]]
        if more := len(clicks) - len(places):
            places.append(f"{more} more")
        told.append(f"{len(clicks)} {WASTES[waste][len(clicks) > 1]}: {listed(places)}.")
    return told


def _place(click: Click) -> str:
    where = name(click.cell) if click.cell else "off the board"
    return where if click.seconds is None else f"{where} at {click.seconds:.1f} s"
