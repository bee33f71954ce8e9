"""From cells of names to the players on a side."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from operator import add, not_

from xlplugin.errors import InputError
from xlplugin.log import cells
from xlplugin.log.cells import Cell
from xlplugin.log.columns import Faults, parse_column, positions
from xlplugin.log.matches import Side
from xlplugin.log.roster import OpenRoster, Roster
from xlplugin.log.survey import is_filler

_MARKS = re.compile(r"[&+/,;|]| (?:and|und) ", re.IGNORECASE)
BYE = {"bye", "(bye)", "spielfrei", "freilos"}
_NOBODY = {"n/a", "(none)", "tbd", "tba", "?", "??", "???", *BYE}
MAY_BE_A_CODE = {"TBA", "TBD", "NA"}
MOST_PLAYERS = 100
"""In one match. Rating a game with placings takes the square of this."""


class NameReader:
    """Reads the columns of names in one log, and enters their players in the roster."""

    def __init__(
        self, columns: Sequence[Sequence[Cell]], roster: OpenRoster, separator: str | None,
        codes_that_played: Callable[[], set[str]] = set,
    ) -> None:  # fmt: skip
        self.roster = roster
        self.largest_side = 1
        self._separator = separator
        self._sides: dict[Side, Side] = {}
        distinct = set().union(*columns)
        self._codes = set() if MAY_BE_A_CODE.isdisjoint(distinct) else codes_that_played()
        self._has_byes = False
        typed = [cell for cell in distinct if is_name(cell)]
        self._players: dict[Cell, Side] = {}
        self.teams = set() if separator else _teams(typed, columns, roster)
        """The keys of the cells found to hold several names."""
        # Going through every row again is needed only if someone is spelt in two ways.
        spellings = {cells.text(name) for cell in typed for name in self._names(cell)}
        if len(spellings) > len(set(map(cells.key, spellings))):
            for cell in dict.fromkeys(chain.from_iterable(zip(*columns, strict=True))):
                if not cells.is_error(cell):
                    self.side([cell])

    def read(self, columns: Sequence[Sequence[Cell]], label: str, faults: Faults) -> list[Side]:
        """One side of every match, from its seats."""
        if len(columns) == 1:
            return parse_column(columns[0], lambda cell: self._need(label, [cell]), (), faults)
        # There are far more line-ups than names, so each seat is read by itself.
        nobody: Side = ()
        lineups: Iterable[Side] = repeat(nobody)
        for seat in columns:
            players = parse_column(seat, lambda cell: self.side([cell]), nobody, faults)
            lineups = map(add, lineups, players)
        sides = parse_column(lineups, self._if_plain, nobody, faults)
        for index in () if all(sides) else positions(map(not_, sides)):
            try:
                sides[index] = self._need(label, [seat[index] for seat in columns])
            except InputError as error:
                faults.setdefault(index, str(error))
        return sides

    def side(self, seats: Iterable[Cell]) -> Side:
        """The players named in some cells, each once. A lone player's is always one object."""
        side: Side = ()
        for cell in seats:
            if cell not in self._players:
                self._players[cell] = self._enter(cell)
            side += self._players[cell]
        side = tuple(dict.fromkeys(side))
        self.largest_side = max(self.largest_side, len(side))
        return self._sides.setdefault(side, side)

    def byes(self, side_a: Sequence[Side], side_b: Sequence[Side], faults: Faults) -> list[int]:
        """The positions of the rows in which one side is a bye."""
        pairs = enumerate(zip(side_a, side_b, strict=True)) if self._has_byes else ()
        return [index for index, (a, b) in pairs if not (a and b) and index not in faults]

    def known(self, cell: Cell) -> set[int | None]:
        """The players that a cell refers to; None stands for a name that is not in the roster."""
        whole = self.roster.find(cell)
        if whole is not None:
            return {whole}
        return set(map(self.roster.find, _parts(cells.text(cell), self._separator)))

    def _if_plain(self, side: Side) -> Side:
        """The side, or nobody if it has someone twice or too many."""
        if not (size := len(side)) == len({*side}) <= MOST_PLAYERS:
            return ()
        if size > self.largest_side:
            self.largest_side = size
        return side if size > 1 else self._sides.setdefault(side, side)

    def _enter(self, cell: Cell) -> Side:
        if cells.is_error(cell):
            raise InputError("a name is a formula error; correct that cell")
        return (
            tuple(map(self.roster.enter, self._names(cell)))
            if is_name(cell) or cell in self._codes
            else ()
        )

    def _names(self, cell: Cell) -> Sequence[Cell]:
        told = cells.key(self._separator) not in ("", "none") and self.roster.find(cell) is None
        if told or cells.key(cell) in self.teams:
            return _parts(cells.text(cell), self._separator)
        return [cell]

    def _need(self, label: str, seats: Sequence[Cell]) -> Side:
        side = self.side(seats)
        if not side and any(cells.key(cell) in BYE for cell in seats):
            self._has_byes = True
        elif not side:
            raise InputError(f"no player under {label}; type the name, or clear the row")
        if len(side) > MOST_PLAYERS:
            raise InputError(f"more than {MOST_PLAYERS} players are on one side")
        return side


