"""The rating systems as a ladder uses them. Each is a `System` around a module of `core`."""

from xlplugin.ladder.systems.base import System
from xlplugin.ladder.systems.elo import Elo
from xlplugin.ladder.systems.foosball import Foosball
from xlplugin.ladder.systems.glicko2 import Glicko2

__all__ = ["BY_NAME", "Elo", "System"]
BY_NAME: dict[str, type[System]] = {"elo": Elo, "foosball": Foosball, "glicko2": Glicko2}
