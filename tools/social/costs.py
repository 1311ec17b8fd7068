"""Learns what social plans cost from the energy logged after them. Pure, apart from `recall`."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import mean

from tools.context import Context
from tools.energy import level
from tools.social import plans
from tools.social.plans import Plan
from tools.when.wallclock import monday_of
from tools.words import gist

# A season, and as far back as a calendar's copy goes.
LOOK_BACK = timedelta(weeks=16)
# The cost of an evening shows that night or the next day.
FELT_FOR = timedelta(hours=24)
# Fewer reports away from any plan don't show what is usual, so the scale's middle stands in.
ENOUGH_FOR_USUAL, MIDDLE = 3, 3.0
# A plan with the same people or in the same words says twice as much as another of its kind.
LIKE_WEIGHT = 2
# A week with this many plans is full.
FULL_WEEK = 3

Reports = list[tuple[datetime, int]]


@dataclass(frozen=True)
class Cost:
    # Steps of energy on the scale of 1 to 5. Below zero, the plan gives energy.
    steps: float
    # How many past plans it rests on.
    learned_from: int


@dataclass(frozen=True)
class FullWeeks:
    weeks: int
    energy: float
    # None if nothing was logged at other times.
    otherwise: float | None


@dataclass(frozen=True)
class Past:
    # Each plan with the Monday of its week.
    plans: list[tuple[date, Plan]]
    reports: Reports

    def cost(self, plan: Plan) -> Cost:
        usual = self._usual()
        total, weight, seen = plan.kind.cost, 1, 0
        for _, other in self.plans:
            if other.kind == plan.kind and (after := self._after(other)):
                shared = gist(other.event.title) & gist(plan.event.title)
                counts = LIKE_WEIGHT if len(shared) > 1 else 1
                total, weight, seen = (
                    total + counts * (usual - mean(after)),
                    weight + counts,
                    seen + 1,
                )
        return Cost(round(total / weight, 1), seen)

    def full_weeks(self, before: date) -> FullWeeks | None:
        """Energy from the first plan of each earlier full week to two days after its last."""
        weeks = defaultdict(list)
        for monday, plan in self.plans:
            weeks[monday].append(plan.over_at)
        spans = [
            (min(ends), max(ends) + 2 * FELT_FOR)
            for monday, ends in weeks.items()
            if len(ends) >= FULL_WEEK and monday < before
        ]
        inside = [[n for at, n in self.reports if first <= at <= last] for first, last in spans]
        means = [mean(levels) for levels in inside if levels]
        rest = [n for at, n in self.reports if not any(a <= at <= b for a, b in spans)]
        return FullWeeks(len(means), mean(means), mean(rest) if rest else None) if means else None

    def _after(self, plan: Plan) -> list[int]:
        return [n for at, n in self.reports if plan.over_at <= at <= plan.over_at + FELT_FOR]

    def _usual(self) -> float:
        ends = [plan.over_at for _, plan in self.plans]
        calm = [n for at, n in self.reports if not any(e <= at <= e + FELT_FOR for e in ends)]
        return mean(calm) if len(calm) >= ENOUGH_FOR_USUAL else MIDDLE


def recall(ctx: Context) -> Past:
    since = ctx.now - LOOK_BACK
    reports = [(each.at, each.level) for each in level.since(ctx, since) if each.level]
    over = plans.between(ctx, since, ctx.now) if reports else []
    return Past([(monday_of(plan.event.day(ctx)), plan) for plan in over], reports)
