"""Entering formulas again as a document opens. This runs in LibreOffice's own Python.

Calc 7.4 loads our plain names from an .xlsx as #NAME?, and no version knows xlwings Lite's
spelling. Such a formula works once it has been entered again.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import unohelper
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.task import XJob

from xlplugin.functions import FUNCTIONS
from xlplugin.hosts.spellings import respelled

# A formula that Calc has understood shows the service's name instead.
_UNRESOLVED = re.compile(rf"({'|'.join(FUNCTIONS)})\(", re.IGNORECASE)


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
    cells = [cell for sheet in document.Sheets for cell in _unresolved_cells(sheet)]
    if not names and not cells:
        return
    was_modified, could_change = document.isModified(), document.IsChangeReadOnlyEnabled
    document.IsChangeReadOnlyEnabled = True
    document.UndoManager.lock()
    document.addActionLock()
    try:
        for name in names:
            name.Content = respelled(name.Content)
        for cell in cells:
            _enter_again(cell)
    finally:
        document.removeActionLock()
        document.UndoManager.unlock()
        document.IsChangeReadOnlyEnabled = could_change
        if document.isModified() != was_modified:
            document.setModified(was_modified)


def _defined_names(document: Any) -> Iterator[Any]:
    for scope in (document, *document.Sheets):
        yield from map(scope.NamedRanges.getByName, scope.NamedRanges.ElementNames)


def _unresolved_cells(sheet: Any) -> Iterator[Any]:
    """Each plain formula cell that needs it, and the whole range of each array formula."""
    for block in sheet.queryContentCells(FORMULA):
        covered: set[tuple[int, int]] = set()
        origin = block.RangeAddress
        for y, row in enumerate(block.getFormulaArray()):
            for x, formula in enumerate(row):
                if (x, y) in covered or not _UNRESOLVED.search(formula):
                    continue
                cell = block.getCellByPosition(x, y)
                if formula.startswith("{"):
                    cell = sheet.createCursorByRange(cell)
                    cell.collapseToCurrentArray()
                    area = cell.RangeAddress
                    covered.update(
                        (column - origin.StartColumn, line - origin.StartRow)
                        for column in range(area.StartColumn, area.EndColumn + 1)
                        for line in range(area.StartRow, area.EndRow + 1)
                    )
                    if (area.StartColumn, area.StartRow) != (origin.StartColumn + x, origin.StartRow + y):
                        continue
                yield cell


def _enter_again(area: Any) -> None:
    formula = area.getCellByPosition(0, 0).Formula
    if formula.startswith("{"):
        area.setArrayFormula(respelled(formula[1:-1]))
    else:
        area.Formula = respelled(formula)
