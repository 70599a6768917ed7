"""How something is published: its size, theme, brand, market and words."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from gamemath import formatting
from gamemath.charts.brand import Brand
from gamemath.charts.colours import Colours
from gamemath.charts.plot import prepared
from gamemath.charts.spec import Axis, Card, Chart, Fact
from gamemath.games.base import Game
from gamemath.review.markets import Market
from gamemath.tables import Table

Item = Chart | Card | Table
Same = TypeVar("Same", Chart, Card, Table)
Theme = Literal["light", "dark", "transparent"]
# Takes a text's role, such as "Headline", and the text; gives the text to print.
Say = Callable[[str, str], str]

THEMES: tuple[Theme, ...] = ("light", "dark", "transparent")
LONGEST_TEXT = 500

_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?!\.?\d)")
_WORDS = re.compile(r"[A-Za-z]+")
_COMMAS = str.maketrans({",": "\u00a0", ".": ","})


class Size(NamedTuple):
    """In pixels at 1×. `em` is the size of plain text; `clear` is what an app's buttons cover."""

    width: int
    height: int
    em: float
    headline: float
    margin: float
    clear: float = 0


SIZES = {
    "article": Size(1_200, 750, 21, 37, 40),
    "slide": Size(1_920, 1_080, 30, 56, 80),
    "square": Size(1_080, 1_080, 26, 50, 56),
    "story": Size(1_080, 1_920, 31, 68, 64, clear=170),
}


class Words(NamedTuple):
    """The texts around any item's body."""

    headline: str
    subtitle: str
    credit: str
    age_mark: str
    help_line: str


@dataclass(frozen=True)
class Edition:
    """`texts` replaces a text wherever it occurs, so an edit lapses when its figure changes."""

    size: str = "article"
    theme: Theme = "light"
    brand: Brand = field(default_factory=Brand)
    market: Market | None = None
    decimal_comma: bool = False
    texts: Mapping[str, str] = field(default_factory=dict)

    @property
    def colours(self) -> Colours:
        return self.brand.palette(self.theme == "dark")

    def numbers(self, text: str) -> str:
        """1,234.5 as 1 234,5, if decimal commas are chosen."""
        return _NUMBER.sub(lambda n: n[0].translate(_COMMAS), text) if self.decimal_comma else text

    def figure(self, text: str) -> str:
        """A tick or a cell, such as "1 in 2.5 million", in the edition's words."""
        return _WORDS.sub(lambda word: self.texts.get(word[0], word[0]), self.numbers(text))

    def say(self, role: str, text: str) -> str:
        if role == "Figure":
            return self.figure(text)
        said = text if role in ("Age mark", "Help line", "Source") else self.numbers(text)
        return _printable(self.texts.get(text, said))

    def words(self, item: Item, say: Say | None = None) -> Words:
        say = say or self.say
        if isinstance(item, Table):
            headline, subtitle, source, method = item.title, item.note, "gamemath", ""
        else:
            headline, subtitle, source, method = (
                item.headline,
                item.subtitle,
                item.source,
                item.method,
            )
        top = say("Headline", headline), say("Subtitle", subtitle)
        credits = (
            say("Source", f"Source: {self.brand.source or source}"),
            say("Method", f"Method: {method}") if method else "",
        )
        marks = (self.market.age_mark, self.market.help_line) if self.market else ("", "")
        credit = " · ".join(filter(None, credits))
        return Words(*top, credit, say("Age mark", marks[0]), say("Help line", marks[1]))

    def editable(self, item: Item) -> dict[str, str]:
        """Every text in the item's files, with its role, in reading order."""
        roles: dict[str, str] = {}

        def note(role: str, text: str) -> str:
            if role == "Figure":
                roles.update(
                    {word: "Word in figures" for word in _WORDS.findall(text) if word not in roles}
                )
            elif any(map(str.isalpha, text)) or (text and role in ("Age mark", "Series", "Mark")):
                roles.setdefault(text, role)
            return text

        item = cropped(item) if isinstance(item, Table) else item
        self.words(item, note)
        reworded(item, note)  # type: ignore[type-var]
        for text in _figures(item) if isinstance(item, Chart) else ():
            note("Figure", text)
        return roles

    def warnings(self, item: Item, game: Game | None = None) -> list[str]:
        """What compliance or a reader would object to. Claims are checked against `game`."""
        from gamemath.review.wording import wording_warnings

        found, roles = [], self.editable(item)
        if self.market and (ban := self.market.advert_ban):
            standing = "" if ban.confirmed else ", unconfirmed"
            found.append(f"{self.market.name}: {ban.requires} ({ban.citation}{standing})")
        for text, role in roles.items():
            edited = self.texts.get(text, text) != text
            if role in ("Age mark", "Help line") and not self.say(role, text):
                found.append(f"The {role.lower()} is empty, and this market expects one.")
            elif role == "Method" and not self.say(role, text):
                found.append("The method is empty, so readers can't tell exact from simulated.")
            elif edited or (role == "Headline" and self.market):
                # Our own figures come from the maths, and may be about another plan.
                checked = wording_warnings(
                    self.texts.get(text, text), game if edited else None, self.market
                )
                found += [f"{role}: {warning}" for warning in checked]
        return found + self.brand.warnings(self.theme == "dark")


