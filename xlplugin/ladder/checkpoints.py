"""Work that a later ladder may carry on from, if its log only adds matches."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from xlplugin.ladder.replay import Replay
from xlplugin.ladder.settings import Settings
from xlplugin.log.matches import Matches
from xlplugin.log.roster import Roster

Totals = dict[Hashable, tuple[int, Any]]
"""Running totals over a period's matches, each with how many of them it has taken in."""
_MOST_OTHERS = 12
"""The ladder workbook rates up to seven ladders at once, for its pickers and its club night."""


class Checkpoint(NamedTuple):
    settings: Settings
    roster: Roster
    replay: Replay
    positions: Sequence[int]
    """Of the period's matches."""
    totals: Totals

    def totals_for(self, positions: Sequence[int]) -> Totals:
        """Those that hold for the start of another period."""
        return dict(self.totals) if positions[: len(self.positions)] == self.positions else {}

    def is_like(self, other: "Checkpoint") -> bool:
        """Whether the two may be one ladder at different times."""
        kinds = [(c.settings, len(c.roster.names), c.replay.unrecorded > 0) for c in (self, other)]
        return kinds[0] == kinds[1]


class Checkpoints:
    """The latest, of ladders that were made from one another."""

    def __init__(self) -> None:
        self._kept: tuple[Checkpoint, ...] = ()

    def keep(self, new: Checkpoint) -> None:
        """The one before it stays too, for when the last match is corrected."""
        alike = [old for old in self._kept if old.is_like(new)]
        others = [old for old in self._kept if not old.is_like(new)]
        earlier = [old for old in alike if len(old.replay.matches) < len(new.replay.matches)]
        self._kept = (new, *earlier[:1], *others[:_MOST_OTHERS])

    def furthest(
        self, settings: Settings, roster: Roster, matches: Matches, history: bool
    ) -> Checkpoint | None:
        """Of those that rated the first of these matches alike. A period only picks matches."""
        rules = settings.without_period()
        kept = sorted(self._kept, key=lambda c: (-len(c.replay.matches), c.settings != settings))
        for each in kept:
            is_alike = each.roster == roster and each.settings.without_period() == rules
            is_enough = not (history and each.replay.unrecorded)
            if is_alike and is_enough and matches.starts_with(each.replay.matches):
                return each
        return None
