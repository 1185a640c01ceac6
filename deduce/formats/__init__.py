"""Which positions does this file or text hold, and how is one written?"""

from deduce.formats.sources import FORMATS, parse, read, read_all, read_stream
from deduce.formats.symbols import checked_hidden, parse_symbols
from deduce.formats.writing import to_text

__all__ = [
    "FORMATS",
    "checked_hidden",
    "parse",
    "parse_symbols",
    "read",
    "read_all",
    "read_stream",
    "to_text",
]
