"""How the points of a match, and not only its winner, bear on the ratings.

A multiplier on K takes the points margin and the winner's rating lead, advantage included.
"""

import math
from collections.abc import Callable

_DEEPEST_UPSET = -1000.0
"""FiveThirtyEight's denominators reach zero at leads of -1250 and -2200; stop short of that."""


def football(margin: float, lead: float) -> float:
    """World Football Elo.

    >>> [football(goals, 0) for goals in (1, 2, 3, 5)]
    [1.0, 1.5, 1.75, 2.0]
    """
    if margin <= 1:
        return 1.0
    return 1.5 if margin < 3 else 1.75 + (margin - 3) / 8


def nfl(margin: float, lead: float) -> float:
    """FiveThirtyEight's NFL model. A favourite's rout counts for less than an underdog's."""
    damping = 2.2 + 0.001 * max(lead, _DEEPEST_UPSET) if margin else 1.0
    return math.log(max(margin, 1) + 1) * 2.2 / damping


def nba(margin: float, lead: float) -> float:
    """FiveThirtyEight's NBA model."""
    return math.pow(margin + 3, 0.8) / (7.5 + 0.006 * max(lead, _DEEPEST_UPSET))


MULTIPLIERS: dict[str, Callable[[float, float], float]] = {
    "football": football,
    "nfl": nfl,
    "nba": nba,
}


def share(points_a: float, points_b: float, expected: float, protect_winner: bool) -> float:
    """A's share of the points. A protected winner is credited with at least the expected share.

    >>> share(6, 4, 0.7, False), share(6, 4, 0.7, True)
    (0.6, 0.7)
    """
    if points_a == points_b:
        return 0.5
    actual = points_a / (points_a + points_b)
    if not protect_winner:
        return actual
    return max(actual, expected) if points_a > points_b else min(actual, expected)
