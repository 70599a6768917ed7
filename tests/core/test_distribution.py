import math
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamemath import InputError, PayoutDistribution

ROUNDS = st.lists(st.sampled_from([0, 0, 0.2, 1, 1.5, 2, 40, 2000]), min_size=1, max_size=30)


def of(rounds):
    return PayoutDistribution.from_weights(rounds, np.ones(len(rounds)))


@given(ROUNDS, st.sampled_from([1, 1.5, 100]))
def test_figures_match_the_list_of_rounds(rounds, x):
    def share(holds):
        return pytest.approx(sum(map(holds, rounds)) / len(rounds))

    found = of(rounds)
    assert found.payouts.tolist() == sorted(set(rounds))
    assert found.rtp == pytest.approx(statistics.mean(rounds))
    assert found.std_dev == pytest.approx(statistics.pstdev(rounds), abs=1e-9)
    assert found.hit_frequency == share(lambda paid: paid > 0)
    assert found.below_stake == share(lambda paid: 0 < paid < 1)
    assert found.equal_to_stake == share(lambda paid: paid == 1)
    assert found.at_least(x) == share(lambda paid: paid >= x)
    assert found.quantile(0.5) == statistics.median_low(rounds)
    assert found.median_win == statistics.median_low([paid for paid in rounds if paid] or [0])
    assert found.capped(x).rtp == pytest.approx(statistics.mean(min(paid, x) for paid in rounds))
    assert sum(band.rtp for band in found.bands()) == pytest.approx(found.rtp)
    for band in found.bands():
        assert band.probability == share(lambda paid, b=band: paid > 0 and b.low <= paid < b.high)


@given(ROUNDS, ROUNDS)
def test_a_mixture_is_the_rounds_of_both(some, others):
    mixed = PayoutDistribution.mixture([(of(some), len(some)), (of(others), len(others))])
    assert mixed.probabilities == pytest.approx(of(some + others).probabilities)


def test_a_rare_win_is_not_rounded_away():
    rare = PayoutDistribution.from_weights([0, 1e20], [1, 1e-20])
    assert rare.hit_frequency == rare.at_least(5) == 1e-20


def test_payouts_that_floats_split_are_one():
    assert len(of([0.1 * 3, 0.3]).payouts) == 1


def test_it_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        of([0, 1]).payouts[0] = 5


@pytest.mark.parametrize(
    ("payouts", "chances"), [([1], [0.5]), ([-1], [1]), ([math.nan], [1]), ([1, 2], [1])]
)
def test_nonsense_is_refused(payouts, chances):
    with pytest.raises(InputError):
        PayoutDistribution(np.array(payouts), np.array(chances))
