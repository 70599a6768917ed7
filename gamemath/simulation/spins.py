"""The compiled loop of a slot: deal a board, pay it, tumble, and play out the free spins."""

from typing import Any

import numpy as np

from gamemath.simulation.draws import draw, hot, inlined
from gamemath.simulation.machine import BASE, FREE
from gamemath.simulation.wins import board_credits

ENDLESS_TUMBLES, ENDLESS_FEATURE = -1, -2
MOST_TUMBLES = 1_000
_MOST_WORK_A_ROUND = 1_000_000_000

# A round that won or started something. `base` and `free` are in credits.
ROUND = np.dtype(
    [("base", "f8"), ("free", "f8"), ("round", "i4"), ("spins", "i4"), ("coins", "i4")], align=True
)


@hot
def play_rounds(machine: Any, boards: Any, listed: Any, dealt: Any) -> int:
    """Play as many rounds as `listed` has room for; give how many it lists, or an ENDLESS code.

    If `dealt` has rows, each round's gets its first windows, as first cell × 16 + height.
    """
    rules, board = machine.rules[0], boards[0]
    count = 0
    for number in range(len(listed)):
        base, free, left, played, scatters, coins = 0.0, 0.0, 0, 0, 0, 0
        multiplier, give_up = 1.0, board.work + _MOST_WORK_A_ROUND
        board.source = BASE
        # One loop serves the base spin and the free spins, so that a spin is inlined only once.
        while True:
            if board.source == BASE and rules.bought_scatters:
                scatters = draw(machine.choices, rules.bought_scatters, board.rng)
            elif board.source == BASE and rules.bought_coins:
                coins = draw(machine.choices, rules.bought_coins, board.rng)
            else:
                credits = _spin(machine, rules, board, multiplier)
                if credits < 0:
                    return ENDLESS_TUMBLES
                scatters, shown = _count(rules, board)
                scatter_pay = rules.scatter_pays[np.uint64(scatters)] * multiplier
                if scatter_pay:
                    board.scatter_hits[board.source, scatters] += 1
                    board.scatter_credits[board.source, scatters] += scatter_pay
                if board.source == BASE:
                    base = credits + scatter_pay
                    coins = shown if shown >= rules.coin_trigger else 0
                    if len(dealt):
                        for reel in range(rules.reels):
                            dealt[number, reel] = 16 * board.dealt[reel] + board.heights[reel]
                else:
                    free += credits + scatter_pay
                    played += 1
                    left += rules.retrigger[scatters] - 1
                    if board.work > give_up:
                        return ENDLESS_FEATURE
            if board.source == BASE:
                left, multiplier = rules.awards[scatters], rules.multiplier[scatters]
            if not left:
                break
            board.source = FREE
        entry = listed[count]
        entry.base, entry.free, entry.round = base, free, number
        entry.spins, entry.coins = played, coins
        count += (base > 0) | (played > 0) | (coins > 0)
    return count


@inlined
def _spin(machine: Any, rules: Any, board: Any, multiplier: float) -> float:
    """The credits of a board and all its tumbles; negative if they don't stop."""
    board.reel_set = draw(machine.choices, rules.sets[board.source], board.rng)
    for reel in range(rules.reels):
        strip = machine.strips[np.uint64(board.reel_set * rules.reels + reel)]
        height = draw(machine.choices, rules.heights[reel], board.rng)
        top = draw(machine.choices, strip.stops[np.uint64(height)], board.rng)
        board.heights[reel], board.dealt[reel], board.top[reel] = height, top, top
        serves, marks = np.uint64(0), 0
        row = np.uint64(0)
        while row < np.uint64(height):
            symbol = machine.cells[np.uint64(top) + row]
            board.symbols[reel, row] = symbol
            serves |= rules.serves[symbol]
            marks += rules.marks[symbol]
            row += np.uint64(1)
        board.serves[reel], board.marks[reel] = serves, marks
        board.work += height
    if rules.has_factors:
        for reel in range(rules.reels):
            _draw_factors(machine, rules, board, reel, board.heights[reel])
    total = 0.0
    for tumbles in range(MOST_TUMBLES):
        rung = rules.ladder[min(tumbles, rules.rungs - 1)] if rules.rungs else 1.0
        board.boost = multiplier * rung
        credits = board_credits(rules, board)
        total += credits
        if not (rules.rungs and credits):
            return total
        _tumble(machine, rules, board)
    return -1.0


@inlined
def _draw_factors(machine: Any, rules: Any, board: Any, reel: int, rows: int) -> None:
    for row in range(rows):
        drawn = draw(machine.choices, rules.factors[board.symbols[reel, row]], board.rng)
        board.factors[reel, row] = machine.factors[drawn]
    board.work += rows


@inlined
def _tumble(machine: Any, rules: Any, board: Any) -> None:
    """Winning cells leave, the rest drop with their multipliers, and the strip comes down."""
    for reel in range(rules.reels):
        won, height = board.won[reel], board.heights[reel]
        if not won:
            continue
        board.won[reel] = 0
        gaps = height
        for row in range(height - 1, -1, -1):
            board.symbols[reel, gaps - 1] = board.symbols[reel, row]
            board.factors[reel, gaps - 1] = board.factors[reel, row]
            gaps -= 1 - ((won >> row) & 1)
        strip = machine.strips[board.reel_set * rules.reels + reel]
        for row in range(gaps - 1, -1, -1):
            board.top[reel] += (strip.size if board.top[reel] == strip.first else 0) - 1
            board.symbols[reel, row] = machine.cells[board.top[reel]]
        if rules.has_factors:
            _draw_factors(machine, rules, board, reel, gaps)
        serves, marks = np.uint64(0), 0
        for row in range(height):
            serves |= rules.serves[board.symbols[reel, row]]
            marks += rules.marks[board.symbols[reel, row]]
        board.serves[reel], board.marks[reel] = serves, marks
        board.work += 3 * height


@inlined
def _count(rules: Any, board: Any) -> tuple[int, int]:
    """The scatters and the coins of the board as it lies."""
    marks = 0
    for reel in range(rules.reels):
        marks += board.marks[reel]
    scatters = marks & 255
    if rules.scatter_by_reels or rules.required_reels:
        reels, showing = 0, 0
        for reel in range(rules.reels):
            shows = np.int64((board.marks[reel] & 255) > 0)
            reels += shows
            showing |= shows << reel
        if rules.scatter_by_reels:
            scatters = reels
        if (showing & rules.required_reels) != rules.required_reels:
            scatters = 0
    return scatters, marks >> 8
