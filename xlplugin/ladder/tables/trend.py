"""Ratings over time, for charts."""

from bisect import bisect_left
from collections.abc import Sequence

from xlplugin.ladder.replay import Ladder
from xlplugin.ladder.tables.table import Line, Table

POINTS = 50


def trend(ladder: Ladder, players: Sequence[str], points: int = POINTS) -> Table:
    """The players' ratings at up to `points` evenly spaced matches, from the start to today.

    Before their first match a player stands at their starting rating, so no line has a gap.
    """
    numbers = list(map(ladder.roster.need, players))
    total, dates = len(ladder.matches), ladder.matches.date
    last = max(points - 1, 1)
    rows: list[Line] = [
        (
            played,
            dates[max(played - 1, 0)] if dates else None,
            *(_rating_after(ladder, player, played) for player in numbers),
        )
        for played in sorted({round(point * total / last) for point in range(last + 1)})
    ]
    return Table(("Matches", "Date", *(ladder.roster.names[p] for p in numbers)), rows)


def _rating_after(ladder: Ladder, player: int, played: int) -> float:
    own = ladder.careers[player].matches
    if played == len(ladder.matches) or not own:
        return ladder.system.ratings[player]
    count = bisect_left(own, played)
    before, after = ladder.rating_around(player, own[max(count - 1, 0)])
    return after if count else before
