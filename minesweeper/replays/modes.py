"""The modes in which a game can be played, and what each does to a guess."""

from typing import Literal, NamedTuple


class Rules(NamedTuple):
    """`told` is the rules in words, where a review has to give them."""

    told: str = ""
    spares: Literal["no guess", "forced guesses", "every guess"] = "no guess"
    punishes: bool = False  # a guess that is not spared always loses
    waits_pay: bool = False  # even a toss costs nothing if it is left until the rest is done
    blind: bool = True  # the player is known to have seen only the clues

    @property
    def leaves_it_to_chance(self) -> bool:
        return self.blind and self.spares == "no guess" and not self.punishes


_SOLVABLE = "the board needs no guess"
_KNOWN = "so a move that was not proven need not have been a guess"
_FORCED = "a forced guess is made safe"
_ANY = "any guess that could be safe is made so"
_RULES = {
    "standard": Rules(),
    "kind": Rules(spares="forced guesses"),
    "strict": Rules(spares="forced guesses", punishes=True),
    "upk": Rules(f"the layout was known beforehand, {_KNOWN}", blind=False),
    "cheat": Rules(f"the player could see the mines, {_KNOWN}", blind=False),
    "density": Rules(),
    "win7": Rules(),
    "no_guess": Rules(f"{_SOLVABLE}. The risks leave that out, and count every layout that fits"),
    "mode_6": Rules(f"{_SOLVABLE}, and every guess is made fatal", punishes=True, waits_pay=True),
    "mode_7": Rules(f"{_FORCED}, and any other fatal", "forced guesses", True, waits_pay=True),
    "mode_8": Rules(_FORCED, "forced guesses", waits_pay=True),
    "mode_9": Rules(f"{_SOLVABLE}, and {_ANY}", "every guess"),
    "mode_10": Rules(_ANY, "every guess"),
}
_UNKNOWN = Rules("the rules are not known, and so neither is what a guess risked", blind=False)

# As EVF and RMV number them.
_NAMES = ("standard", "upk", "cheat", "density", "win7", "no_guess")
RECURSIVE = range(11, 17)
NO_RULE = 65535


def name_of(number: int) -> str:
    return _NAMES[number] if number < len(_NAMES) else f"mode_{number}"


def rules_of(mode: str) -> Rules:
    return _RULES.get(mode, _UNKNOWN)
