"""Undoing what a chat, a program's source, LaTeX or a spreadsheet writes for and around cells."""

import re
import unicodedata
from contextlib import suppress

from deduce.formats.lines import BLANK, SPOILER, Named, blanked
from deduce.formats.patterns import pattern

_EMOJI_NAME = pattern(r":([a-z][a-z_]{2,40}):")
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SPOILER = pattern(r"\|\|[^|\s]{1,40}\|\||>![^!\s]{1,40}!<")
# `||1||2||3||` may as well be a frame, but no frame has these.
_SURE_SPOILERS = ("||||", "|| ||", "||💣||", ">!")
_CODE = pattern(
    r"""(?<=[\]\[{}])(,?) *+//.*|\bvec!(?=\[)|^ *+\w++ *+= *+(?:"{3}|'{3})(?=.*\S)\\?""",
    re.MULTILINE,
)
_LATEX = pattern(
    r"\\(?:begin|end)\{\w+\}(?:\{[^{}\n]{0,200}\})?"
    r"|\\hline|\\\\(?= *+(?:\\hline *+)?$)|\$|\\(?=[#_])"
)
_UNNAMED_INDEX = "Unnamed: 0,"
_EMPTY_FIELD = pattern(r"(?<![^,;\t]) *+(?![^,;\t])")
_NO_RECORD = pattern(r"[|\[\]{}]|[^\W\d]{3}")


def without_markup(text: str, named: Named) -> str:
    """The text with its lines where they were."""
    if ":" in text:
        text = _EMOJI_NAME.sub(_emoji, text).replace(_UNNAMED_INDEX, ",".rjust(len(_UNNAMED_INDEX)))
    if any(sign in text for sign in _SURE_SPOILERS):
        covered = _SPOILER.sub(SPOILER, text)
        text = text if "|" in covered else covered
    if any(sign in text for sign in ("//", "vec!", '"""', "'''")):
        text = _CODE.sub(lambda code: (code[1] or "").ljust(len(code[0])), text)
    if "\\begin{" in text:
        text = "\n".join(map(_latex_row, text.split("\n")))
    if BLANK in named:
        text = "\n".join(map(_with_empty_fields, text.split("\n")))
    return text


def _emoji(name: re.Match[str]) -> str:
    """Chats copy an emoji as its name, which is Unicode's but for the size of a square."""
    if name[1] in _DIGIT_NAMES:
        return str(_DIGIT_NAMES.index(name[1]))
    for size in ("", "large "):
        with suppress(KeyError):
            return unicodedata.lookup(size + name[1].replace("_", " "))
    return name[0]


def _latex_row(text: str) -> str:
    text = _LATEX.sub(blanked, text)
    return f"|{text.replace('&', '|')}|" if "&" in text else text


def _with_empty_fields(text: str) -> str:
    is_record = any(separator in text for separator in ",;\t") and not _NO_RECORD.search(text)
    return _EMPTY_FIELD.sub(BLANK, text) if is_record else text
