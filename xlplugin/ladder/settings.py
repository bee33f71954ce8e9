"""The rules of one ladder. Each setting is declared once, with its reader and its line of help."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, NamedTuple

from xlplugin.core import elo, glicko2, margins
from xlplugin.errors import InputError
from xlplugin.ladder.systems import SYSTEMS
from xlplugin.ladder.systems.base import System
from xlplugin.ladder.systems.elo import CHESS
from xlplugin.log import cells
from xlplugin.log.cells import Cell, Grid, need_amount, need_flag, need_positive, need_rating
from xlplugin.log.dates import ORDERS, need_day
from xlplugin.log.layout import Reading
from xlplugin.log.roles import ROLES
from xlplugin.log.slips import ANY_SCORE
from xlplugin.log.spelling import did_you_mean

FORMAT = 2
"""The version of the ladder workbook that this release writes, and the newest that it reads."""
DEFAULT_SYSTEM = next(iter(SYSTEMS))
MARGINS = ("none", *margins.MULTIPLIERS, "share")
MOST_POINTS = 500
"""The longest game for which chances and likely scores are worked out."""


class Option(NamedTuple):
    """How a setting is read, explained and offered."""

    read: Callable[[Cell], Any]
    help: str
    choices: tuple[str, ...] = ()


def _squeezed(name: Cell) -> str:
    return "".join(filter(str.isalnum, cells.key(name)))


def _setting(default: Any, read: Callable[[Cell], Any], help: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(read, help, **more)})


def _choice(choices: tuple[str, ...], default: str | None, help: str) -> Any:
    def read(cell: Cell) -> str:
        if _squeezed(cell) not in choices:
            raise InputError(f"{cells.quoted(cell)} is not one of {', '.join(choices)}")
        return _squeezed(cell)

    return _setting(default, read, help, choices=choices)


def _need_k(cell: Cell) -> float | str:
    return CHESS if cells.key(cell) == CHESS else need_positive(cell)


def need_share(cell: Cell) -> float:
    value = cells.need_number(cell)
    if not 0 <= value <= 1:
        raise InputError(f"{cells.quoted(cell)} must be from 0 to 1")
    return value


def need_points(cell: Cell) -> int:
    value = need_positive(cell)
    if value > MOST_POINTS or not value.is_integer():
        raise InputError(f"{cells.quoted(cell)} must be a whole number from 1 to {MOST_POINTS}")
    return int(value)


def _need_league_points(cell: Cell) -> tuple[float, ...]:
    typed = cells.text(cell)
    for mark in (";", "/", ", ", ",", " ", "-"):
        points = [cells.number(part) for part in typed.split(mark)] if isinstance(cell, str) else []
        win, draw, loss = points if len(points) == 3 else [None] * 3
        if win is not None and draw is not None and loss is not None and win >= draw >= loss < win:
            return win, draw, loss
    raise InputError(
        f"{cells.quoted(cell)} is not three numbers, for a win, a draw and a loss; type it like "
        "3,1,0"
    )


def _need_days(cell: Cell) -> float | None:
    return None if cells.key(cell) == "none" else need_amount(cell)


def _need_target(cell: Cell) -> int:
    return ANY_SCORE if cells.key(cell) == "any" else need_points(cell)


def _need_format(cell: Cell) -> float:
    if need_positive(cell) > FORMAT:
        raise InputError("a newer xlplugin made this workbook, so upgrade xlplugin")
    return need_positive(cell)


@dataclass(frozen=True)
class Settings:
    """Every rule, with defaults filled in. Make one with `read_settings`."""

    system: str = _choice(
        tuple(SYSTEMS),
        DEFAULT_SYSTEM,
        "elo (the default) rates wins; bayes is the most accurate; foosball rates the share of the "
        "points; glicko2 is Elo with a deviation.",
    )
    start: float = _setting(
        elo.START,
        need_rating,
        "A new player's rating; with bayes, the average. Default 1500; foosball 1000.",
    )
    k: float | str = _setting(
        elo.K,
        _need_k,
        "How fast ratings move. Default 32; foosball 10. With elo, chess means 40, then 20 after "
        "30 games, and 10 from 2400.",
    )
    floor: float | None = _setting(None, need_rating, "No rating falls below this. Default none.")
    divisor: float = _setting(
        elo.DIVISOR,
        need_positive,
        "The lead that makes a side the ten-to-one favourite. Default 400; foosball 500.",
    )
    provisional_games: float = _setting(
        0.0, need_amount, "How many games a player counts as new. Default 0; foosball 5."
    )
    provisional_k: float | None = _setting(
        None, need_positive, "A new player's k. Default twice k."
    )
    bonus: float = _setting(
        0.0, cells.need_number, "Points to every player for every match. Default 0.5."
    )
    advantage: float = _setting(
        0.0,
        cells.need_number,
        "Rating points that side A (home, white) is worth, unless the row is Neutral. Default 0.",
    )
    margin: str = _choice(
        MARGINS,
        "none",
        "Whether big wins count for more: none (the default), the football, nfl or nba formula, "
        "or share of the points.",
    )
    protect_winner: bool = _setting(
        False,
        need_flag,
        "With bayes or by share, a narrow win can cost rating; yes forbids that. Default no.",
        choices=("no", "yes"),
    )
    seasons: str | None = _choice(
        ("year", "quarter", "month"),
        None,
        "Cuts seasons from the dates, where there is no Season column: year, quarter or month.",
    )
    season_regression: float = _setting(
        0.0,
        need_share,
        "The part of the way to season_mean that a player moves as their new season starts, 0 to "
        "1. Default 0.",
    )
    season_mean: float = _setting(
        elo.START, need_rating, "The rating that seasons pull toward. Default start."
    )
    only: str | None = _setting(
        None,
        cells.text,
        "Rate only some rows: singles, doubles, or like Game=pool. Put commas between values, and "
        "semicolons between tests.",
    )
    since: datetime | None = _setting(
        None, need_day, "Count records from this day on, and show each rating's change since."
    )
    season: Cell = _setting(
        None, lambda cell: cell, "The same for one season: its name, like 2026-Q1, or latest."
    )
    points: tuple[float, ...] = _setting(
        (1.0, 0.5, 0.0),
        _need_league_points,
        "A table's points for a win, a draw and a loss, like 3,1,0. Default 1,0.5,0.",
    )
    min_games: float = _setting(
        0.0, need_amount, "Players with fewer games are listed without a rank. Default 0."
    )
    inactive_days: float | None = _setting(
        None, _need_days, "Players away for longer are listed without a rank. Default none."
    )
    decay: float = _setting(
        0.0, need_amount, "Points lost per 30 days away beyond inactive_days. Default 0."
    )
    as_of: datetime | None = _setting(
        None, need_day, "Show the ladder as it stood on this day. Default the last match's date."
    )
    alpha: float = _setting(
        1.0,
        need_positive,
        "Scales the rating gap in predictions; below 1, underdogs get better chances. Default 1.",
    )
    winning_score: int | None = _setting(
        None,
        _need_target,
        "The points that win a game, or any. Default the usual winner's score in the log, or 10.",
    )
    deviation: float = _setting(
        glicko2.DEVIATION, need_positive, "A new player's deviation. Default 350."
    )
    volatility: float = _setting(
        glicko2.VOLATILITY, need_positive, "A new player's volatility. Default 0.06."
    )
    tau: float = _setting(
        glicko2.TAU, need_positive, "How fast volatility may change. Default 0.5."
    )
    period_days: float = _setting(
        7.0, need_positive, "Days away that add one period's doubt to a rating. Default 7."
    )
    date_order: str | None = _choice(
        ORDERS,
        None,
        "How to read dates typed as text, like 02/03/26: dmy, mdy or ymd. Default from the log.",
    )
    team_separator: str | None = _setting(
        None,
        cells.text,
        "The mark between names in one cell, such as &, or none. Default from the log.",
    )
    both_sides: bool | None = _setting(
        None,
        need_flag,
        "Yes if each match is listed twice, once from each side. Default from the log.",
        choices=("no", "yes"),
    )
    newest_first: bool | None = _setting(
        None,
        need_flag,
        "Yes if the matches of one day are typed from the bottom up. Default from the log.",
        choices=("no", "yes"),
    )
    format: float | None = _setting(None, _need_format, "The version of the workbook's layout.")
    columns: Mapping[str, str] = field(default_factory=dict)
    """The `column_` settings, by role."""

    @property
    def by_share(self) -> bool:
        """Whether the expected score is a share of the points and not a chance of winning."""
        return self.margin == "share"

    @property
    def needs_points(self) -> bool:
        return self.margin != "none"

    @property
    def needs_dates(self) -> bool:
        return bool(self.as_of or self.since or self.seasons) or self.inactive_days is not None

    @property
    def has_period(self) -> bool:
        return self.since is not None or self.season is not None

    @property
    def system_type(self) -> type[System]:
        return SYSTEMS[self.system]

    def under(self, system: str) -> "Settings":
        """With another system, and its defaults for all that bears on how a match is rated."""
        usual = read_settings({"system": system})
        own = {name for each in SYSTEMS.values() for name in (*each.own_settings, *each.own_values)}
        return replace(self, **{name: getattr(usual, name) for name in (*own, "system", "alpha")})

    def without_period(self) -> "Settings":
        return replace(self, since=None, season=None, as_of=None)

    def worth(self, result: float) -> float:
        """A result's points in a table."""
        return self.points[(result <= 0.5) + (result < 0.5)]

    @property
    def reading(self) -> Reading:
        return Reading(
            self.columns, self.date_order, self.team_separator, self.winning_score, self.both_sides,
            is_ladder=bool(self.format), newest_first=self.newest_first,
            dates_every_row=(self.format or 0) >= 2,
        )  # fmt: skip


