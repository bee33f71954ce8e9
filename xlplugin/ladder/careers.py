"""Each player's matches and results."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from xlplugin.log.matches import Matches


class Career(NamedTuple):
    """One player's matches, as positions in the order of play, and their result in each."""

    matches: list[int]
    results: list[float]

    def since(self, position: int) -> "Career":
        first = bisect_left(self.matches, position)
        return Career(self.matches[first:], self.results[first:])

    def within(self, positions: Sequence[int]) -> "Career":
        """The part that is among some matches, of which there is at least one."""
        first, last = positions[0], positions[-1]
        part = slice(bisect_left(self.matches, first), bisect_right(self.matches, last))
        own = Career(self.matches[part], self.results[part])
        if last - first < len(positions):
            return own
        kept = list(map(set(positions).__contains__, own.matches))  # The positions have gaps.
        return Career(list(compress(own.matches, kept)), list(compress(own.results, kept)))


def unplayed(players: int) -> list[Career]:
    return [Career([], [])] * players


def extended(careers: Sequence[Career], matches: Matches, later: Sequence[int]) -> list[Career]:
    """Everyone's careers, by player number, after the matches at some later positions."""
    played, results = [each.matches[:] for each in careers], [each.results[:] for each in careers]
    own = matches.take(later) if len(later) < len(matches) else matches
    of_b = {score.result: 1.0 - score.result for score in own.distinct_scores}  # Each held once.
    for index, side_a, side_b, score in zip(later, own.side_a, own.side_b, own.score, strict=True):
        result = score.result
        for player in side_a:
            played[player].append(index)
            results[player].append(result)
        result = of_b[result]
        for player in side_b:
            played[player].append(index)
            results[player].append(matches[index].result(player) if score.places else result)
    return list(map(Career, played, results))
