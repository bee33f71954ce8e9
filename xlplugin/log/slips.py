"""Scores that cannot be right, and scores that are unlikely to be."""

from collections import Counter
from collections.abc import Iterator, Sequence

from xlplugin.log import cells
from xlplugin.log.columns import positions
from xlplugin.log.matches import Matches, Score

ANY_SCORE = 0
"""As the setting winning_score, it says that games do not go to a fixed score."""
_LOWEST_TARGET = 5
"""Lower winning scores are sets or goals."""
_A_HABIT = 3
"""A winning score that comes this often is another length of game, and not a slip."""
_SURE, _FAIRLY_SURE, _LIKELY = 20, 8, 2
"""So many games to the target make any other score impossible; a higher one; thrice as high."""
_SAMPLE = 1000
_Points = tuple[float, float]


def impossible_scores(matches: Matches, winning_score: int | None) -> dict[int, str]:
    """Where games go to a fixed score, the faults of those that do not, by position."""
    scores = matches.score
    recent = _points(scores[-_SAMPLE:])
    if winning_score == ANY_SCORE or not recent:
        return {}
    target = winning_score or Counter(map(max, recent)).most_common(1)[0][0]
    proof = sum(n for points, n in Counter(recent).items() if _reaches(points, target))
    if proof < 0.9 * len(recent) - 1 or not (winning_score or target >= _LOWEST_TARGET):
        return {}
    proof = max(proof, _FAIRLY_SURE) if winning_score else proof
    lowest = 0 if proof >= _SURE else target + 1 if proof >= _FAIRLY_SURE else 3 * target
    odd = {
        s
        for s in matches.distinct_scores
        for p in _points([s])
        if not _reaches(p, target) and max(p) >= lowest
    }
    found = {
        i: p
        for i in positions(map(odd.__contains__, scores) if odd else ())
        if (p := scores[i].points)
    }
    habits = Counter(map(max, found.values()))
    return {
        index: f"games here go to {target:g}, so {_typed(points)} cannot be right; correct it, or "
        "set winning_score to any"
        for index, points in found.items()
        if habits[max(points)] < _A_HABIT and proof >= _LIKELY
    }


def wild_scores(matches: Matches) -> Iterator[tuple[int, str]]:
    """Those over three times the highest that is usual, as a doubled digit makes them."""
    scores = matches.score
    tops = sorted(map(max, _points(scores[:: len(scores) // _SAMPLE + 1])))
    if len(tops) < _LOWEST_TARGET:
        return
    limit = 3 * tops[min(len(tops) * 98 // 100, len(tops) - 2)] + 5
    wild = {s for s in matches.distinct_scores if s.points and max(s.points) > limit}
    for index in positions(map(wild.__contains__, scores) if wild else ()):
        typed = _typed(scores[index].points or (0, 0))
        yield index, f"The score {typed} is far beyond the others. Check it."


def _points(scores: Sequence[Score]) -> list[_Points]:
    """Of those that have points, and do not merely spell a result as 1-0 does."""
    return [s.points for s in scores if s.points and not s.status and sum(s.points) > 1]


def _reaches(points: _Points, target: float) -> bool:
    """Whether a game ended at the target, went on from deuce, or was stopped level."""
    low, high = sorted(points)
    return (
        low < high == target or low == high < target or (low >= target - 1 and 0 < high - low <= 2)
    )


def _typed(points: _Points) -> str:
    return "-".join(map(cells.text, points))
