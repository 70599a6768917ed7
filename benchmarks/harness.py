"""Timing and reporting that the benchmarks share."""

import os
import platform
import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median wall time of `work`, after one call to warm it up."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def heading(title: str) -> None:
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"\n{title} ({machine})")


def verdict(name: str, ratio: float, *, at_most: float = float("inf"), at_least: float = 0) -> None:
    target = f"at least {at_least:g}×" if at_least else f"at most {at_most:g}×"
    outcome = "met" if at_least <= ratio <= at_most else "MISSED"
    print(f"{name}: {ratio:,.2f}× (target {target}): {outcome}")
