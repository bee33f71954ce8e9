"""Parsing a whole column at once. Logs repeat themselves, so each distinct cell is parsed once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, count, repeat
from typing import TypeVar, cast

from xlplugin.errors import InputError

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")

Faults = dict[int, str]
"""Why a row cannot be rated, by its position among the log's rows. The first reason is kept."""


class _Fault(str):
    """Why a cell was refused."""


class _Memo(dict[_K, _V | _Fault]):
    def __init__(self, parse: Callable[[_K], _V]) -> None:
        self.parse, self.has_faults = parse, False

    def __missing__(self, cell: _K) -> _V | _Fault:
        value: _V | _Fault
        try:
            value = self.parse(cell)
        except InputError as error:
            value, self.has_faults = _Fault(error), True
        self[cell] = value
        return value


def parse_column(
    column: Iterable[_K], parse: Callable[[_K], _V], filler: _V, faults: Faults
) -> list[_V]:
    """Every cell parsed. Where `parse` refuses one, `filler` stands in and the fault is noted."""
    memo = _Memo(parse)
    values = list(map(memo.__getitem__, column))
    for index in positions(map(isinstance, values, repeat(_Fault)) if memo.has_faults else ()):
        faults.setdefault(index, str(values[index]))
        values[index] = filler
    return cast(list[_V], values)


def positions(flags: Iterable[object]) -> list[int]:
    """The positions of the true flags."""
    return list(compress(count(), flags))


def fill_down(values: Sequence[_V | None]) -> list[_V]:
    """Each None replaced by the value above it, or at the top by the first value; else empty."""
    last = next((value for value in values if value is not None), None)
    if last is None:
        return []
    return [last := (last if value is None else value) for value in values]
