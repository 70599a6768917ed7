"""The search for the fewest changes of stops that reach an RTP.

After any plan, the closed form gives the RTP of every further change at once. So the search keeps
a few plans of one length, looks for a last change that lands on the target, and otherwise makes
them one longer: by the first half of a pair that should land, or else by a long step.
"""

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from gamemath import formatting
from gamemath.distribution import Floats
from gamemath.slots.windows import Ints
from gamemath.tuning.feel import feel_changes
from gamemath.tuning.judge import Judge
from gamemath.tuning.result import TOLERANCE, Locks, Progress, meets
from gamemath.tuning.strips import Plan, Strips
from gamemath.tuning.top_boards import top_win_keepers
from gamemath.tuning.trades import best_trade, trade_order

_WIDTH = 3  # plans kept at each length
_SHORTLIST = 4  # plans on the target whose true hit frequency and σ are compared
_PARTNERS = 12
_MOST_ROUNDS = 60
_PATIENCE = 8  # rounds without coming nearer
_AIM = 0.98 * TOLERANCE


class _Reached(NamedTuple):
    """A plan, with the closed-form RTP after it and after each change that may follow."""

    plan: Plan
    rtp: float
    numbers: Ints
    rtps: Floats


class Search:
    def __init__(
        self,
        strips: Strips,
        judge: Judge,
        locks: Locks,
        target: float,
        seed: int,
        progress: Progress,
    ) -> None:
        self._strips, self._judge, self._locks = strips, judge, locks
        self._target, self._progress = target, progress
        before = judge.before
        self._hits, self._sigmas = feel_changes(strips, before.hit_frequency)
        # The seed settles ties and near ties, so that another seed offers another answer.
        self._sigmas += np.random.default_rng(seed).normal(0, 1e-4, len(self._sigmas))
        self._hit_error = 0.0  # the true hit frequency less the estimate, when last compared
        if locks.top_win:
            for free in {strip.free for strip in strips.strips}:
                strips.allowed &= top_win_keepers(strips, free)
        # Caps and tumbles part the real RTP from the closed form. A line through the last
        # full analysis links the two.
        self._start = strips.rtp_after(())
        self._anchor = self._start, before.rtp
        self._slope = before.rtp / self._start if before.rtp and self._start else 1 / before.cost
        self._tried: set[Plan] = set()
        self._missed: dict[Plan, float] = {}  # on the target in closed form, but not in truth
        self._raisers: set[int] = set()
        self._near: dict[Plan, float] = {}  # the best try of each round, with its closed-form RTP

    def run(self) -> Plan:
        """A plan that meets the target and the locks, or else the nearest within the locks."""
        plans: dict[Plan, float] = {(): self._start}
        best, stalled = math.inf, 0
        for _ in range(_MOST_ROUNDS):
            reached, restart = [], dict[Plan, float]()
            for plan, rtp in plans.items():
                if len((state := self._reach(plan, rtp)).numbers):
                    reached.append(state)
                    found, restart = self._finish(state)
                    if found:
                        return found
                    if restart:
                        break
            if not reached:
                break
            distance = min(self._remember(state) for state in reached)
            best, stalled = min(best, distance), 0 if distance < best * 0.999 else stalled + 1
            if stalled >= _PATIENCE:
                break
            plans = restart or self._longer(reached)
        return self._nearest()

    @property
    def _goal(self) -> float:
        """The closed-form RTP at which the real one should be on the target."""
        return self._anchor[0] + (self._target - self._anchor[1]) / self._slope

    def _reach(self, plan: Plan, rtp: float) -> _Reached:
        self._progress(f"Trying {formatting.counted(len(plan) + 1, 'change')}")
        rtps = self._strips.rtps_after(plan)
        numbers = np.flatnonzero(self._strips.open_after(plan) & np.isfinite(rtps))
        return _Reached(plan, rtp, numbers, rtps[numbers])

    def _feel(self, plan: Plan, *more: Ints) -> tuple[Floats, Floats]:
        """Estimates for `plan` and further changes: how far the feel moves, and how far the hit
        frequency is outside its range."""
        hit, sigma = (
            sum((shifts[numbers] for numbers in more), shifts[list(plan)].sum())
            for shifts in (self._hits, self._sigmas)
        )
        before = self._judge.before.hit_frequency
        moved = np.abs(hit) / max(before, 1e-9) + np.abs(sigma)
        low, high = self._locks.hit_frequency or (-math.inf, math.inf)
        # Aim inside the ends, since the estimate is rough.
        margin = min((high - low) / 4, 0.001)
        hit = before + hit + self._hit_error
        return moved, np.maximum(0, np.maximum(low + margin - hit, hit - high + margin))

    def _landing(self, state: _Reached) -> dict[Plan, float]:
        """The plans one change longer that should be on the target, the most promising first."""
        lands = np.abs(state.rtps - self._goal) * self._slope <= _AIM
        lands &= self._strips.allowed[state.numbers]
        numbers, rtps = state.numbers[lands], state.rtps[lands]
        moved, outside = self._feel(state.plan, numbers)
        best = np.lexsort((moved, outside))[: _SHORTLIST + len(self._tried)]
        plans = {(*state.plan, int(numbers[i])): rtps[i] for i in best if outside[i] < 0.01}
        return {plan: rtp for plan, rtp in plans.items() if plan not in self._tried}

    def _finish(self, state: _Reached) -> tuple[Plan, dict[Plan, float]]:
        """A confirmed plan; or else, if this state's plan won't do, one to go on from."""
        missed: list[Plan] = []
        for _ in range(4):
            landing = self._landing(state)
            for plan in self._shortlist(list(landing)):
                self._progress(f"Confirming {formatting.counted(len(plan), 'change')}")
                if (sound := self._sound_part(plan)) != plan:
                    if len(sound) < len(plan) - 1:
                        return (), {sound: self._strips.rtp_after(sound)}
                    continue
                analysis = self._judge.analysis(plan)
                if meets(analysis, self._target):
                    return plan, {}
                if state.plan not in self._missed:
                    self._calibrate(landing[plan], analysis.rtp)
                self._near[plan] = self._missed[plan] = landing[plan]
                missed.append(plan)
                break
        if not missed:
            return (), {}

        def error(plan: Plan) -> float:
            return abs(self._judge.analysis(plan).rtp - self._target)

        # A small change from a known RTP is foreseen better than a large one, but it costs a stop.
        plan = min(missed, key=error)
        if state.plan in self._missed and error(plan) > error(state.plan) / 2:
            plan = state.plan
        self._anchor = self._missed[plan], self._judge.analysis(plan).rtp
        return (), {plan: self._missed[plan]}

    def _shortlist(self, plans: list[Plan]) -> list[Plan]:
        """Those of the first few with hit frequency in range, by how little they move the feel."""
        before, moves = self._judge.before, {}
        # Where the closed form is not the real RTP, few of them are truly on the target.
        trusted = before.method["rtp"] == "exact" and not before.rtp_by_source.get("cap", 0) < -_AIM
        for plan in plans[: _SHORTLIST if trusted else 1]:
            self._progress(f"Comparing ways to make {formatting.counted(len(plan), 'change')}")
            self._tried.add(plan)
            hit, sigma = self._true_feel(plan)
            if self._locks.allows_hit(hit):
                moves[plan] = abs(hit / max(before.hit_frequency, 1e-9) - 1) + abs(sigma - 1)
        return sorted(moves, key=moves.__getitem__)

    def _sound_part(self, plan: Plan) -> Plan:
        """`plan` up to a change that alters the top win, which is then ruled out."""
        if not self._locks.top_win or not self._judge.top_change(plan):
            return plan
        sound = len(plan) - 1
        if self._judge.top_change(plan[:sound]):
            lengths = range(1, sound + 1)
            sound = bisect_left(lengths, True, key=lambda n: bool(self._judge.top_change(plan[:n])))
        strips, culprit = self._strips, plan[sound]
        strips.allowed[culprit] = False
        if self._judge.top_change(plan[: sound + 1]) < 0:
            strips.allowed[strips.same_stop(culprit)] = False
        else:
            # A symbol that has twice raised the top win on one strip would most likely again.
            alike = strips.same_symbol(culprit)
            strips.allowed[alike] &= alike.start not in self._raisers
            self._raisers.add(alike.start)
        return plan[:sound]

    def _calibrate(self, closed: float, real: float) -> None:
        moved = closed - self._start
        if abs(moved) > 0.005 and (slope := (real - self._judge.before.rtp) / moved) > 0:
            self._slope = slope
        self._anchor = closed, real

    def _remember(self, state: _Reached) -> float:
        """Keep the nearest try after `state`, and give how far off it is."""
        off = np.abs(state.rtps - self._goal)
        outside = self._feel(state.plan, state.numbers)[1]
        best = np.lexsort((off, outside))[0]
        self._near[(*state.plan, int(state.numbers[best]))] = float(state.rtps[best])
        return float(off[best] + 10 * outside[best])

    def _longer(self, reached: list[_Reached]) -> dict[Plan, float]:
        choices = sorted(choice for state in reached for choice in self._choices(state))
        chosen: dict[float, tuple[Plan, float]] = {}
        # Pairs may be wrongly foreseen, but a long step is a long step: fewer are needed.
        width = (_WIDTH, 2, 2, 1)[choices[0][0][0]]
        for _, plan, rtp in choices:
            # Changes alike but for their place lead to the same RTPs: one of them will do.
            if len(chosen) < width:
                chosen.setdefault(round(rtp, 7), (plan, rtp))
        plans = dict(chosen.values())
        if len(plan := next(iter(plans))) > 2 or self._locks.hit_frequency:
            # Errors in a long plan are dear to find at its end.
            if (sound := self._sound_part(plan)) != plan:
                return {sound: self._strips.rtp_after(sound)}
            if self._locks.hit_frequency:
                self._true_feel(plan)
        return plans

    def _true_feel(self, plan: Plan) -> tuple[float, float]:
        hit, sigma = self._judge.feel(plan)
        self._hit_error = hit - self._judge.before.hit_frequency - self._hits[list(plan)].sum()
        return hit, sigma

    def _choices(self, state: _Reached) -> list[tuple[tuple[int, float], Plan, float]]:
        """Longer plans, each with a rank (lower is better) and its closed-form RTP."""
        steps, gap = state.rtps - state.rtp, self._goal - state.rtp
        order = np.argsort(steps, kind="stable")
        ordered, rest, aim = steps[order], gap - steps, _AIM / self._slope

        def ranked(tier: int, scores: Floats) -> list[tuple[tuple[int, float], Plan, float]]:
            best = np.argsort(scores, kind="stable")[:40]
            return [
                ((tier, scores[i]), (*state.plan, int(state.numbers[i])), state.rtps[i])
                for i in best[np.isfinite(scores[best])]
            ]

        # Changes of different symbols hardly interact, so a pair's steps nearly add up.
        first, last = np.searchsorted(ordered, [rest - aim, rest + aim])
        picks = first + (last - first) * np.arange(_PARTNERS)[:, None] // _PARTNERS
        partners = state.numbers[order.take(picks, mode="clip")]
        moved, outside = self._feel(state.plan, state.numbers, partners)
        leads = np.abs(steps) >= np.abs(rest) - aim  # or each pair would be tried both ways round
        paired = np.where(leads & (last > first) & (outside == 0), moved, np.inf).min(axis=0)

        moved, outside = self._feel(state.plan, state.numbers)
        first, last = np.searchsorted(
            np.unique(ordered.round(7)), [rest - 30 * aim, rest + 30 * aim]
        )
        crowded = np.where((last > first) & (outside == 0), first - last + moved, np.inf)

        longest = max(float((steps * np.sign(gap)).max()), aim)
        distance = np.abs(rest) / longest
        if outside.min() > 0:
            # The hit frequency has a way to go too, and moving it is then no fault.
            distance += outside / max(self._feel(state.plan)[1] - outside.min(), 1e-5)
            return ranked(3, distance)
        distance += outside / max(np.abs(self._hits[state.numbers]).max(), 1e-9)
        if gap < -5 * longest and (traded := self._trade(state, -gap, longest)):
            return [((3, abs(gap)), *traded)]
        if abs(gap) > 14 * longest:
            return [((3, abs(gap)), *self._stride(state, distance, abs(gap) / 2))]
        if abs(gap) > 5 * longest:
            return ranked(3, distance + moved)
        # Any step that leaves as few changes to make will do, so the gentlest of those is tried.
        left = max(math.ceil(distance.min() + 0.2), 2)
        gentle = np.where(distance <= 0.75 * left, moved, np.inf)
        far = [((2, -1.0), *choice[1:]) for choice in ranked(2, gentle)[:1]]
        return [*ranked(0, paired), *ranked(1, crowded), *far, *ranked(2, distance + moved)]

    def _trade(self, state: _Reached, fall: float, longest: float) -> tuple[Plan, float] | None:
        """Most of the way by a trade, if that takes fewer changes than the longest steps."""
        trade = best_trade(self._strips, state.plan, fall)
        if trade is None or trade.fall < 2 * trade.size * longest:
            return None
        harshness = self._feel((), np.arange(len(self._hits)))[0]
        changes = trade_order(self._strips, state.plan, trade, harshness)

        def rtp_after(count: int) -> float:
            return self._strips.rtp_after(state.plan + changes[:count])

        short = bisect_left(range(len(changes) + 1), fall, key=lambda n: state.rtp - rtp_after(n))
        plan = self._sound_part(state.plan + changes[: max(0, short - 1)])
        rtp = self._strips.rtp_after(plan)
        return (plan, rtp) if rtp < state.rtp - longest else None

    def _stride(self, state: _Reached, distance: Floats, length: float) -> tuple[Plan, float]:
        """Many of the longest steps at once, for long strips, where each moves the RTP little."""
        plan, covered, still = state.plan, 0.0, self._strips.open_after(state.plan)
        for i in np.argsort(distance, kind="stable")[:5_000]:
            number = int(state.numbers[i])
            if covered >= length or len(plan) >= 2 * len(state.plan) + 16:
                break
            if still[number]:
                plan, covered = (*plan, number), covered + abs(state.rtps[i] - state.rtp)
                still = self._strips.open_after(plan)
        plan = self._sound_part(plan)
        return plan, self._strips.rtp_after(plan)

    def _nearest(self) -> Plan:
        tries = sorted(self._near, key=lambda plan: (abs(self._near[plan] - self._goal), len(plan)))
        tries.sort(key=lambda plan: bool(self._feel(plan)[1] > 0.002))
        kept: list[Plan] = [()]
        for plan in tries[:8]:
            self._progress("Confirming the nearest RTP found")
            sound = self._sound_part(plan)
            if self._locks.allows_hit(self._judge.feel(sound)[0]):
                kept.append(sound)
                if sound == plan:
                    break

        def fault(plan: Plan) -> tuple[bool, float]:
            found = self._judge.analysis(plan)
            return not self._locks.allows_hit(found.hit_frequency), abs(found.rtp - self._target)

        return min(kept, key=fault)
