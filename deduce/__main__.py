import sys

from deduce.startup import QuietLoading


def main() -> int:
    with QuietLoading():
        from deduce.command.main import main
    return main()


if __name__ == "__main__":
    sys.exit(main())
