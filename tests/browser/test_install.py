"""The wheel holds the whole dashboard, and its command starts it from any folder."""

import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.browser.driver import ROOT, Visitor, dashboard


def test_an_installed_copy_serves_its_theme_and_examples(browser, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    command = ("env", f"PYTHONPATH={tmp_path / 'site'}", sys.executable, "-m", "gamemath")
    with dashboard(command) as (_, address):
        visitor = Visitor(browser, address).open("/disclosures?game=crash&tab=disclosure")
        assert "Crash 97" in visitor.answer
        tab = visitor.page.get_by_role("tab", selected=True)
        assert tab.evaluate("tab => getComputedStyle(tab).color") == "rgb(11, 99, 176)"
        visitor.context.close()
