"""Random numbers and weighted choices for the compiled kernels.

The generator is SFC64, seeded by NumPy and giving NumPy's stream, but inlined. A weighted choice
inverts the cumulative weights from a guide table (Chen and Asau, 1974), in about one step.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gamemath.slots.compiled import kernel

# These kernels allocate nothing, so they can skip numba's reference counts, which are atomic.
hot = kernel(_nrt=False)
inlined = kernel(_nrt=False, forceinline=True)

_ENTRY = np.dtype([("cumulative", "f8"), ("guide", "i4"), ("value", "i4")], align=True)
# A choice is one integer: the place of its first entry, then this many bits for their number.
_SIZE_BITS = 16
_SIZE_MASK = 2**_SIZE_BITS - 1


class Choices:
    """Collects weighted choices of whole numbers into one array for `draw`."""

    def __init__(self) -> None:
        self._parts: list[np.ndarray] = []
        self._size = 0

    def add(self, values: ArrayLike, weights: ArrayLike) -> int:
        weights = np.asarray(weights, dtype=np.float64)
        possible = weights > 0
        cumulative = np.cumsum(weights[possible])
        size = len(cumulative)
        entries = np.zeros(size, _ENTRY)
        # Scaled to the number of entries, so that equal weights need no step at all.
        entries["cumulative"] = cumulative * size / cumulative[-1]
        entries["cumulative"][-1] = np.inf
        entries["guide"] = np.searchsorted(entries["cumulative"], np.arange(size), side="right")
        entries["value"] = np.asarray(values)[possible]
        self._parts.append(entries)
        self._size += size
        return (self._size - size) << _SIZE_BITS | size

    def of(self, weights: Mapping[int, float]) -> int:
        values = sorted(weights)
        return self.add(values, [weights[value] for value in values])

    def entries(self) -> np.ndarray:
        return np.concatenate(self._parts)


def generator(seed: np.random.SeedSequence) -> np.ndarray:
    return np.random.SFC64(seed).state["state"]["state"]


@inlined
def uniform(rng: Any) -> float:
    a, b, c, counter = rng[0], rng[1], rng[2], rng[3]
    bits = a + b + counter
    rng[0] = b ^ (b >> np.uint64(11))
    rng[1] = c + (c << np.uint64(3))
    rng[2] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + bits
    rng[3] = counter + np.uint64(1)
    return np.int64(bits >> np.uint64(11)) * 2.0**-53


@inlined
def draw(entries: Any, choice: int, rng: Any) -> Any:
    first, size = choice >> _SIZE_BITS, choice & _SIZE_MASK
    place = np.uint64(first)
    if size > 1:
        point = uniform(rng) * size
        place = np.uint64(first + entries[np.uint64(first + int(point))].guide)
        while entries[place].cumulative <= point:
            place += np.uint64(1)
    return np.int64(entries[place].value)
