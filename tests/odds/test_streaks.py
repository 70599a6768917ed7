import math
from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath.odds import streaks

CHANCES = st.floats(0.01, 0.99)


def brute_longest(p, rounds):
    """The chance of each longest streak, over every history."""
    chances = [0.0] * (rounds + 1)
    for history in product((0, 1), repeat=rounds):
        longest = max((len(list(run)) for hit, run in groupby(history) if hit), default=0)
        chances[longest] += math.prod(p if hit else 1 - p for hit in history)
    return chances


def chain(p, length):
    """The Markov chain on the current run, with a full streak absorbing."""
    steps = np.diag([p] * length, k=1)
    steps[:-1, 0] += 1 - p
    steps[-1, -1] = 1
    return steps


@given(CHANCES, st.integers(1, 12), st.integers(1, 9))
def test_streaks_match_every_history(p, length, rounds):
    longest = brute_longest(p, rounds)
    assert streaks.chance_within(p, length, rounds) == pytest.approx(sum(longest[length:]))
    edges = list(range(rounds + 2))
    assert streaks.longest_between(p, rounds, edges) == pytest.approx(longest, abs=1e-12)
    median = streaks.longest_streak(p, rounds)
    assert sum(longest[:median]) <= 0.5 + 1e-12 and sum(longest[: median + 1]) >= 0.5 - 1e-12


@given(CHANCES, st.integers(1, 40), st.integers(100, 10**6))
def test_long_spans_match_matrix_powers(p, length, rounds):
    expected = np.linalg.matrix_power(chain(p, length), rounds)[0, -1]
    assert streaks.chance_within(p, length, rounds) == pytest.approx(expected, rel=1e-8, abs=0)


def test_a_billion_rounds_match_the_poisson_limit():
    rare = -math.expm1(-(10**9) * 0.485 * 0.515**35)
    assert streaks.chance_within(0.515, 35, 10**9) == pytest.approx(rare, rel=1e-6)


@given(st.floats(0.3, 0.95), st.integers(1, 8))
def test_the_mean_wait_solves_the_chain(p, length):
    waits = np.linalg.solve(np.eye(length) - chain(p, length)[:-1, :-1], np.ones(length))
    assert streaks.mean_wait(p, length) == pytest.approx(waits[0])


def test_five_losses_in_a_hundred_tosses():
    assert round(streaks.chance_within(0.5, 5, 100), 4) == 0.8101


def test_what_is_only_likely_is_never_certain():
    assert streaks.chance_within(0.5, 2, 10**9) < 1
    assert streaks.chance_within(0.5, 5000, 10**9) > 0
    assert streaks.chance_within(0.5, 6, 5) == 0
