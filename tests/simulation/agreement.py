import numpy as np


def assert_drawn_from(seen, chances):
    """Each payout seen is possible, and the whole curve is as close as its sample allows."""
    payouts, probabilities = np.array(sorted(chances.items())).T
    nearest = np.searchsorted(payouts, seen.payouts - 1e-7).clip(max=len(payouts) - 1)
    np.testing.assert_allclose(seen.payouts, payouts[nearest], atol=1e-7)
    gap = np.cumsum(np.bincount(nearest, seen.probabilities, len(payouts)) - probabilities)
    # By the Dvoretzky–Kiefer–Wolfowitz bound, an honest sample fails this once in 100,000.
    assert np.abs(gap).max() < np.sqrt(np.log(2e5) / (2 * seen.rounds))


def chances_of(distribution):
    return dict(zip(distribution.payouts, distribution.probabilities, strict=True))
