"""Which hosts are here, what is installed in each, and the cure for each fault."""

import locale
import os
import shutil
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from pyopenvba import PyOpenVBAError

from xlplugin.errors import InputError
from xlplugin.hosts.calc import install as calc
from xlplugin.hosts.calc import office
from xlplugin.hosts.excel import addin
from xlplugin.hosts.excel import install as excel
from xlplugin.version import __version__

_OLDEST_CALC = (7, 4)


class Finding(NamedTuple):
    subject: str
    state: str
    cure: str | None = None
    """Given only for a fault."""


def examine() -> list[Finding]:
    findings = [Finding("xlplugin", f"{__version__}, with xlwings {version('xlwings')}")]
    findings += examine_calc()
    try:
        findings += examine_excel(excel.places(), _has_excel())
    except InputError:
        findings.append(Finding("Excel add-in", "only for Windows"))
    lite = "cannot be seen from here; for a Mac or the web, run: xlplugin build lite -o main.py"
    return [*findings, Finding("xlwings Lite", lite)]


def examine_calc() -> Iterator[Finding]:
    found = office.version() if office.find_program("soffice") else None
    if found is None:
        yield Finding("LibreOffice", "not found")
        return
    too_old = tuple(map(int, found.split("."))) < _OLDEST_CALC
    yield Finding("LibreOffice", found, "Install LibreOffice 7.4 or later." if too_old else None)
    if not office.has_python():
        yield Finding("LibreOffice's Python", "missing", calc.PYTHON_CURE)
    try:
        installed = calc.installed_version()
    except InputError as error:
        yield Finding("Calc extension", "could not be checked", str(error))
        return
    cure = None if installed == __version__ else "xlplugin install calc"
    yield Finding("Calc extension", installed or "not installed", cure)


def examine_excel(where: excel.Places, has_excel: bool) -> Iterator[Finding]:
    yield Finding("Excel", "found" if has_excel else "not found")
    cure = "xlplugin install excel"
    if not where.addin.exists():
        yield Finding("Excel add-in", "not installed", cure if has_excel else None)
        return
    try:
        built = addin.built_by(where.addin)
    except (PyOpenVBAError, BadZipFile):
        built = None
    state = "{}, with xlwings {}".format(*built) if built else "damaged"
    yield Finding(
        "Excel add-in", state, None if built == (__version__, version("xlwings")) else cure
    )
    config = where.config.read_bytes() if where.config.exists() else b""
    if config.decode(locale.getencoding(), "replace") == excel.config_text():
        yield Finding("Excel's Python", addin.interpreter())
    else:
        yield Finding("Excel's Python", "not this installation", cure)


def _has_excel() -> bool:
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    patterns = ("Microsoft Office/root/Office*/EXCEL.EXE", "Microsoft Office/Office*/EXCEL.EXE")
    installed = any(any(Path(root).glob(pattern)) for root in roots for pattern in patterns)
    return installed or shutil.which("excel") is not None
