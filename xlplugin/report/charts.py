"""Where a rating chart's lines and labels go. The template draws them, at any size."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from xlplugin.ladder.ladder import Ladder
from xlplugin.ladder.tables.trend import Course
from xlplugin.report import axes, words

GRID = 1000
"""Lines are drawn on a square of so many units, stretched to fit."""
_LEADERS_MATCHES = 250
"""The leaders' chart goes back over so many of their matches, so that its lines stay apart."""
_HEADROOM, _LEAST_SPAN = 0.16, 10.0
"""Room for a label above and below the lines, as a part of their span; and that span at least."""

Spot = tuple[float, float]
"""A time and a rating. Time is in days or, in a log without dates, in matches."""


class Label(NamedTuple):
    """At a point, in percent of the chart from its left and its top."""

    text: str
    x: float = 0.0
    y: float = 0.0


class Chart(NamedTuple):
    paths: list[str]
    ratings: list[Label]
    times: list[Label]
    extremes: list[Label]


def player_chart(ladder: Ladder, course: Course) -> Chart:
    """One player's course, with its highest and lowest marked."""
    line = _timed(ladder, course)
    return _chart(ladder, [line], [line[at] for at in course.extremes])


def leaders_chart(ladder: Ladder, players: Sequence[int]) -> Chart:
    """A line for each of some players who have played, all running to the same end."""
    lines = [_timed(ladder, Course(ladder, player)) for player in players]
    times = sorted(time for line in lines for time, _ in line)[-2 * _LEADERS_MATCHES :]
    start, end = int(times[0]), times[-1]
    shown = []
    for line in lines:
        cut = bisect_left(line, start, key=itemgetter(0))
        carried = [(start, line[cut - 1][1])] if cut else []
        shown.append([*carried, *line[cut:], (end, line[-1][1])])
    return _chart(ladder, shown, [])


def _timed(ladder: Ladder, course: Course) -> list[Spot]:
    """A player's matches of one day share that day out between them, so that each one shows."""
    dates = ladder.matches.date
    today = ladder.today.toordinal() if dates and ladder.today else len(ladder.matches) - 1
    has_moved = len(course.ratings) % 2
    days = [dates[index].toordinal() for index in course.matches] if dates else course.matches
    times: list[float] = []
    for day, played in Counter(days + [today] * has_moved).items():
        for done in range(played):
            times += day + done / played, day + (done + 1) / played
    if has_moved:
        del times[-2]
    return list(zip(times, course.ratings, strict=True))


def _chart(ladder: Ladder, lines: Sequence[Sequence[Spot]], marked: Sequence[Spot]) -> Chart:
    times, ratings = zip(*(spot for line in lines for spot in line), strict=True)
    start, end = min(times), max(times)
    middle, span = (max(ratings) + min(ratings)) / 2, max(max(ratings) - min(ratings), _LEAST_SPAN)
    reach = span * (0.5 + _HEADROOM)

    def place(time: float, rating: float) -> tuple[int, int]:
        across, down = (time - start) / (end - start), (middle + reach - rating) / (2 * reach)
        return round(GRID * across), round(GRID * down)

    def label(text: str, time: float, rating: float) -> Label:
        return Label(text, *(100 * units / GRID for units in place(time, rating)))

    levels = axes.multiples(middle - reach, middle + reach, axes.round_step(2 * reach, 6))
    return Chart(
        [_path([place(*spot) for spot in line]) for line in lines],
        [label(words.whole(level), start, level) for level in levels],
        [label(text, time, middle) for time, text in _time_marks(ladder, int(start), int(end))],
        [label(words.whole(rating), time, rating) for time, rating in marked],
    )


def _time_marks(ladder: Ladder, start: int, end: int) -> list[tuple[float, str]]:
    """Each is in the middle of its day, or at the end of its match."""
    if not ladder.matches.date:
        numbers = axes.multiples(start + 1, end, axes.round_step(end - start, 3))
        return [(number, f"match {number:,}") for number in numbers]
    marks = axes.date_marks(date.fromordinal(start), date.fromordinal(end - 1))
    return [(day.toordinal() + 0.5, text) for day, text in marks.items()]


def _path(corners: Sequence[tuple[int, int]]) -> str:
    """An SVG path, in relative moves because those are short."""
    kept = [corner for corner, _ in groupby(_thinned(corners))]
    moves = (f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(kept))
    return f"m{kept[0][0]} {kept[0][1]} {' '.join(moves)}".replace(" -", "-")


def _thinned(corners: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """In one column of the grid, the first, highest, lowest and last corners draw all there is."""
    for x, column in groupby(corners, itemgetter(0)):
        ys = [y for _, y in column]
        for at in sorted({0, ys.index(min(ys)), ys.index(max(ys)), len(ys) - 1}):
            yield x, ys[at]
