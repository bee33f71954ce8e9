"""How each player does against each other."""

from collections.abc import Sequence

from xlplugin.errors import InputError
from xlplugin.ladder.replay import Ladder
from xlplugin.ladder.tables.player import opponents
from xlplugin.ladder.tables.table import Line, Table

MOST_PLAYERS = 500


def head_to_head(ladder: Ladder, players: Sequence[str]) -> Table:
    """The share of their matches that the row's player won against the column's; a draw is half."""
    if len(players) > MOST_PLAYERS:
        raise InputError(f"Head to head compares at most {MOST_PLAYERS} players.")
    numbers = list(map(ladder.roster.need, players))
    names = [ladder.roster.names[player] for player in numbers]
    rows: list[Line] = []
    for name, player in zip(names, numbers, strict=True):
        met = opponents(ladder, player)
        rows.append((name, *(sum(met[o]) / len(met[o]) if o in met else None for o in numbers)))
    return Table(("Player", *names), rows)