SYSTEM_NAMES = tuple(SYSTEMS)
OPTIONS: dict[str, Option] = {f.name: f.metadata["option"] for f in fields(Settings) if f.metadata}
_NAMES = {_squeezed(name): name for name in [*OPTIONS, *(f"column_{role}" for role in ROLES)]}


def systems_taking(name: str, value: object = None) -> list[str]:
    """The systems that can honour a setting, with this value if one is given."""
    by_value = [n for n, system in SYSTEMS.items() if value in system.own_values.get(name, ())]
    return by_value or [n for n, s in SYSTEMS.items() if name in s.own_settings] or list(SYSTEMS)


def setting_help(name: str) -> str:
    systems = systems_taking(name)
    only = f"Only for {' and '.join(systems)}. " if len(systems) < len(SYSTEMS) else ""
    return only + (OPTIONS[name].help if name in OPTIONS else "A column of Matches.")


def setting_name(cell: Cell) -> str | None:
    """The setting that a cell names, whatever its letter case, spaces and underscores."""
    return _NAMES.get(_squeezed(cell))


def named_values(rows: Grid) -> dict[str, Cell]:
    """The values in rows of name and value, without a header row or blank values."""
    values: dict[str, Cell] = {}
    for row in rows:
        typed, value = cells.cell_at(row, 0), cells.cell_at(row, 1)
        if cells.is_blank(value) or cells.key(value) == "value":
            if len(row) == 1 and not cells.is_blank(typed):
                raise InputError("Settings need two columns, name and value.")
            continue
        name = setting_name(typed)
        if name is None:
            raise InputError(
                f"There is no setting {cells.quoted(typed)}.{did_you_mean(typed, _NAMES.values())}"
            )
        if values.setdefault(name, value) != value:
            raise InputError(f"The setting {name} is given twice. Remove one.")
    return values


