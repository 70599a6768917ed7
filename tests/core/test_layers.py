"""Imports run one way: pages and commands, then ui, charts and reports, then the maths."""

import ast
from pathlib import Path

import gamemath

PACKAGE = Path(gamemath.__file__).parent
OUTER = ("ui", "cli", "charts", "reports")


def importers(*libraries):
    """The top folders, or files, of the package that import any of these."""
    found = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                names = [f"{origin}{alias.name}." for alias in node.names]
                if any(name.startswith(f"{lib}.") for name in names for lib in libraries):
                    found.add(path.relative_to(PACKAGE).parts[0])
    return found


def test_only_the_ui_imports_streamlit():
    assert importers("streamlit", "gamemath.ui") == {"ui"}


def test_the_maths_imports_nothing_that_shows_it():
    showing = importers("plotly", "matplotlib", "click", *(f"gamemath.{name}" for name in OUTER))
    assert showing <= {*OUTER, "__main__.py"}


def test_the_public_names_are_the_released_ones():
    assert gamemath.__all__ == [
        "Analysis",
        "InputError",
        "PayoutDistribution",
        "analyze",
        "load_game",
    ]
