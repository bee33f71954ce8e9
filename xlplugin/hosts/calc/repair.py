"""Putting our formulas in working order as a document opens. This runs in LibreOffice's Python.

Calc 7.4 loads our plain names from an .xlsx as #NAME?, and no version knows xlwings Lite's
spelling. Such a formula works once it has been entered again. So does an array formula that 7.4
saved itself, which as loaded fails to tell the cells that read it when it changes.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import unohelper
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.task import XJob

from xlplugin.functions import FUNCTIONS
from xlplugin.hosts.calc.names import SERVICE
from xlplugin.hosts.spellings import respelled

# A formula that Calc has understood shows the service's name instead of the function's.
_UNRESOLVED = re.compile(rf"({'|'.join(FUNCTIONS)})\(", re.IGNORECASE)
_OURS = re.compile(f"{_UNRESOLVED.pattern}|{re.escape(SERVICE)}", re.IGNORECASE)


class RepairJob(unohelper.Base, XJob):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        pass

    def execute(self, arguments: Sequence[Any]) -> None:
        environment = next(a.Value for a in arguments if a.Name == "Environment")
        document = next((entry.Value for entry in environment if entry.Name == "Model"), None)
        if document and document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
            repair(document)


def repair(document: Any) -> None:
    names = [name for name in _defined_names(document) if _UNRESOLVED.search(name.Content)]
    formulas = [found for sheet in document.Sheets for found in _our_formulas(sheet)]
    if names or formulas:
        was_modified = document.isModified()
        _enter_again(document, names, formulas)
        if document.isModified() != was_modified:
            document.setModified(was_modified)


def _enter_again(document: Any, names: list[Any], formulas: list[tuple[Any, str]]) -> None:
    could_change = document.IsChangeReadOnlyEnabled
    document.IsChangeReadOnlyEnabled = True
    document.UndoManager.lock()
    document.addActionLock()
    try:
        for name in names:
            name.Content = respelled(name.Content)
        for area, formula in formulas:
            if formula.startswith("{"):
                area.setArrayFormula(respelled(formula[1:-1]))
            else:
                area.Formula = respelled(formula)
    finally:
        document.removeActionLock()
        document.UndoManager.unlock()
        document.IsChangeReadOnlyEnabled = could_change


def _defined_names(document: Any) -> Iterator[Any]:
    for scope in (document, *document.Sheets):
        yield from map(scope.NamedRanges.getByName, scope.NamedRanges.ElementNames)


def _our_formulas(sheet: Any) -> Iterator[tuple[Any, str]]:
    """The range of each of our array formulas, and each plain cell that Calc did not understand."""
    covered: set[tuple[int, int]] = set()
    for block in sheet.queryContentCells(FORMULA):
        origin = block.RangeAddress
        for y, row in enumerate(block.getFormulaArray(), origin.StartRow):
            for x, formula in enumerate(row, origin.StartColumn):
                if (x, y) in covered:
                    continue
                if formula.startswith("{") and _OURS.search(formula):
                    area = sheet.createCursorByRange(sheet.getCellByPosition(x, y))
                    area.collapseToCurrentArray()
                    edges = area.RangeAddress
                    columns = range(edges.StartColumn, edges.EndColumn + 1)
                    covered.update(product(columns, range(edges.StartRow, edges.EndRow + 1)))
                    yield area, area.getCellByPosition(0, 0).Formula
                elif _UNRESOLVED.search(formula):
                    yield sheet.getCellByPosition(x, y), formula
