"""The sheet functions. Each is declared once, and every host is generated from `FUNCTIONS`."""

from xlplugin.functions import elo, foosball, glicko2, ladder
from xlplugin.functions.declare import SheetFunction

FUNCTIONS: dict[str, SheetFunction] = {
    function.name: function
    for module in (elo, foosball, glicko2, ladder)
    for function in vars(module).values()
    if isinstance(function, SheetFunction)
}
