"""Tables and sentences for a terminal."""

from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """A name from a shared file must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def text_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]) for name, *figures in cells
    )
