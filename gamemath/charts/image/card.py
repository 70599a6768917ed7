"""A fact card's body: the facts in a grid, as large as they fit."""

import math

import numpy as np

from gamemath.charts.image.canvas import LEADING, Block, Canvas, Crowded
from gamemath.charts.placement import Box
from gamemath.charts.spec import Card, Fact

Tile = tuple[Block, Block, Block]  # label, value, note


def draw_card(canvas: Canvas, body: Box, card: Card) -> None:
    if not card.facts:
        return
    em, gap = canvas.em, canvas.em * 1.4
    columns, tiles = _arranged(canvas, body, card, gap)
    width = (body.width + gap) / columns - gap
    rows = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
    spare = min((body.height - _height(canvas, tiles, columns)) / len(rows), em * 3)
    top, accent = body.top + em * 0.2, canvas.colours.legible(canvas.colours.of(0))
    for row in rows:
        for place, (label, value, note) in enumerate(row):
            left = body.left + place * (width + gap)
            canvas.line([(left, top), (left + width, top)], canvas.colours.tint(0.25), 1.2)
            below = canvas.write(value, left, top + em * 0.3 + spare * 0.15, accent).bottom
            below = canvas.write(label, left, below).bottom
            canvas.write(note, left, below, canvas.colours.quiet)
        top += _height(canvas, row, columns) + spare


def _arranged(canvas: Canvas, body: Box, card: Card, gap: float) -> tuple[int, list[Tile]]:
    """The grid that allows the largest text; of equals, the one with fewest empty places."""
    count = len(card.facts)
    grids = sorted(range(1, min(count, 4) + 1), key=lambda n: (math.ceil(count / n) * n - count, n))
    for scale in np.arange(1.3, 0.85, -0.05):
        for value_scale in (2.3, 1.9, 1.5):
            for columns in grids:
                width = (body.width + gap) / columns - gap
                tiles = [_tile(canvas, fact, scale, value_scale, width) for fact in card.facts]
                whole = not any(block.split for tile in tiles for block in tile)
                if whole and _height(canvas, tiles, columns) <= body.height - canvas.em * 0.2:
                    return columns, tiles
    raise Crowded


def _tile(canvas: Canvas, fact: Fact, scale: float, value_scale: float, width: float) -> Tile:
    natural = canvas.measure(fact.value, scale * value_scale, bold=True).width
    # A value in words is set smaller than the figures, rather than shrinking them all.
    shrink = max(min(1.0, 0.995 * width / max(natural, 1)), 1.1 / value_scale)
    leading = LEADING / shrink if natural * shrink <= width else LEADING  # labels stay in line
    return (
        canvas.measure(fact.label, scale, width, bold=True),
        canvas.measure(fact.value, scale * value_scale * shrink, width, bold=True, leading=leading),
        canvas.measure(fact.note, scale * 0.86, width),
    )


def _height(canvas: Canvas, tiles: list[Tile], columns: int) -> float:
    heights = [sum(block.height for block in tile) + canvas.em * 1.1 for tile in tiles]
    return sum(max(heights[start : start + columns]) for start in range(0, len(tiles), columns))
