"""A changed input on each page, in Chromium, against the same on an empty Streamlit page."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.harness import heading, verdict
from tests.browser.driver import ROOT, Visitor, chromium, dashboard

REPEATS = 9
# Each value is new, so that no answer comes from a cache.
CHANGES = {
    "/mines": ("Nominal RTP (%)", "9{}.5"),
    "/mines?tab=table": ("Nominal RTP (%)", "9{}.4"),
    "/mines?tab=settings": ("Stake", "0.1{}"),
    "/mines?tab=rounding": ("Nominal RTP (%)", "9{}.3"),
    "/crash": ("Nominal RTP (%)", "9{}.5"),
    "/crash?tab=streaks": ("Within rounds", "99999999{}"),
    "/ways": ("Rows", "2-7 (1 1 1 1 1 1{})"),
    "/ways?tab=counts": ("Bet (credits)", "3{}"),
    "/ways?tab=across": ("Bet (credits)", "4{}"),
    "/free-spins": ("Chance on each reel", "1{}%; 12%; 12%; 12%; 12%"),
    "/hold-and-win": ("Coin chance (%)", "6.1{}"),
    "/compare?tab=operator": ("Turnover a day", "1000{}"),
    "/disclosures": ("Help screen or advert", "RTP 9{}.5%"),
    "/logs": ("Claimed RTP (%)", "9{}.5"),
    "/provably-fair": ("Result shown", "1{}"),
}


def one_change(visitor: Visitor, label: str, pattern: str, attempt: int) -> float:
    """The seconds from entering a value until the page has painted its answer."""
    box = visitor.field(label)
    box.fill(pattern.format(attempt))
    with visitor.rerun():
        start = time.perf_counter()
        box.press("Control+Enter")
    visitor.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    took = time.perf_counter() - start
    visitor.page.wait_for_timeout(100)
    return took


def change_seconds(visitor: Visitor, label: str, pattern: str, repeats: int = REPEATS) -> float:
    times = [one_change(visitor, label, pattern, attempt) for attempt in range(repeats + 1)]
    return statistics.median(times[1:])


@contextmanager
def empty_page(*flags: str) -> Iterator[str]:
    """With the dashboard's own settings, unless `flags` say otherwise."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / ".streamlit", Path(folder) / ".streamlit")
        script = shutil.copy(Path(__file__).with_name("empty_page.py"), folder)
        command = (sys.executable, "-m", "streamlit", "run", script, *flags)
        with dashboard(command, "--server.port") as (_, address):
            yield address


def empty_seconds(browser: Browser, *flags: str) -> float:
    with empty_page(*flags) as address:
        visitor = Visitor(browser, address).open("/")
        took = change_seconds(visitor, "Input", "{}", 25)
        visitor.context.close()
    return took


def main() -> None:
    heading("Pages: a changed input against an empty Streamlit page")
    with chromium() as browser, dashboard() as (_, address):
        baseline = empty_seconds(browser)
        stock = empty_seconds(browser, "--runner.postScriptGC", "true")
        print(
            f"Empty page: {baseline * 1e3:.0f} ms; with Streamlit's default GC, {stock * 1e3:.0f}"
        )
        visitor = Visitor(browser, address)
        for link, change in CHANGES.items():
            took = change_seconds(visitor.open(link), *change)
            verdict(f"{link}, {took * 1e3:.0f} ms", took / baseline, at_most=3)


if __name__ == "__main__":
    main()