def read_settings(given: Mapping[str, Cell], epoch: datetime = cells.EPOCH) -> Settings:
    """Check settings as typed, and fill in the defaults of their system.

    >>> read_settings({"System": "Foosball", "Min games": "3"}).start
    1000.0
    """
    values: dict[str, Any] = {}
    columns = {}
    for name, cell in named_values(list(given.items())).items():
        if name not in OPTIONS:
            columns[name.removeprefix("column_")] = cells.text(cell)
            continue
        try:
            values[name] = OPTIONS[name].read(cell)
        except InputError as error:
            raise InputError(f"Setting {name}: {error}.") from None
        if OPTIONS[name].read is need_day:
            values[name] = need_day(cell, epoch)
    _check_honoured(values)
    system = SYSTEMS[values.get("system", DEFAULT_SYSTEM)]
    values = {**system.defaults, **values, **system.fixed}
    values.setdefault("season_mean", values.get("start", elo.START))
    settings = Settings(**values, columns=columns)
    if settings.floor is not None and settings.floor > settings.start:
        raise InputError(f"The floor is above the start, {settings.start:g}. Change one of them.")
    return settings


def _check_honoured(values: Mapping[str, Any]) -> None:
    system = values.get("system", DEFAULT_SYSTEM)
    for name, value in values.items():
        if value and system not in systems_taking(name, value):
            unusable = f"{name}={value}" if system in systems_taking(name) else name
            raise InputError(
                f"The {system} system cannot use {unusable}. Clear that setting, or change system."
            )
    if "since" in values and "season" in values:
        raise InputError("The settings since and season each choose a period. Clear one.")
    if values.get("since", datetime.min) > values.get("as_of", datetime.max):
        raise InputError("The setting since is later than as_of. Change one.")
    if values.get("decay") and values.get("inactive_days") is None:
        raise InputError("The setting decay needs inactive_days, which says when it starts.")
