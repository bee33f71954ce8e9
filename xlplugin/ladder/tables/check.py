"""Each row that was not rated or looks wrong, and the cure."""

from xlplugin.ladder.doubts import doubts
from xlplugin.ladder.replay import Ladder
from xlplugin.ladder.tables.table import Table

COLUMNS = ("Row", "Rated", "Problem")


def check(ladder: Ladder) -> Table:
    """The rows left out come first."""
    left_out = [(row, "no", message) for row, message in ladder.log.left_out]
    return Table(COLUMNS, left_out + [(row, "yes", message) for row, message in doubts(ladder)])
