"""The kinds of game. A new kind is a model, a module with `analyze(game)`, and a row here."""

from importlib import import_module
from typing import NamedTuple

from gamemath.games.base import Game


class Kind(NamedTuple):
    module: str
    model_name: str
    engine: str

    @property
    def model(self) -> type[Game]:
        return getattr(import_module(self.module), self.model_name)


KINDS = {
    "mines": Kind("gamemath.games.mines", "Mines", "gamemath.games.mines"),
    "crash": Kind("gamemath.games.crash", "Crash", "gamemath.games.crash"),
    "table": Kind("gamemath.games.table", "TableGame", "gamemath.games.table"),
    "slot": Kind("gamemath.games.slot", "Slot", "gamemath.slots.engine"),
    "hold_and_win": Kind("gamemath.games.hold_and_win", "HoldAndWin", "gamemath.respins.engine"),
    "outcome_first": Kind(
        "gamemath.games.outcome_first", "OutcomeFirst", "gamemath.games.outcome_first"
    ),
}
