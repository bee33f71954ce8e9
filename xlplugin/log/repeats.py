"""Finding a block of matches that was entered twice."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from xlplugin.log.cells import EPOCH
from xlplugin.log.matches import Matches

_FEWEST_PAIRINGS = 3
"""Two people may well play the same few scores twice."""
_ODDS_AGAINST_CHANCE = 20_000


class Repeat(NamedTuple):
    """Rows of the log."""

    first: int
    last: int
    original: int


def repeats(matches: Matches) -> Iterator[Repeat]:
    """Each run of rows that an earlier run has too, where chance would hardly do that."""
    own = matches.as_typed()
    columns = own.side_a, own.side_b, own.score, own.date or [EPOCH] * len(own)
    hashes = list(map(hash, zip(*columns, strict=True)))
    starts = list(map(hash, zip(hashes, hashes[1:], hashes[2:], strict=False)))
    if len(set(starts)) == len(starts):
        return
    keys = list(zip(*columns, strict=True))
    earliest = dict(zip(starts[::-1], range(len(starts))[::-1], strict=True))
    counts: list[Counter[object]] = [
        Counter(column) for column in (own.side_a, own.side_b, own.score)
    ]
    days, end = Counter(key[3] for key in keys), 0
    for at, start in enumerate(starts):
        if at < end or (original := earliest[start]) == at:
            continue
        end = at
        while end < len(keys) and keys[end] == keys[original + end - at]:
            end += 1
        run = set(keys[at:end])
        rarity = sum([math.log(len(keys) / c[key[n]]) for key in run for n, c in enumerate(counts)])
        chances = len(keys) * days[keys[at][3]]
        if len({key[:2] for key in run}) >= _FEWEST_PAIRINGS and rarity > math.log(
            chances * _ODDS_AGAINST_CHANCE
        ):
            yield Repeat(own.row[at], own.row[end - 1], own.row[original])
