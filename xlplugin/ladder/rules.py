"""House rules that move ratings between matches, whatever the system."""

from collections.abc import Iterable
from datetime import datetime

from xlplugin.errors import InputError
from xlplugin.ladder.matches import Match, Matches
from xlplugin.ladder.roster import Roster
from xlplugin.ladder.systems import Glicko2, System

DECAY_DAYS = 30


class Seasons:
    """Regression toward the mean, and the players table's ratings for a season."""

    def __init__(self, system: System, roster: Roster) -> None:
        self.system, self.roster = system, roster
        self.opened: dict[str | None, int] = {}
        self.latest: dict[int, int] = {}
        """The last season that each player has been made ready for."""

    def before(self, match: Match) -> None:
        ratings, settings = self.system.ratings, self.system.settings
        if match.season not in self.opened:
            self.opened[match.season] = len(self.opened)
            for player, listing in self.roster.listed.items():
                if match.season in listing.seasons:
                    ratings[player] = listing.seasons[match.season]
                    self.latest[player] = self.opened[match.season]
        season = self.opened[match.season]
        for player in match.players:
            if self.latest.setdefault(player, season) < season:
                self.latest[player] = season
                ratings[player] += settings.season_regression * (
                    settings.season_mean - ratings[player]
                )

    def finish(self, today: datetime) -> None:
        """Nothing: a player who has not returned keeps last season's rating."""


class Absence:
    """What time away does: decay, and whatever the system itself makes of it."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.last_played: dict[int, int] = {}

    def before(self, match: Match) -> None:
        assert match.date, "the rule applies only to logs with dates"
        self._bring_to(match.date.toordinal(), match.players)

    def finish(self, today: datetime) -> None:
        self._bring_to(today.toordinal(), list(self.last_played))

    def _bring_to(self, day: int, players: Iterable[int]) -> None:
        settings = self.system.settings
        for player in players:
            away = day - self.last_played.get(player, day)
            self.last_played[player] = day
            if away:
                self.system.rest(player, away)
            if settings.inactive_days is not None and away > settings.inactive_days:
                overdue = away - settings.inactive_days
                self.system.ratings[player] -= settings.decay * overdue / DECAY_DAYS


def rules_in_play(system: System, roster: Roster, matches: Matches) -> list[Seasons | Absence]:
    settings = system.settings
    rules: list[Seasons | Absence] = []
    if matches.date and (settings.decay or isinstance(system, Glicko2)):
        rules.append(Absence(system))
    if settings.season_regression or any(entry.seasons for entry in roster.listed.values()):
        if len(matches) and not matches.season:
            raise InputError(
                "season_regression and a Season in the players table need a Season column in the "
                "log. Add one, or set column_season."
            )
        rules.append(Seasons(system, roster))
    return rules
