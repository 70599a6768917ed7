"""The Publish dialog."""

from collections.abc import Callable

from gamemath.charts.data import as_table
from gamemath.reports.spreadsheets import table_csv


def file_maker(item, kind) -> Callable[[], bytes]:
    def make() -> bytes:
        if kind == "csv":
            return table_csv(as_table(item))
        from gamemath.charts.export import export

        return export(item, kind)

    return make


def press_kit_maker(game, analysis):
    return bytes


def dialog(item, game) -> None:
    pass
