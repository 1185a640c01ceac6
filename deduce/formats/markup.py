"""Undoing what a terminal, a chat, source code or LaTeX writes for and around cells.

None of it has a second meaning, so it is no choice of a reading. Lines stay where they were.
"""

import re
import unicodedata
from contextlib import suppress

from deduce.formats.lines import BRACKETS, SEPARATORS, SPOILER
from deduce.formats.symbols import BLANK, Meanings

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SPOILER = re.compile(r"\|\|[^|\s]{1,40}\|\||>![^!\s]{1,40}!<")
# `||1||2||3||` may as well be a frame, but no frame has these.
_SURE_SPOILERS = ("||||", "|| ||", "||💣||", ">!")
_LATEX = re.compile(
    r"\\(?:begin|end)\{\w+\}(?:\{[^{}\n]{0,200}\})?|\\(?:hline|[a-z]{3,6}rule)"
    r"|\\\\(?= *+(?:\\hline *+)?$)|\$|\\(?=[#_])"
)
# In CSV with no padding, a field of one space is a cell.
_TIGHT_RECORD = re.compile(r"(?m)^(?:(?: |[^,;\t \n]*+)[,;\t]){2,}+(?: |[^,;\t \n]*+)$")
_SPACE_FIELD = re.compile(r"(?m)(?<=[,;\t]) (?![^,;\t\n])|^ (?=[,;\t])")
# A sign that spares the search, what is matched, and what stands for it. Group 1 is kept.
_WRAPPINGS = (
    ("```", r"(?m)^[ \t>]*+```.*()", ""),
    ("$", r"(?m)^\$ *+$()", ""),
    (">>>", r"(?m)^>>> *+$()", ""),
    ("/*\n * ", r"(?m)^(?:/\*$| \*/$| \*(?= ))()", ""),
    ("[/", r"(?i)\[/?(?:code|pre|tt)\]()", ""),
    ("</", r"(?i)</?(?:code|pre|tt)>()", ""),
    ("//", r"(?<=[\]\[{}])(,?) *+//.*", ""),
    ("vec!", r"\bvec!(?=\[)()", ""),
    ('"""', r'(?m)^ *+\w++ *+= *+"""(?=.*\S)\\?()', ""),
    ("'''", r"(?m)^ *+\w++ *+= *+'''(?=.*\S)\\?()", ""),
    ("np.", r"\bnp\.\w{1,9}\(([^()\[\n]{1,30})\)", ""),
    ("Unnamed", r"Unnamed: 0(?=,)()", ""),
    ("**", r"(?<![*\w])\*\*(\w{1,8})\*\*(?= *+\|)", ""),
    ("`", r"(?<![^\s|])`([^`\s|]{1,99})`(?![^\s|])", ""),
    ("\\", r"(?<![^\s|])\\([*#_.-])(?![^\s|])", ""),
    ('"', r'(?<![^\[{(,;\s])" ?"(?![^,;\]})\s])()', BLANK),
    ("'", r"(?<![^\[{(,;\s])' ?'(?![^,;\]})\s])()", BLANK),
)


def without_markup(text: str) -> str:
    text = re.sub(r"\x1b\[[0-9;]{0,40}m", "", text)
    text = re.sub(r":([a-z][a-z_]{2,40}):", _emoji, text)
    text = re.sub("[¦│┃║┆┇┊┋╎╏]", "|", text) if not text.isascii() else text
    if any(sign in text for sign in _SURE_SPOILERS):
        covered = _SPOILER.sub(SPOILER, text)
        text = text if "|" in covered else covered
    for sign, wrapping, stand_in in _WRAPPINGS:
        text = _unwrapped(text, wrapping, stand_in) if sign in text else text
    if any(f" {end}" in f"{text}\n" for end in ",;\t\n") and _SPACE_FIELD.search(text):
        text = _TIGHT_RECORD.sub(lambda line: _SPACE_FIELD.sub(BLANK, line[0]), text)
    if "\\begin{" not in text:
        return text
    prefix = text.partition("\\begin{")[0].rpartition("\n")[2]
    return "\n".join(_latex_row(line, prefix) for line in text.split("\n"))


def with_stand_ins(text: str, named: Meanings) -> tuple[str, Meanings]:
    """In rows, brackets with nothing in them are a cell, and so is a separator that is named."""
    text = _unwrapped(text, r"\[ {0,3}\]()|\( {1,3}\)", BRACKETS)
    if "[]" in named:
        return text, {BRACKETS if symbol == "[]" else symbol: named[symbol] for symbol in named}
    wide = {ord(sign): ord(sign) + 0xFEE0 for sign in SEPARATORS if sign in named}  # full-width
    return text.translate(wide) if wide else text, {s.translate(wide): named[s] for s in named}


def _unwrapped(text: str, wrapping: str, stand_in: str) -> str:
    return re.sub(wrapping, lambda match: (match[1] or stand_in).center(len(match[0])), text)


def _emoji(name: re.Match[str]) -> str:
    """Chats copy an emoji as its name, which is Unicode's but for the size of a square."""
    if name[1] in _DIGIT_NAMES:
        return str(_DIGIT_NAMES.index(name[1]))
    for size in ("", "large "):
        with suppress(KeyError):
            return unicodedata.lookup(size + name[1].replace("_", " "))
    return name[0]


def _latex_row(text: str, prefix: str) -> str:
    text = _LATEX.sub(lambda command: " " * len(command[0]), text)
    start = len(prefix) * text.startswith(prefix)
    return f"{text[:start]}|{text[start:].replace('&', '|')}|" if "&" in text else text