def suspected_team(name: str, roster: Roster) -> str | None:
    """The mark in a name that was kept whole although it starts or ends with another player's."""
    mark = re.search("[&+/]", name)
    if mark and any(roster.find(part) is not None for part in _parts(name, mark[0])):
        return mark[0]
    return None


def is_name(cell: Cell) -> bool:
    if isinstance(cell, float) and (cell != cell or cell == 0):
        return False  # A formula that points at a blank cell gives zero, and pandas gives NaN.
    return not is_filler(cell) and cells.key(cell) not in _NOBODY


def _parts(typed: str, separator: str | None) -> list[str]:
    if separator and separator.isalpha():
        separator = f" {separator} "
    marks = re.compile(re.escape(separator), re.IGNORECASE) if separator else _MARKS
    return [part.strip() for part in marks.split(typed) if part.strip()]


def _teams(typed: Iterable[Cell], columns: Sequence[Sequence[Cell]], roster: Roster) -> set[str]:
    """The keys of the cells that hold several players, judged by their parts appearing apart."""
    lineups = {key: _parts(key, None) for key in map(cells.key, typed)}
    joined = {k: parts for k, parts in lineups.items() if len(parts) > 1 and roster.find(k) is None}
    appearances = Counter(chain.from_iterable(set(map(frozenset, lineups.values()))))

    def apart(name: str) -> bool:
        return appearances[name] > 1 or roster.find(name) is not None

    by_mark: dict[str, list[str]] = {}
    for key in joined:
        by_mark.setdefault(_MARKS.findall(key)[0], []).append(key)
    teams: set[str] = set()
    for mark, keys in by_mark.items():
        # In "Byron, Ada" both parts recur too, but never alone and never changing places.
        firsts, lasts = ({joined[key][end] for key in keys} for end in (0, -1))
        if mark == "," and not firsts & lasts and not (firsts | lasts) & lineups.keys():
            continue
        certain = [key for key in keys if all(map(apart, joined[key]))]
        if certain and mark in "+/":  # Unlike & and the comma, these are seldom part of a name.
            teams.update(keys)
        elif 2 * len(certain) >= len(keys):  # The mark is in use, so one familiar name is enough.
            teams.update(key for key in keys if any(map(apart, joined[key])))
        elif mark == "&":
            teams.update(certain)
    # A familiar name with a new partner, against another pair, is no club with & in its name.
    unsure = {key for key in by_mark.get("&", ()) if any(map(apart, joined[key]))} - teams
    for row in set(zip(*columns, strict=True)) if unsure and len(columns) == 2 else ():
        if (pair := set(map(cells.key, row))) <= joined.keys():
            teams |= pair if pair & unsure else set()
    return teams
