"""The foosball system of QuantCo's Elo bot: rated by share of the points, not by who won.

Players come as one flat list, team A first; `size_a` says where team B starts.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlplugin.core import elo, margins

START = 1000.0
_ROUNDING = 1e-9
"""Fifteen thirds of a match must count as five."""


@dataclass(frozen=True)
class Rules:
    k: float = 10.0
    """Rating points for each point scored above expectation."""
    divisor: float = 500.0
    """A team that leads by this much is expected to score ten points for each one conceded."""
    bonus: float = 0.5
    """Paid to every player for every entry, to reward playing."""
    placement: float = 5.0
    """Until a player has this many matches, those they play with are moved less."""
    advantage: float = 0.0
    protect_winner: bool = False


class Steps(NamedTuple):
    """One game's arithmetic. Shares and the raw change are team A's."""

    rating_a: float
    rating_b: float
    expected: float
    share: float
    raw: float
    damping: list[float]
    changes: list[float]
    games: list[float]
    """Each player's matches afterwards."""


class Candidate(NamedTuple):
    """A single score that could stand for a series."""

    score_a: int
    score_b: int
    error: float
    error_without_bonus: float
    bonus_gap: float


def team_rating(ratings: Sequence[float], divisor: float) -> float:
    """The rating of the players' mean strength, so a strong player cannot hide behind a weak one.

    >>> round(team_rating([1000, 1200], 500))
    1122
    """
    best = max(ratings)  # Strengths are taken relative to the best, so they cannot overflow.
    strengths = [10.0 ** ((rating - best) / divisor) for rating in ratings]
    return best + divisor * math.log10(sum(strengths) / len(strengths))


def forecast(ratings: Sequence[float], size_a: int, rules: Rules) -> tuple[float, float, float]:
    """Both team ratings and A's expected share of the points."""
    rating_a = team_rating(ratings[:size_a], rules.divisor)
    rating_b = team_rating(ratings[size_a:], rules.divisor)
    return rating_a, rating_b, elo.expected(rating_a + rules.advantage, rating_b, rules.divisor)


def is_newcomer(games: float, placement: float) -> bool:
    return games < placement - _ROUNDING


def damping(games: Sequence[float], placement: float) -> list[float]:
    """The part of their change that each player gets: a newcomer's rating is a poor yardstick.

    >>> damping([20, 2], 5)
    [0.4, 1.0]
    """
    fewest = min(games)
    if not is_newcomer(fewest, placement):
        return [1.0] * len(games)
    return [1.0 if is_newcomer(played, placement) else fewest / placement for played in games]


def play(
    ratings: Sequence[float],
    games: Sequence[float],
    size_a: int,
    score: tuple[float, float],
    rules: Rules,
) -> Steps:
    """Rate one game.

    >>> [round(change, 1) for change in play([1000, 1000], [9, 9], 1, (10, 5), Rules()).changes]
    [25.5, -24.5]
    """
    points_a, points_b = score
    rating_a, rating_b, expected = forecast(ratings, size_a, rules)
    share = margins.share(points_a, points_b, expected, rules.protect_winner)
    raw = rules.k * (points_a + points_b) * (share - expected)
    size_b = len(ratings) - size_a
    parts = [1 / size_a] * size_a + [-1 / size_b] * size_b
    factors = damping(games, rules.placement)
    changes = [rules.bonus + c * part * raw for c, part in zip(factors, parts, strict=True)]
    after = [played + abs(part) for played, part in zip(games, parts, strict=True)]
    return Steps(rating_a, rating_b, expected, share, raw, factors, changes, after)


def series(
    ratings: Sequence[float],
    games: Sequence[float],
    size_a: int,
    scores: Iterable[tuple[float, float]],
    rules: Rules,
) -> list[Steps]:
    """Rate games among the same players, in order."""
    played = []
    for score in scores:
        steps = play(ratings, games, size_a, score, rules)
        ratings = [rating + change for rating, change in zip(ratings, steps.changes, strict=True)]
        games = steps.games
        played.append(steps)
    return played


def total_changes(played: Iterable[Steps]) -> list[float]:
    """Each player's change over a series."""
    return [sum(changes) for changes in zip(*(steps.changes for steps in played), strict=True)]


def combine(
    ratings: Sequence[float],
    games: Sequence[float],
    size_a: int,
    scores: Sequence[tuple[float, float]],
    candidates: Iterable[tuple[int, int]],
    rules: Rules,
) -> list[Candidate]:
    """The candidate scores, ordered by how nearly each alone has the effect of the series."""
    target = total_changes(series(ratings, games, size_a, scores, rules))
    bonus_gap = (len(scores) - 1) * rules.bonus

    def judge(score: tuple[int, int]) -> Candidate:
        changes = play(ratings, games, size_a, score, rules).changes
        misses = [wanted - got for wanted, got in zip(target, changes, strict=True)]
        without_bonus = [miss - bonus_gap for miss in misses]
        return Candidate(*score, _rms(misses), _rms(without_bonus), bonus_gap)

    return sorted(map(judge, candidates), key=lambda c: (round(c.error, 9), c.score_a + c.score_b))


def _rms(values: Sequence[float]) -> float:
    return math.hypot(*values) / math.sqrt(len(values))
