"""From expected scores to forecasts, and how good those forecasts were."""

import math
from collections.abc import Sequence

_SUREST = 1e-15
"""No forecast is taken as certain, so one upset cannot make the log loss infinite."""
_ALPHA_LIMIT = 20.0


def log_odds(chance: float) -> float:
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return math.log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def stretch(expected: float, alpha: float) -> float:
    """The expected score if the rating gap were `alpha` times as wide.

    >>> round(stretch(0.75, 2), 6)
    0.9
    """
    return expected if alpha == 1 else _chance(alpha * log_odds(expected))


def race(share: float, target: int) -> list[float]:
    """For a side that wins `share` of the points, the chances of `target`:0, `target`:1 and so on.

    >>> race(0.5, 2)
    [0.25, 0.25]
    """
    chances = [share**target]
    for conceded in range(1, target):
        chances.append(chances[-1] * (1 - share) * (target + conceded - 1) / conceded)
    return chances


def log_loss(chances: Sequence[float], results: Sequence[float]) -> float:
    """The mean surprise at the results. Tossing a coin scores 0.693; lower is better."""
    log = math.log
    return -sum(
        result * log(chance + _SUREST) + (1 - result) * log(abs(1 - chance) + _SUREST)
        for chance, result in zip(chances, results, strict=True)
    ) / len(results)


def brier(chances: Sequence[float], results: Sequence[float]) -> float:
    """The mean squared error of the chances; lower is better."""
    return math.dist(chances, results) ** 2 / len(results)


def fit_alpha(expected: Sequence[float], scores: Sequence[float]) -> float | None:
    """The stretch that makes the scores likeliest, or None if they do not pin one down.

    >>> round(fit_alpha([0.75] * 10, [1] * 9 + [0]), 6)
    2.0
    """
    gaps = [log_odds(chance) for chance in expected]
    alpha = 0.0  # From zero, Newton's method closes in on this root from one side.
    while abs(alpha) < _ALPHA_LIMIT:
        slope = curvature = 0.0
        for gap, score in zip(gaps, scores, strict=True):
            chance = _chance(alpha * gap)
            slope += gap * (score - chance)
            curvature += gap * gap * chance * (1 - chance)
        if curvature < 1e-9:
            break
        alpha += slope / curvature
        if abs(slope / curvature) < 1e-5:
            return alpha
    return None
