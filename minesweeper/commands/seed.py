"""The --seed argument."""

import argparse
import hashlib
import os


def add_seed(parser: argparse.ArgumentParser, what: str) -> None:
    text = f"a number or any text, such as a date; the same seed gives the same {what}"
    parser.add_argument("--seed", type=_seed_argument, metavar="S", help=text)


def _seed_argument(text: str) -> int:
    if not text:  # as from a shell variable that is not set
        raise argparse.ArgumentTypeError("expected a number or some text, but it is empty")
    if text.isdecimal():
        return int(text)
    return int.from_bytes(hashlib.sha256(os.fsencode(text)).digest())
