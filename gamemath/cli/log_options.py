"""Options of the commands that read logs."""

import click

from gamemath.errors import quoted


def _mapping(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        role, _, header = pair.partition("=") if "=" in pair else ("payout", "=", pair)
        if not role.strip() or not header.strip():
            raise click.BadParameter(f"{quoted(pair)} is not ROLE=HEADER. Write it like bet=Stake.")
        columns[role.strip()] = header.strip()
    return columns


column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_mapping,
    metavar="ROLE=HEADER",
    help="Map payout, bet, mode, trigger, round, win_SOURCE or reelN to a header, to a column's "
    "number, or to none. May be repeated.",
)
sheet_option = click.option("--sheet", help="The workbook's sheet, or the JSON list, to read.")
decimal_option = click.option(
    "--decimal",
    "mark",
    type=click.Choice(["point", "comma"]),
    callback=lambda ctx, param, word: word and {"point": ".", "comma": ","}[word],
    help="The decimal mark, where the numbers don't tell.",
)
