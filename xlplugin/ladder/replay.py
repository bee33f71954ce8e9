"""Playing a log through. The log is the only state: every rating is replayed from it."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from xlplugin.errors import InputError
from xlplugin.ladder.log.reader import Log
from xlplugin.ladder.log.timeline import midnight
from xlplugin.ladder.matches import Match, Matches
from xlplugin.ladder.roster import Roster
from xlplugin.ladder.rules import rules_in_play
from xlplugin.ladder.settings import Settings
from xlplugin.ladder.systems import BY_NAME, Elo, System
from xlplugin.ladder.systems.base import Step

_FIGURES = 5


@dataclass
class Steps:
    """Every match's `Step`. Flat numbers, because a million small objects are slow to make."""

    figures: list[float] = field(default_factory=list)
    teams: dict[int, tuple[list[float], list[float]]] = field(default_factory=dict)
    """`before` and `changes` where there were more than two players."""

    def __getitem__(self, index: int) -> Step:
        ra, rb, expected, change_a, change_b = self.figures[
            _FIGURES * index : _FIGURES * (index + 1)
        ]
        before, changes = self.teams.get(index) or ([ra, rb], [change_a, change_b])
        return Step(ra, rb, expected, change_a, change_b, before, changes)

    def column(self, name: str) -> list[float]:
        """One of a step's first five fields, for every match."""
        return self.figures[Step._fields.index(name) :: _FIGURES]


class Career(NamedTuple):
    """One player's matches, as positions in the order of play, and their result in each."""

    matches: list[int]
    results: list[float]


@dataclass(frozen=True)
class Ladder:
    """A log that has been rated. Every table is made from one of these."""

    settings: Settings
    roster: Roster = field(repr=False)
    log: Log = field(repr=False)
    matches: Matches = field(repr=False)
    """The log's matches up to `today`."""
    today: datetime | None
    system: System = field(repr=False)
    kept_steps: Steps | None = field(repr=False)

    @property
    def ratings(self) -> dict[str, float]:
        """Each player's rating, by name, the highest first."""
        return {self.roster.names[p]: self.system.ratings[p] for p in self.players}

    @cached_property
    def players(self) -> list[int]:
        """Those who have played or are in the players table, the highest rated first."""
        present = list(range(len(self.roster.names)))
        if self.log.rows or self.matches is not self.log.matches:  # Some may not have played.
            present = [p for p in present if p in self.roster.listed or self.careers[p].matches]
        names, ratings = self.roster.names, self.system.ratings
        return sorted(present, key=lambda player: (-ratings[player], names[player].casefold()))

    @cached_property
    def steps(self) -> Steps:
        if self.kept_steps is not None:
            return self.kept_steps
        return replay(self.log, self.settings, self.roster).steps

    @cached_property
    def careers(self) -> list[Career]:
        """By player number."""
        played: list[list[int]] = [[] for _ in self.roster.names]
        results: list[list[float]] = [[] for _ in self.roster.names]
        matches = self.matches
        for index, side_a, side_b, score in zip(
            range(len(matches)), matches.side_a, matches.side_b, matches.score, strict=True
        ):
            for player in side_a:
                played[player].append(index)
                results[player].append(score.result)
            for player in side_b:
                played[player].append(index)
                results[player].append(
                    matches[index].result(player) if score.places else 1.0 - score.result
                )
        return list(map(Career, played, results))

    def rating_around(self, player: int, index: int) -> tuple[float, float]:
        """A player's rating before and after one of their matches."""
        seat = (self.matches.side_a[index] + self.matches.side_b[index]).index(player)
        step = self.steps[index]
        return step.before[seat], step.before[seat] + step.changes[seat]


def replay(log: Log, settings: Settings, roster: Roster, history: bool = True) -> Ladder:
    """Rate a log. Without `history` it is faster, and steps are worked out if a table needs them."""
    matches, today = _up_to_as_of(log.matches, settings)
    system = BY_NAME[settings.system](settings, roster)
    steps = Steps()
    rules = rules_in_play(system, roster, matches)
    if isinstance(system, Elo) and system.is_plain(matches) and not rules:
        system.play_plain(matches, steps.figures if history else None)
    else:
        history = True
        for index, match in enumerate(matches):
            for rule in rules:
                rule.before(match)
            _play(system, match, index, steps)
    if today:
        for rule in rules:
            rule.finish(today)
    if not all(map(math.isfinite, system.ratings)):
        raise InputError("The ratings grew too large to hold. Lower k, or check the scores.")
    return Ladder(settings, roster, log, matches, today, system, steps if history else None)


def _play(system: System, match: Match, index: int, steps: Steps) -> None:
    players = match.side_a + match.side_b
    edge = system.edge(match.neutral)
    if match.unrated:
        forecast, changes = system.forecast(match.side_a, match.side_b, edge), [0.0] * len(players)
    else:
        forecast, changes = system.rate(match, edge)
    ratings = system.ratings
    steps.figures += forecast
    if len(players) == 2:
        steps.figures += changes
    else:
        size_a = len(match.side_a)
        steps.figures += (_mean(changes[:size_a]), _mean(changes[size_a:]))
        steps.teams[index] = ([ratings[player] for player in players], changes)
    for seat, player in enumerate(players):
        ratings[player] += changes[seat]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _up_to_as_of(matches: Matches, settings: Settings) -> tuple[Matches, datetime | None]:
    if not matches.date:
        if len(matches) and settings.needs_dates:
            raise InputError(
                "The settings as_of, inactive_days and decay need full dates, and the log has "
                "none. Add a Date column, or set column_date."
            )
        return matches, settings.as_of
    if settings.as_of is None:
        return matches, matches.date[-1]
    end = bisect_left(matches.date, midnight(settings.as_of) + timedelta(days=1))
    return matches.take(range(end)), settings.as_of
