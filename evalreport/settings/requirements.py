"""The text of `--require`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Requirement:
    text: str

    def __str__(self) -> str:
        return self.text


def requirement(value: object) -> Requirement:
    return Requirement(str(value))
