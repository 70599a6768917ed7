"""Games whose figures can be worked out by hand."""

from gamemath.games.file import game_from_keys


def _bonus(weight, outcomes):
    return {"weight": weight, "outcomes": outcomes, "trigger": True}


# Of 2,000,000 rounds: 1,929,600 paid (96.48%), 570,000 wins (28.5%), 300,000 of them below the
# stake (15%), 10,000 bonuses (1 in 200) that average 50.495×, and one 5,000×.
SLOT = {
    "kind": "outcome_first",
    "max_win": 5000,
    "min_stake": 0.2,
    "max_stake": 100,
    "currency": "EUR",
    "round_seconds": 3,
    "classes": {
        "no_win": {"weight": 1_430_000},
        "lines": {"weight": 560_000, "outcomes": [[0.5, 300_000], [4.9025, 260_000]]},
        "bonus": _bonus(10_000, [[5000, 1], [50, 9_999]]),
    },
    "modes": {
        # (5,000 + 999 × 92.1) / 1,000 / 100 = 97.0079%
        "buy": {"cost": 100, "classes": {"bonus": _bonus(1, [[5000, 1], [92.1, 999]])}},
        # (0.5 + 0.6875) / 1.25 = 95%, with a bonus 1 in 100
        "ante": {
            "cost": 1.25,
            "classes": {
                "no_win": {"weight": 715},
                "lines": {"weight": 275, "outcomes": [[2.5, 1]]},
                "bonus": _bonus(10, [[50, 1]]),
            },
        },
    },
}
_REELS = {"bet": 1, "paytable": {"A": {"3": 0.0001}}}
_STRIP = "A B B B B B B B S B B B B B B B B B B B B B B B B B B B B B"
_FEATURE = {
    "scatter": {"symbol": "S"},
    "free_spins": {"awards": {"3": 10, "4": 15, "5": 20}, "retrigger": {"3": 5}, "multiplier": 3},
}
_MINES = {"kind": "mines", "mines": 3, "picks": 5, "rtp_percent": 97}
_STAKES = {"min_stake": 0.1, "max_stake": 100, "currency": "EUR"}
_CRASH = {"kind": "crash", "cashout": 2, "rtp_percent": 97}

KEYS = {
    "slot": SLOT,
    "megaways": {
        "kind": "slot",
        "rows": {str(height): 1 for height in range(2, 8)},
        "reels": [_STRIP] * 6,
    }
    | _REELS,
    # A scatter shows on each reel 1 time in 10: three or more of five, 0.856% or 1 in 116.8.
    "ways": {"kind": "slot", "rows": 3, "reels": [_STRIP] * 5} | _REELS | _FEATURE,
    "lines": {"kind": "slot", "rows": 3, "reels": [_STRIP] * 5}
    | _REELS
    | {"paylines": [[row] * 5 for row in (1, 2, 3)]},
    # A line returns (200 + 8 × 60 + 27 × 10) / 1,000 = 95%. The best spin is sevens and cherries
    # together: 210 coins for 3, or 70×.
    "fruit": {
        "kind": "slot",
        "rows": 3,
        "reels": ["SEVEN X CHERRY BELL X CHERRY X BELL CHERRY X"] * 3,
        "paylines": [[row] * 3 for row in (1, 2, 3)],
        "bet": 3,
        "paytable": {"SEVEN": {"3": 200}, "BELL": {"3": 60}, "CHERRY": {"3": 10}},
    },
    "mines": _MINES,
    "mines-down": _MINES | {"rounding": "down", "max_win": 10_000} | _STAKES,
    "mines-money-cap": _MINES | {"stake": 1, "max_payout": 20_000} | _STAKES,
    "crash": _CRASH | {"max_win": 10_000} | _STAKES,
    "crash-uncapped": _CRASH | {"rtp_percent": 99},
    "crash-clip": _CRASH | {"max_win": 100, "at_cap": "clip"},
    "crash-instant": {"kind": "crash", "cashout": 2, "curve": "instant", "instant_one_in": 101},
}


def game(name, /, **changes):
    return game_from_keys({"format": 1} | KEYS[name] | changes)
