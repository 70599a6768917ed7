"""Boards dealt at random, for people to look at."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from gamemath.games.reels import Reel
from gamemath.games.slot import Slot
from gamemath.slots.board import Board, Cell

T = TypeVar("T")


class Deal(NamedTuple):
    board: Board
    stops: tuple[int, ...]  # from 1; for a reel of listed windows, the window's place
    reel_set: int  # from 1


def deal(slot: Slot, seed: int) -> Deal:
    """One base spin of the slot's own reels."""
    rng = Random(seed)
    sets = slot.base_sets
    drawn = _draw(rng, {number: reel_set.weight for number, reel_set in enumerate(sets)})
    reels = zip(sets[drawn].reels, slot.heights, strict=True)
    spun = [_spin(rng, reel, _draw(rng, heights)) for reel, heights in reels]
    board = tuple(
        tuple(Cell(symbol, _draw(rng, slot.wilds.get(symbol, {1.0: 1}))) for symbol in window)
        for _, window in spun
    )
    return Deal(board, tuple(stop for stop, _ in spun), drawn + 1)


def deal_cells(symbols: Sequence[str], wild: str, rows: Sequence[int], seed: int) -> Board:
    """A board with no strips behind it, rich in wins: few symbols, and wilds from reel 2 on."""
    rng = Random(seed)
    few = rng.sample(list(symbols), min(len(symbols), max(rows) + 2))

    def cell(reel: int) -> Cell:
        if reel and rng.random() < 0.12:
            return Cell(wild, rng.choice([1.0, 2.0, 3.0]))
        return Cell(rng.choice(few))

    return tuple(tuple(cell(reel) for _ in range(height)) for reel, height in enumerate(rows))


def _spin(rng: Random, reel: Reel, height: int) -> tuple[int, tuple[str, ...]]:
    stops = reel.stops(height)
    stop = _draw(rng, {stop: weight for stop, (_, weight) in enumerate(stops)})
    return stop + 1, stops[stop][0]


def _draw(rng: Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]
