"""A stored formula, rewritten so that the engine works it out as a spreadsheet program would."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import formualizer

from xlplugin.files.xlsx.book import Book
from xlplugin.functions import FUNCTIONS
from xlplugin.hosts.spellings import plain_name

HELPER_SHEET = "xlplugin helper"
_NOT_REPEATABLE = {"RAND", "RANDARRAY", "RANDBETWEEN", "CELL", "INFO"}
"""These depend on chance, or on the program that has the file open."""
_CELL = r"\$?[A-Z]{1,3}\$?\d+"
_REFERENCE = re.compile(
    rf"{_CELL}(:{_CELL}|#)?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+|#REF!", re.IGNORECASE
)
_ONE_CELL = re.compile(_CELL, re.IGNORECASE)
_WHOLE_COLUMNS = re.compile(r"(?<![^!])(\$?[A-Z]{1,3}):(\$?[A-Z]{1,3})$", re.IGNORECASE)
_RELATIVE = re.compile(r"(^|:)[^$#]|[A-Z]\d", re.IGNORECASE)
_DEEPEST_NAME = 20
_LONGEST_FORMULA = 100_000


class UnworkableError(Exception):
    """The engine cannot be trusted with a formula. The message says why."""


class Rewritten(NamedTuple):
    text: str
    calls_ours: bool
    may_be_array: bool


class Rewriter:
    """Puts names in place, settles our functions' spelling, and finds what is beyond the engine."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._tables = {table.name.upper() for table in book.tables()}
        self._sheets = {name.upper(): name for name in book.sheets}
        self.logs: list[str] = []
        """Named ranges passed as a log. Row n of the helper sheet fetches the nth, just once."""

    def rewrite(self, formula: str, sheet: str, is_array: bool) -> Rewritten:
        found: set[str] = set()
        text = "".join(self._pieces(formula, sheet, found, 0, intersect=not is_array))
        try:
            formualizer.parse(f"={text}")
        except (formualizer.ParserError, formualizer.TokenizerError):
            raise UnworkableError("the formula could not be read") from None
        return Rewritten(text, "ours" in found, "array" in found)

    def _pieces(
        self, formula: str, sheet: str, found: set[str], depth: int, intersect: bool = False
    ) -> Iterator[str]:
        try:
            tokens = [
                (token.value, f"{token.token_type} {token.subtype}")
                for token in formualizer.tokenize(f"={formula}")
            ]
        except formualizer.TokenizerError:
            raise UnworkableError("the formula could not be read") from None
        calls: list[str | None] = []  # For each open bracket, which of our functions it calls.
        brackets = 0
        for at, (text, kind) in enumerate(tokens):
            before = tokens[at - 1] if at else ("", "")
            after = tokens[at + 1] if at + 1 < len(tokens) else ("", "")
            ours = calls[-1] if calls else None
            if kind in ("Sep Arg", "Func Close") and ours and before[1] in ("Sep Arg", "Func Open"):
                yield '""'  # The engine would pass a skipped argument as zero.
            if kind == "Func Open":
                if ":" in text.rpartition("!")[2]:  # A1:INDEX( can come as one token.
                    start, _, text = text.rpartition(":")
                    yield f"{start}:"
                calls.append(plain_name(text[:-1].rpartition("!")[2]))
                found.add("ours" if calls[-1] else "")
                text = f"{calls[-1] or _built_in(text[:-1])}("
                brackets += 1
            elif kind == "Array Open":
                calls.append(None)
                found.add("array")
            elif kind in ("Func Close", "Array Close"):
                del calls[-1:]
                brackets -= kind == "Func Close"
            elif kind == "Operand Range":
                is_log = ours and FUNCTIONS[ours].takes_log and before[1] == "Func Open"
                text = self._operand(text, sheet, found, depth, bool(is_log) and after[1] in ("Sep Arg", "Func Close"))
                if before[0].upper().endswith("INDEX("):
                    # The engine ends a whole column at its last cell, and gives #REF! below that.
                    text = _WHOLE_COLUMNS.sub(r"\1$1:\2$1048576", text)
                whole = not _ONE_CELL.fullmatch(text.rpartition("!")[2])
                if whole and intersect and not brackets and ":" not in (before[0], after[0]):
                    text = f"@{text}"  # Outside an array formula, a range means this row's cell.
            yield text

    def _operand(self, text: str, sheet: str, found: set[str], depth: int, is_log: bool) -> str:
        owner, _, name = text.rpartition("!") if not text.endswith(("]", "#REF!")) else ("", "", text)
        if "[" in owner or re.match(r"'?\[\d", text):
            raise UnworkableError("it refers to another workbook")
        if _REFERENCE.fullmatch(name) or name.endswith("#REF!"):
            if depth and _RELATIVE.search(name):
                raise UnworkableError("it uses a name that is relative to the cell")
            found.add("" if _ONE_CELL.fullmatch(name) else "array")
            return text
        found.add("array")
        if name.partition("[")[0].upper() in self._tables or name.lower().startswith("_xlpm."):
            return text
        scope = self._sheets.get(owner.strip("'").replace("''", "'").upper()) if owner else sheet
        names = self._book.names
        meaning = names.get((scope, name.upper())) or names.get((None, name.upper()))
        if meaning is None:
            raise UnworkableError(f"the name {name} is not defined")
        if depth == _DEEPEST_NAME:
            raise UnworkableError(f"the name {name} refers to itself")
        meaning = "".join(self._pieces(meaning, sheet, found, depth + 1))
        if len(meaning) > _LONGEST_FORMULA:
            raise UnworkableError(f"the name {name} is too long")
        if not is_log:
            return f"({meaning})"
        if meaning not in self.logs:
            self.logs.append(meaning)
        return f"'{HELPER_SHEET}'!$A${self.logs.index(meaning) + 1}"


@cache
def _built_in(name: str) -> str:
    """The name, if the engine has that function. IFERROR would hide its not having it."""
    plain = re.sub(r"^(_xl\w+\.)+", "", name, flags=re.IGNORECASE).upper()
    if plain in _NOT_REPEATABLE:
        raise UnworkableError(f"{plain} has no fixed value")
    if plain == "SINGLE":
        return "@"
    probe = formualizer.Workbook()
    probe.add_sheet("Probe")
    try:
        probe.set_formula("Probe", 1, 1, f"={name}(1)")
        known = probe.evaluate_cell("Probe", 1, 1) != {"type": "Error", "kind": "Name"}
    except Exception as error:  # The engine has several kinds, with no common parent.
        known = "#NAME?" not in str(error) and "!" not in name
    if not known:
        raise UnworkableError(f"the function {plain} is not known")
    return name
