"""Parts that need a package from one of the extras."""


class MissingExtra(ImportError):
    def __init__(self, part: str, extra: str) -> None:
        super().__init__(
            f"{part} needs the {extra} extra: in the project's folder, run pip install '.[{extra}]'"
        )
