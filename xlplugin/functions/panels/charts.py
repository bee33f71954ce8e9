"""Ratings over dates, scaled for a chart with fixed axes.

Left to itself, a chart starts its axis at zero, which flattens ratings, and an axis cannot follow
a formula. So x runs from 0 to 1, y counts grid lines, and the labels are cells.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import partial
from itertools import count

from xlplugin.functions.panels.layout import BANDS, LINES, POINTS
from xlplugin.ladder.ladder import Ladder
from xlplugin.ladder.tables.shape import Kind, Line, Table, fields
from xlplugin.ladder.tables.standings import leaders, opening_rating
from xlplugin.ladder.tables.trend import Course

_OUT_OF_SIGHT = -1.0
_Point = Sequence[float]
"""A day's number, or in a log without dates a match's, and a rating for each line."""


def leaders_chart(ladder: Ladder) -> tuple[Table, Table]:
    """At evenly spaced moments. Before their first match, a player is at their opening rating."""
    players = [player for player in leaders(ladder, LINES) if ladder.careers[player].matches]
    if not players:
        return _scaled(ladder, [], LINES, [])
    first, last = (_moment(ladder, ladder.period.positions[end]) for end in (0, -1))

    def point(moment: float) -> Iterator[float]:
        yield moment
        end = bisect_right(range(len(ladder.matches)), moment, key=partial(_moment, ladder))
        for player in players:
            played = ladder.careers[player].matches
            before = bisect_left(played, end)
            yield ladder.rating_around(player, played[max(before - 1, 0)])[before > 0]

    first = math.ceil(first) - 1
    moments = [last - (last - first) * n / (POINTS - 1) for n in range(POINTS)][::-1]
    return _scaled(ladder, players, LINES, [[*point(moment)] for moment in moments])


def career_chart(ladder: Ladder, player: int | None) -> tuple[Table, Table]:
    """After each of their matches or, of many, the highest and lowest of each stretch."""
    played = ladder.careers[player].matches if player is not None else []
    if player is None or not played:
        return _scaled(ladder, [], 1, [])
    ratings = Course(ladder, player).ratings[1::2]
    kept = set(range(len(played)))
    if len(played) >= POINTS:
        size = math.ceil(len(played) / (POINTS // 2 - 1))
        stretches = [range(at, min(at + size, len(played))) for at in range(0, len(played), size)]
        kept = {pick(own, key=ratings.__getitem__) for own in stretches for pick in (min, max)}
    points = [(_moment(ladder, played[at]), ratings[at]) for at in sorted({*kept, len(played) - 1})]
    opening = math.ceil(_moment(ladder, played[0])) - 1, opening_rating(ladder, player)
    return _scaled(ladder, [player], 1, [opening, *points])


def _moment(ladder: Ladder, index: int) -> float:
    """A day's matches are spread over the day, which ends at its number."""
    if not (dates := ladder.matches.date):
        return index + 1
    day = dates[index].toordinal()
    first, end = (bisect_left(dates, datetime.fromordinal(each)) for each in (day, day + 1))
    return day - (end - 1 - index) / (end - first)


def _scaled(
    ladder: Ladder, players: Sequence[int], lines: int, points: Sequence[_Point]
) -> tuple[Table, Table]:
    """The points of so many lines; and the labels, from the top grid line down and then along."""
    names = [*(ladder.log.roster.names[player] for player in players), *[""] * lines][:lines]
    columns, spare = fields(Kind.AMOUNT, "x", *names), [_OUT_OF_SIGHT] * (lines - len(players))
    if not points:
        return Table(columns, [[0.0, *spare]] * POINTS), Table(columns[:1], [])
    first, last = points[0][0], points[-1][0]
    low, high = (pick(rating for point in points for rating in point[1:]) for pick in (min, max))
    steps = (size * 10**power for power in count(1) for size in (0.5, 1, 2, 2.5, 4))
    step = next(step for step in steps if (low // step + BANDS) * step >= high)
    bottom = math.floor(low / step) * step
    rows: list[Line] = [
        [(x - first) / (last - first), *((rating - bottom) / step for rating in ratings), *spare]
        for x, *ratings in points
    ]
    rows += rows[-1:] * (POINTS - len(rows))  # A blank would be drawn as zero.
    labels: list[Line] = [[bottom + band * step] for band in range(BANDS, -1, -1)]
    for moment in (round(first) + 1, math.ceil((first + last) / 2), math.ceil(last)):
        labels.append(
            [day_in_words(date.fromordinal(moment)) if ladder.matches.date else f"Match {moment:,}"]
        )
    return Table(columns, rows), Table(columns[:1], labels)


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
