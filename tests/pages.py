"""Run a page with no browser, which is many times quicker."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

APP = Path(__file__).resolve().parent.parent / "app.py"


def open_page(address, **query):
    app = AppTest.from_file(str(APP), default_timeout=180)
    app.switch_page(f"pages/{address.replace('-', '_')}.py")
    app.query_params.update(query)
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def shown(app):
    """The HTML of the answers, figures and tables."""
    return " ".join(element.proto.body for element in app.get("html"))


def errors(app):
    return " ".join(error.value for error in app.error).replace("\\", "")
