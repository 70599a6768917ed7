"""What one board pays, read cell by cell. Nothing here is shared with the exact engine.

Each function takes the RULES and BOARD records. `first` is the reel that runs start from, and
`step` is 1 from the left or −1 from the right.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from gamemath.simulation.draws import hot, inlined
from gamemath.simulation.machine import LINES_HIGHEST, LINES_SUM, WAYS_WHOLE_WIN

_ONE = np.uint64(1)
_ALL = np.uint64(2**64 - 1)
# Wins this close are equal wins that float arithmetic has split.
_ABOVE = 1 + 1e-12
_WORK_A_RUN = 15


@inlined
def board_credits(rules: Any, board: Any) -> float:
    """The ways or line wins, times `board.boost`. With tumbles, marks their cells in `won`."""
    left = _in_the_running(rules, board, 0, 1)
    right = _in_the_running(rules, board, rules.reels - 1, -1) if rules.both else np.uint64(0)
    if not left | right:
        return 0.0
    if rules.line_words:
        return _lines(rules, board, left, right)
    credits = _ways(rules, board, left, 0, 1)
    return credits + _ways(rules, board, right, rules.reels - 1, -1) if right else credits


@inlined
def _in_the_running(rules: Any, board: Any, first: int, step: int) -> Any:
    """The symbols that show on enough reels to pay. On most boards there is none."""
    running, found = _ALL, np.uint64(0)
    for run in range(rules.deciding_reels):
        running &= board.serves[np.uint64(first + step * run)]
        found |= running & rules.paid_from[run]
    return found


@inlined
def _serves(rules: Any, board: Any, reel: Any, row: Any, symbol: Any) -> Any:
    return (rules.serves[board.symbols[np.uint64(reel), np.uint64(row)]] >> symbol) & _ONE


@inlined
def _paid(board: Any, symbol: Any, run: int, hits: float, credits: float) -> float:
    credits *= board.boost
    board.hits[board.source, symbol, run] += hits
    board.credits[board.source, symbol, run] += credits
    return credits


@hot
def _ways(rules: Any, board: Any, symbols: Any, first: int, step: int) -> float:
    total, best, best_symbol, best_run, best_ways = 0.0, 0.0, np.uint64(0), 0, 0.0
    while symbols:
        symbol = trailing_zeros(symbols)
        symbols &= symbols - _ONE
        board.work += _WORK_A_RUN
        run, ways, weighted, naturals = 0, 1.0, 1.0, np.uint64(0)
        while run < rules.reels:
            reel = np.uint64(first + step * run)
            if not (board.serves[reel] >> symbol) & _ONE:
                break
            count = 0
            for row in range(board.heights[reel]):
                count += np.int64(_serves(rules, board, reel, row, symbol))
                naturals |= _ONE << np.uint64(board.symbols[reel, row])
            ways *= count
            weighted *= _weighted(rules, board, reel, symbol, count) if rules.has_factors else count
            run += 1
        credits = rules.pays[symbol, run] * weighted
        if not credits or (step < 0 and run == rules.reels):
            continue
        if ((naturals & ~rules.wilds) >> symbol) & _ONE:
            total += _pay_ways(rules, board, symbol, first, step, run, ways, credits)
        elif credits > best * _ABOVE:
            best, best_symbol, best_run, best_ways = credits, symbol, run, ways
    if best:
        total += _pay_ways(rules, board, best_symbol, first, step, best_run, best_ways, best)
    return total


@inlined
def _weighted(rules: Any, board: Any, reel: Any, symbol: Any, count: int) -> float:
    """What a reel multiplies a win by, once its wilds' multipliers are counted."""
    added, multiplied = 0.0, float(count)
    for row in range(board.heights[reel]):
        if _serves(rules, board, reel, row, symbol):
            added += board.factors[reel, row]
            multiplied *= board.factors[reel, row]
    return multiplied if rules.rule == WAYS_WHOLE_WIN else added


@inlined
def _pay_ways(
    rules: Any, board: Any, symbol: Any, first: int, step: int, run: int, ways: float, pay: float
) -> float:
    if rules.rungs:
        for place in range(run):
            reel = first + step * place
            for row in range(board.heights[reel]):
                board.won[reel] |= np.int64(_serves(rules, board, reel, row, symbol)) << row
    return _paid(board, symbol, run, ways, pay)


@hot
def _lines(rules: Any, board: Any, left: Any, right: Any) -> float:
    total, last = 0.0, rules.reels - 1
    for word in range(rules.line_words):
        from_left = _lines_in_the_running(rules, board, left, word, 0, 1)
        from_right = _lines_in_the_running(rules, board, right, word, last, -1)
        lines = from_left | from_right
        while lines:
            bit = trailing_zeros(lines)
            lines &= lines - _ONE
            line, run = 64 * word + np.int64(bit), 0
            if (from_left >> bit) & _ONE:
                credits, run = _line(rules, board, line, 0, 1)
                total += credits
            if (from_right >> bit) & _ONE and run < rules.reels:
                total += _line(rules, board, line, last, -1)[0]
    return total


@inlined
def _lines_in_the_running(
    rules: Any, board: Any, symbols: Any, word: int, first: int, step: int
) -> Any:
    """Of 64 lines at once, those on which one of `symbols` runs far enough to pay."""
    found = np.uint64(0)
    while symbols:
        symbol = trailing_zeros(symbols)
        symbols &= symbols - _ONE
        board.work += _WORK_A_RUN // 2
        running = _ALL
        for run in range(rules.shortest[symbol]):
            reel, through = np.uint64(first + step * run), np.uint64(0)
            for row in range(board.heights[reel]):
                served = _serves(rules, board, reel, row, symbol)
                through |= rules.lines_at[word, reel, row] * served
            running &= through
        found |= running
    return found


@hot
def _line(rules: Any, board: Any, line: int, first: int, step: int) -> tuple[float, int]:
    """The best win of a line from one side, and its run."""
    board.work += _WORK_A_RUN
    leading, symbol = 0, np.uint64(0)
    while leading < rules.reels:
        reel = first + step * leading
        symbol = np.uint64(board.symbols[reel, rules.lines[line, reel]])
        if not (rules.wilds >> symbol) & _ONE:
            break
        leading += 1
    run, factor = 0, 1.0
    while leading < rules.reels and run < rules.reels:
        reel = first + step * run
        row = rules.lines[line, reel]
        if not _serves(rules, board, reel, row, symbol):
            break
        if board.factors[reel, row] > 1:
            factor = _combined(rules.rule, factor, board.factors[reel, row])
        run += 1
    credits = rules.pays[symbol, run] * factor
    wilds = rules.wilds if leading else np.uint64(0)
    while wilds:
        wild = trailing_zeros(wilds)
        wilds &= wilds - _ONE
        if rules.pays[wild, leading] > credits * _ABOVE:
            symbol, run, credits = wild, leading, rules.pays[wild, leading]
    if not credits:
        return 0.0, 0
    if rules.rungs:
        for place in range(run):
            reel = first + step * place
            board.won[reel] |= 1 << rules.lines[line, reel]
    return _paid(board, symbol, run, 1.0, credits), run


@inlined
def _combined(rule: int, so_far: float, factor: float) -> float:
    if so_far == 1:
        return factor
    if rule == LINES_HIGHEST:
        return max(so_far, factor)
    return so_far + factor if rule == LINES_SUM else so_far * factor
