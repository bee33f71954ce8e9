"""A header and rows, before any host lays them out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, overload

Value = str | float | datetime | None
Line = Sequence[Value]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Line]
    notes: Sequence[str] = ()
    """What a reader must be told along with the rows."""
    room: int = 0
    """The most columns it could have had, which a fixed range in a sheet must be filled to."""

    def records(self) -> list[dict[str, Any]]:
        """Each row as a dict, keyed by column."""
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]


class LazyRows(Sequence[Line]):
    """Rows that are made only when read, so that showing a page of a long table is cheap."""

    def __init__(self, keys: Sequence[int], make: Callable[[int], Line]) -> None:
        self._keys, self._make = keys, make

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        if isinstance(index, slice):
            return list(map(self._make, self._keys[index]))
        return self._make(self._keys[index])


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "row"), counted(1200, "match", "matches")
    ('1 row', '1,200 matches')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
