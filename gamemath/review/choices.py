"""Mines and crash over everything that a player can choose: mines, picks, target and stake."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from gamemath import formatting
from gamemath.games.base import Game
from gamemath.games.crash import LOWEST_TARGET, Crash
from gamemath.games.mines import Cell, Mines, Terms
from gamemath.games.rounding import exact

_CENT = Fraction(1, 100)
# What rounding to cents takes from a win repeats every 200 cents of stake, as an ever smaller
# share of it, so the lowest 200 stakes hold the worst and the best of them all.
_CYCLE = 200
# Stands for "as high as you like" in a crash game that takes any target.
_FAR_TARGET = 1e12


@dataclass(frozen=True)
class Choice:
    """One way to bet: what a win pays, in bets, and its chance."""

    words: str
    paid: Fraction
    chance: Fraction

    @property
    def rtp(self) -> float:
        return float(self.paid * self.chance)


def end_stakes(game: Game) -> list[Fraction]:
    """The lowest and the highest stake that the file names; empty if it names none."""
    named = (game.min_stake, game.max_stake, getattr(game, "stake", None))
    stakes = sorted(exact(stake) for stake in named if stake)
    return sorted({stakes[0], stakes[-1]}) if stakes else []


def at_stake(game: Mines | Crash, stake: Fraction | float | None) -> Mines | Crash:
    return game.model_copy(update={"stake": float(stake)}) if stake else game


def cap_at(game: Mines | Crash, stake: Fraction | float | None) -> Fraction | None:
    """The most that a round can return at this stake, in bets."""
    played = at_stake(game, stake)
    return played.terms.cap if isinstance(played, Mines) else played.cap


def mines_cells(game: Mines, mines: int | None = None, picks: int | None = None) -> list[Cell]:
    """The choices with these mines and picks, priced before cents and caps."""
    terms = replace(game.terms, stake=None, cap=None)
    if mines is None:
        cells = _all_cells(terms)
    else:
        cells = terms.row(mines) if 0 < mines < game.tiles else []
    return [cell for cell in cells if picks in (None, cell.picks)]


@lru_cache(maxsize=4)
def _all_cells(terms: Terms) -> list[Cell]:
    return list(terms.cells())


def mines_rtp_ends(
    game: Mines, cells: list[Cell], stake: float | None = None, *, below_cap: bool = False
) -> tuple[Choice, Choice] | None:
    """The worst and the best of `cells` over every stake, or at `stake`."""
    stakes = [exact(stake)] if stake else _telling_stakes(game)
    uncut = [(float(cell.real_rtp), float(cell.chance), cell) for cell in cells]
    worst: tuple[float, Cell, Fraction | None] | None = None
    best = worst
    for money in stakes or [None]:  # type: ignore[list-item]
        terms = replace(game.terms, stake=money, cap=cap_at(game, money))
        cap = float(terms.cap or math.inf)
        cent = float(_CENT / money) if money and game.rounding != "none" else 0.0
        gain = 0.0 if game.rounding == "down" else cent
        for rtp, chance, cell in uncut:
            # Only a cell that a cent could carry past either end needs exact pricing.
            low, high = (
                min(rtp - chance * cent, chance * cap),
                min(rtp + chance * gain, chance * cap),
            )
            if below_cap and rtp - chance * cent > chance * cap:
                continue
            if worst and best and low >= worst[0] - 1e-15 and high <= best[0] + 1e-15:
                continue
            priced = terms.cell(cell.mines, cell.picks)
            if below_cap and priced.capped:
                continue
            found = (float(priced.real_rtp), priced, money)
            worst = found if worst is None or found[0] < worst[0] else worst
            best = found if best is None or found[0] > best[0] else best
        # Later stakes only move a win by less than a cent of theirs.
        if len(uncut) > 1_000 and worst and best and money == stakes[min(1, len(stakes) - 1)]:
            uncut = [row for row in uncut if row[1] > 1e-6 or row[2] in (worst[1], best[1])]
    if worst is None or best is None:
        return None
    return _mines_choice(game, *worst[1:]), _mines_choice(game, *best[1:])


def smallest_win(game: Mines) -> Choice:
    """One pick among one mine, at the stake where cents and caps leave it least."""
    priced = [
        (replace(game.terms, stake=stake, cap=cap_at(game, stake)).cell(1, 1), stake)
        for stake in [*_telling_stakes(game)] or [None]
    ]
    return _mines_choice(game, *min(priced, key=lambda pair: pair[0].paid))


def _telling_stakes(game: Mines) -> list[Fraction]:
    ends = end_stakes(game)
    if not ends or game.rounding == "none":
        return ends
    low, high = ends[0], ends[-1]
    return ends + [low + _CENT * n for n in range(1, _CYCLE) if low + _CENT * n < high]


def _mines_choice(game: Mines, cell: Cell, stake: Fraction | None) -> Choice:
    words = f"{formatting.counted(cell.mines, 'mine')}, {formatting.counted(cell.picks, 'pick')}"
    unstaked = replace(game.terms, stake=None, cap=exact(game.max_win) if game.max_win else None)
    if stake and unstaked.cell(cell.mines, cell.picks).paid != cell.paid:
        words += f", stake {formatting.money(stake, game.currency)}"
    return Choice(words, cell.paid, cell.chance)


def crash_choices(
    game: Crash, target: float | None = None, stake: float | None = None
) -> list[Choice]:
    """The bets among which the worst and the best lie: the RTP never rises with the target."""
    choices = []
    for money in ([exact(stake)] if stake else end_stakes(game)) or [None]:  # type: ignore[list-item]
        played = at_stake(game, money)
        assert isinstance(played, Crash)
        at = (
            f", stake {formatting.money(money, game.currency)}" if money and game.max_profit else ""
        )
        last = [math.floor(played.cap * 100) / 100] if played.cap else []
        for aim in [target] if target else [float(LOWEST_TARGET), *last, _FAR_TARGET]:
            far = "a target far above the cap" if played.cap else "the highest targets"
            words = far if aim == _FAR_TARGET else f"cashing out at {formatting.times(aim)}"
            paid, chance = played.bet(aim)
            if aim == _FAR_TARGET and played.cap and game.at_cap == "clip":
                chance = Fraction(0)  # the limit, since the bet rides on and the win does not grow
            choices.append(Choice(words + at, paid, chance))
    return choices


def rtp_ends(game: Mines | Crash, *, below_cap: bool = False) -> tuple[Choice, Choice] | None:
    """The worst and the best choice in the whole game, or among those that no cap cuts."""
    if isinstance(game, Mines):
        return mines_rtp_ends(game, mines_cells(game), below_cap=below_cap)
    choices = crash_choices(game.model_copy(update={"at_cap": "cash_out"}) if below_cap else game)
    return min(choices, key=lambda c: c.rtp), max(choices, key=lambda c: c.rtp)


def top_prize(
    game: Mines | Crash, stake: Fraction | float | None, cells: list[Cell] | None = None
) -> Choice | None:
    """The largest win at this stake, by its likeliest route; None if there is no largest."""
    cap = cap_at(game, stake)
    if isinstance(game, Crash):
        return Choice("reaching the cap", cap, game.odds.reach(cap)) if cap else None
    cells = mines_cells(game) if cells is None else cells
    highest = max(cell.displayed for cell in cells)
    paid = min(highest, cap or highest)
    route = max((cell for cell in cells if cell.displayed >= paid), key=lambda cell: cell.chance)
    return Choice(_mines_choice(game, route, None).words, paid, route.chance)
