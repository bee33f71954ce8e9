"""Glicko-2, after Glickman's "Example of the Glicko-2 system". Step numbers are the paper's."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from xlplugin.core import elo

DEVIATION = 350.0
"""The uncertainty about a player who has never played."""
VOLATILITY = 0.06
"""How far a player's strength is thought to drift in one rating period."""
TAU = 0.5
"""How fast volatility itself may change; the paper suggests 0.3 to 1.2."""

_SCALE = elo.DIVISOR / math.log(10)
_TOLERANCE = 1e-6
_LEAST_INFORMATION = 1e-12
"""A foregone conclusion tells nothing, which would make the variance infinite."""
_MOST_VOLATILITY = 10.0
"""A run of extreme upsets can make the paper's volatility grow until it overflows."""


class Player(NamedTuple):
    rating: float
    deviation: float
    volatility: float


class Game(NamedTuple):
    """The opponent's rating and deviation, and the player's own score."""

    rating: float
    deviation: float
    score: float
    weight: float = 1.0


def expected(ra: float, rb: float, deviation: float) -> float:
    """A's expected score, drawn toward a half by the uncertainty in the gap.

    >>> round(expected(1500, 1400, 30), 3)
    0.639
    """
    return elo.expected(ra, rb, elo.DIVISOR / _certainty(deviation))


def idle(deviation: float, volatility: float, periods: float) -> float:
    """The deviation after rating periods without a game (step 6)."""
    return math.hypot(deviation, _SCALE * volatility * math.sqrt(periods))


def update(player: Player, games: Iterable[Game], tau: float = TAU) -> Player:
    """The player after one rating period.

    >>> games = [Game(1400, 30, 1), Game(1550, 100, 0), Game(1700, 300, 0)]
    >>> round(update(Player(1500, 200, 0.06), games).rating)
    1464
    """
    information = surprise = 0.0
    for game in games:  # steps 3 and 4
        g = _certainty(game.deviation)
        e = expected(player.rating, game.rating, game.deviation)
        information += game.weight * g * g * e * (1 - e)
        surprise += game.weight * g * (game.score - e)
    if not (information or surprise):
        return player._replace(deviation=idle(player.deviation, player.volatility, 1))
    variance = 1 / max(information, _LEAST_INFORMATION)
    volatility = _volatility(player, variance, variance * surprise, tau)
    phi = idle(player.deviation, volatility, 1) / _SCALE
    phi = 1 / math.sqrt(1 / phi**2 + information)  # step 7
    return Player(player.rating + _SCALE * phi**2 * surprise, _SCALE * phi, volatility)


def _certainty(deviation: float) -> float:
    """The paper's g."""
    return 1 / math.sqrt(1 + 3 * (deviation / _SCALE / math.pi) ** 2)


def _volatility(player: Player, variance: float, improvement: float, tau: float) -> float:
    """Step 5: the root of f, by the Illinois method."""
    spread = (player.deviation / _SCALE) ** 2 + variance
    excess = improvement**2 - spread
    origin = 2 * math.log(player.volatility)

    def f(x: float) -> float:
        ex = math.exp(x)
        return ex * (excess - ex) / (2 * (spread + ex) ** 2) - (x - origin) / tau**2

    a = origin
    if excess > 0:
        b = math.log(excess)
    else:
        b = origin - tau
        while f(b) < 0:
            b -= tau
    fa, fb = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * fa / (fb - fa)
        fc = f(c)
        a, fa = (b, fb) if fc * fb <= 0 else (a, fa / 2)
        b, fb = c, fc
    return min(math.exp(a / 2), _MOST_VOLATILITY)
