"""Figures against their targets."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


def ms(seconds):
    return f"{seconds * 1000:.2f}"


def print_table(heading, rows, *, figures=()):
    """In Markdown. The columns numbered in `figures` are set to the right."""
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    print()
    for row in (heading, ["-" * width for width in widths], *rows):
        cells = (cell.rjust(widths[i]) if i in figures else cell.ljust(widths[i]) for i, cell in enumerate(row))
        print("|", " | ".join(cells), "|")


def print_figures(figures):
    verdicts = {None: "", True: "met", False: "MISSED"}
    print_table(("", "Measured", "Target", ""), [(*figure[:3], verdicts[figure.met]) for figure in figures])
