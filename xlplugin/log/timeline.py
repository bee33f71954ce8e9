"""A whole column of dates: which way round they are typed, and the order they put matches in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import islice, pairwise
from operator import ge, le
from typing import NamedTuple

from xlplugin.errors import InputError
from xlplugin.log import cells
from xlplugin.log.cells import Cell
from xlplugin.log.columns import Faults, fill_down, parse_column
from xlplugin.log.dates import (
    LEAP_YEAR,
    Span,
    When,
    Yearless,
    date_if_any,
    read_date,
    read_time,
    without_time,
)

_ORDER_WORDS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_ORDER_MATTERS = re.compile(r"\W*([^\W\d]+\W+)?(\d\d? ?[-/. ] ?\d\d?(?!\d)|(\d{8}|\d{6})(?!\d))")
_SHORT_YEAR_FIRST = re.compile(r"\d\d([-/])\d\d\1\d\d(?!\d)")
_MIDNIGHT = re.compile(r"(?<![\d+-])(0?0|12)[:h]00|12 ?am", re.IGNORECASE)
_BACKDATING = timedelta(days=60)
"""Among dates without a year, a step back of up to this much is not a new year."""


class Timeline(NamedTuple):
    dates: list[datetime] | None = None
    faults: Mapping[int, str] = {}
    notes: tuple[str, ...] = ()
    certain: bool = True
    """False if only the order of the dates is sure, and not the days themselves."""
    has_years: bool = True
    ambiguity: str | None = None
    """What to tell someone whose ratings depend on the days, if those can be read two ways."""


def read_timeline(
    column: Sequence[Cell], times: Sequence[Cell] | None, given_order: str | None, epoch: datetime
) -> Timeline:
    """A date for every row. Refuses if it could be read in two ways that rate differently."""
    days = Counter(map(without_time, dict.fromkeys(column)))
    open_cells = {day: count for day, count in days.items() if _order_matters(day)}
    orders = _possible_orders(open_cells, given_order)
    readings = {order: _read(column, times, order, epoch) for order in orders}
    if "ymd" in readings and _length(readings["ymd"]) > min(map(_length, readings.values())):
        del readings["ymd"]  # Days mistaken for years spread a log over decades.
    order, *rivals = readings
    if rivals:
        order = min(readings, key=lambda order: _length(readings[order]))
    timeline = readings.pop(order)
    if open_cells:
        timeline = timeline._replace(notes=(f"Dates are {_ORDER_WORDS[order]}.", *timeline.notes))
    for rival_order, rival in readings.items():
        if rival.dates == timeline.dates:
            continue
        example = next(
            c for c in open_cells if date_if_any(c, order) != date_if_any(c, rival_order)
        )
        ambiguity = (
            f"The date {cells.quoted(example)} could be {_ORDER_WORDS[order]} or "
            f"{_ORDER_WORDS[rival_order]}, and the ratings depend on which. Set date_order to "
            f"{' or '.join(sorted([order, rival_order]))}."
        )
        if _effect(rival) != _effect(timeline):
            raise InputError(ambiguity)
        note = f"Dates are shown {_ORDER_WORDS[order]}; date_order changes that, but no rating."
        timeline = timeline._replace(
            notes=(note, *timeline.notes[1:]), certain=False, ambiguity=ambiguity
        )
    return timeline


def date_cells(columns: Sequence[Sequence[Cell]]) -> Sequence[Cell]:
    """One column of dates, from that or from columns of year, month and day."""

    def joined(*parts: Cell) -> str:
        year, month, day = map(cells.text, parts)
        return f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}"

    return columns[0] if len(columns) == 1 else list(map(joined, *columns))


def is_newest_first(dates: Sequence[datetime]) -> bool:
    return bool(dates) and dates[0] > dates[-1] and all(map(ge, dates, islice(dates, 1, None)))


def playing_order(dates: Sequence[datetime], newest_first: bool) -> Sequence[int] | None:
    """The positions by date, or None if the rows are in that order already."""
    if not newest_first and all(map(le, dates, islice(dates, 1, None))):
        return None
    return sorted(range(len(dates))[:: -1 if newest_first else 1], key=dates.__getitem__)


def _order_matters(cell: Cell) -> bool:
    if isinstance(cell, (float, int)):
        return 100_000 <= cell < 100_000_000 and _order_matters(cells.text(cell))
    if not isinstance(cell, str) or not _ORDER_MATTERS.match(cell):
        return False
    day_first = date_if_any(cell, "dmy")
    return (
        day_first != date_if_any(cell, "mdy") or day_first != date_if_any(cell, "ymd") is not None
    )


def _possible_orders(open_cells: Mapping[Cell, int], setting: str | None) -> list[str]:
    """The orders that make sense of the most cells. Each day is given with its number of times."""
    if setting or not open_cells:
        return [setting or "dmy"]
    typed = cells.text(next(iter(open_cells)))
    orders = ["dmy", "mdy"]
    if typed.isdigit() or _SHORT_YEAR_FIRST.match(typed):
        orders.append("ymd")
    misses = {
        order: sum(n for day, n in open_cells.items() if not date_if_any(day, order))
        for order in orders
    }
    best = [order for order in orders if misses[order] == min(misses.values())]
    # No country writes the month first with dots, and a date without separators starts big.
    convention = "ymd" if typed.isdigit() else "dmy" if re.search(r"\d\. ?\d+\.", typed) else None
    return [convention] if convention in best else best


def _read(
    column: Sequence[Cell], times: Sequence[Cell] | None, order: str, epoch: datetime
) -> Timeline:
    faults: Faults = {}
    whens = parse_column(column, partial(read_date, order=order, epoch=epoch), None, faults)
    kinds = {when: type(when) for when in set(whens)}
    exact = [when for when in kinds if isinstance(when, datetime)]
    yearless = Yearless in kinds.values()
    if yearless or Span in kinds.values():
        whens = _in_context(whens)
    dates = whens if len(exact) == len(kinds) else fill_down(whens)
    if not dates:
        return Timeline(None, faults)
    moments: list[datetime] = dates  # type: ignore[assignment]
    if times is not None or any(map(_has_time, exact)):
        clocks = parse_column(times or [None] * len(column), read_time, None, faults)
        moments = _with_times(moments, column, clocks)
    if not yearless:
        return Timeline(moments, faults)
    note = "Dates without a year are taken to follow on from the row above."
    return Timeline(moments, faults, (note,), certain=False, has_years=bool(exact))


def _in_context(whens: Sequence[When | None]) -> list[When | None]:
    """Dates that lack a year or a day, completed from the row above."""
    days = [when if isinstance(when, datetime) else when[0] for when in whens if when]
    steps = [(later - day).days % 366 for day, later in pairwise(days) if later != day]
    direction = -1 if 2 * sum(step > 183 for step in steps) > len(steps) else 1
    completed = list(whens)
    anchor = next((i for i, when in enumerate(whens) if isinstance(when, datetime)), 0)
    for positions, way in ((range(anchor, len(whens)), 1), (range(anchor, -1, -1), -1)):
        near: datetime | None = None
        for i in positions:
            when = completed[i]
            if isinstance(when, Span):
                when = min(max(near or when.first, when.first), when.last)
            elif isinstance(when, Yearless):
                when = _following(when.moment, near, direction * way) if near else when.moment
            completed[i], near = when, when or near
    return completed


def _following(moment: datetime, near: datetime, direction: int) -> datetime:
    """That day and month, in the first year that does not go far against the log's direction."""
    year = near.year - direction
    while True:
        day = datetime(year, moment.month, 1) + (moment - datetime(LEAP_YEAR, moment.month, 1))
        if (day - near) * direction >= -_BACKDATING:
            return day
        year += direction


def _with_times(
    days: Sequence[datetime], typed: Sequence[Cell], clocks: Sequence[timedelta | None]
) -> list[datetime]:
    """A row without a time stays just after the row above, if that is of the same day."""
    moments: list[datetime] = []
    for day, cell, clock in zip(days, typed, clocks, strict=True):
        if clock is not None:
            day = midnight(day) + clock
        elif moments and not _has_time(day) and moments[-1].date() == day.date():
            day = day if isinstance(cell, str) and _MIDNIGHT.search(cell) else moments[-1]
        moments.append(day)
    return moments


def _has_time(moment: datetime) -> bool:
    return bool(moment.hour or moment.minute or moment.second)


def midnight(moment: datetime) -> datetime:
    return datetime(moment.year, moment.month, moment.day)


def _length(timeline: Timeline) -> timedelta:
    return max(timeline.dates) - min(timeline.dates) if timeline.dates else timedelta()


def _effect(timeline: Timeline) -> tuple[list[int], set[int]]:
    """All that a reading does to the ratings: the order of the rows, and which are left out."""
    dates = timeline.dates or []
    return list(playing_order(dates, is_newest_first(dates)) or ()), set(timeline.faults)
