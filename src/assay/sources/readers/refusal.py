"""How a reader says that it cannot read something."""


class Refusal(Exception):
    """`cause` names a message in reading.toml. The caller knows the document's name and adds it."""

    def __init__(self, cause: str, /, **values: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.values = values
