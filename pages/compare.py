"""Compare: any games side by side, for players and for the operator, and the tuner."""

from gamemath import ui
from gamemath.ui.compare import bet_modes, members, operator, players, side_by_side, tuner


class Inputs:
    tab = ui.choice(
        "Tab",
        {
            "figures": "Side by side",
            "players": "Players",
            "operator": "Operator",
            "modes": "Bet modes",
            "tune": "Tune",
        },
    )


TABS = {
    "figures": side_by_side,
    "players": players,
    "operator": operator,
    "modes": bet_modes,
    "tune": tuner,
}

ui.begin(
    "Compare",
    "Games and RTP versions side by side, and the tuner that makes them.",
    Inputs,
    members.Inputs,
    side_by_side.Inputs,
    players.Inputs,
    operator.Inputs,
    tuner.Inputs,
)
chosen = members.choose()
tab = TABS[ui.tabs(Inputs.tab)]
if chosen:
    ui.hold(chosen.baseline.game, chosen.baseline.mode)
    tab.show(chosen)
    ui.method(tab.METHOD)
else:
    ui.answer("Choose a game above, or open a game file, to begin.")
