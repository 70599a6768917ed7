import numpy as np
import pytest
from hypothesis import given, settings

from gamemath.distribution import PayoutDistribution
from gamemath.respins import classic
from gamemath.slots.engine import analyze
from tests.slots import brute
from tests.slots.small_games import small_slot, small_slots


def twin_of(slot):
    def bonus(coins):
        cells = sum(max(heights) for heights in slot.heights)
        paid = classic.payout(slot.hold_and_win, cells, coins)
        return zip(paid.payouts, paid.probabilities, strict=True)

    payouts = brute.round_payouts(slot, bonus)
    return PayoutDistribution.from_weights(list(payouts), list(payouts.values()))


def assert_matches_twin(slot):
    result, expected = analyze(slot), twin_of(slot)
    found = result.distribution
    assert set(result.method.values()) == {"exact"}
    payouts = np.union1d(found.payouts, expected.payouts) - 1e-7
    assert [found.at_least(x) for x in payouts] == pytest.approx(
        [expected.at_least(x) for x in payouts], abs=1e-11
    )
    invented = np.setdiff1d(found.payouts.round(6), expected.payouts.round(6))
    assert len(invented) == 0 or slot.free_spins.retrigger  # the twin stops short of the rarest
    assert result.rtp == pytest.approx(expected.rtp, abs=1e-9)
    assert sum(result.rtp_by_source.values()) == pytest.approx(result.rtp)
    assert result.std_dev**2 == pytest.approx(expected.std_dev**2, rel=1e-9, abs=1e-9)
    assert result.hit_frequency == pytest.approx(expected.hit_frequency, abs=1e-11)
    if result.top_win.probability > 1e-9:
        assert result.top_win.payout == pytest.approx(expected.payouts[-1])
        assert result.top_win.probability == pytest.approx(expected.probabilities[-1], rel=1e-4)
    else:
        assert result.top_win.payout >= expected.payouts[-1] - 1e-9
    for source in ("base", "free_spins"):
        rows = sum(win.rtp for win in result.symbol_wins if win.source == source)
        assert rows == pytest.approx(result.rtp_by_source.get(source, 0))
    return result


@settings(max_examples=200)
@given(small_slots())
def test_any_small_slot_pays_as_every_round_played_out(slot):
    assert_matches_twin(slot)


@pytest.mark.parametrize("seed", range(30))
def test_hold_and_win_is_counted_on_the_same_board_as_the_win(seed):
    bonus = {"symbol": "X", "trigger": 1 + seed % 2, "values": {1: 3, 2.5: 1}, "coin_chance": 0.1}
    bought = {"buy_hold_and_win": {1: 1, 2: 1}} if seed % 10 == 0 else {}
    assert_matches_twin(small_slot(seed, hold_and_win=bonus | {"full_grid": 5}, **bought))
