import sys

from deduce.startup import QuietLoading


def main() -> int:
    with QuietLoading():
        from minesweeper.commands.main import main
    return main()


if __name__ == "__main__":  # worker processes import this module too
    sys.exit(main())