def reworded(item: Same, say: Say) -> Same:
    """`item` with each text of its body passed through `say`. A table's cells become texts."""
    if isinstance(item, Card):
        facts = [
            Fact(say("Fact", fact.label), say("Value", fact.value), say("Note", fact.note))
            for fact in item.facts
        ]
        return replace(item, facts=facts)
    if isinstance(item, Table):
        columns = [replace(column, name=say("Column", column.name)) for column in item.columns]
        rows = [
            [
                say("Cell" if isinstance(v, str) else "Figure", unit.text(v, digits))
                for v, unit, digits in row
            ]
            for row in item.cells()
        ]
        return replace(item, columns=columns, rows=rows)

    def axis(old: Axis, role: str) -> Axis:
        names = [say("Category", name) for name in old.categories]
        return replace(old, label=say(role, old.label), categories=names)

    return replace(
        item,
        y=axis(item.y, "Side axis"),
        x=axis(item.x, "Bottom axis"),
        series=[replace(series, name=say("Series", series.name)) for series in item.series],
        marks=[replace(mark, text=say("Mark", mark.text)) for mark in item.marks],
        rules=[replace(rule, text=say("Line", rule.text)) for rule in item.rules],
        grid=item.grid
        and replace(
            item.grid,
            name=say("Key", item.grid.name),
            levels=[replace(level, name=say("Key", level.name)) for level in item.grid.levels],
        ),
    )


def cropped(table: Table, most_rows: int = 60, most_columns: int = 30) -> Table:
    """As much of a table as an image can hold, with a note that says so."""
    cuts = [
        f"the first {most} of {formatting.count(len(parts))} {noun}"
        for parts, most, noun in (
            (table.rows, most_rows, "rows"),
            (table.columns, most_columns, "columns"),
        )
        if len(parts) > most
    ]
    if not cuts:
        return table
    rows = [row[:most_columns] for row in table.rows[:most_rows]]
    note = f"Shows {formatting.listed(cuts)}. {table.note}".strip()
    return replace(table, columns=table.columns[:most_columns], rows=rows, note=note)


def _figures(chart: Chart) -> list[str]:
    """The ticks and values that some size of this chart may print."""
    plot = prepared(chart, 30)
    scales = [scale for scale in (plot.x, plot.y) if not scale.axis.categories]
    texts = [text for scale in scales for most in range(2, 11) for _, text in scale.ticks(most)]
    for trace in plot.traces:
        if trace.style == "bars":
            scale, values = (plot.x, trace.x) if plot.sideways else (plot.y, trace.y)
            texts += [scale.short_text(value) for value in values.tolist() if value == value]
    if (grid := chart.grid) and len(plot.x.axis.categories) * len(plot.y.axis.categories) <= 2_500:
        texts += [grid.unit.text(value, grid.digits) for row in grid.values for value in row]
    return texts


def _printable(text: str) -> str:
    """Composed, so that accents find their glyphs, and free of what XML and fonts can't hold."""
    text = unicodedata.normalize("NFC", text.replace("\t", " "))
    unfit = ("Cc", "Cs", "Cn")
    return "".join(c for c in text if c == "\n" or unicodedata.category(c) not in unfit).strip()
