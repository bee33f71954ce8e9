"""Putting the add-in where Excel for Windows loads it at every start, and taking it away."""

import locale
import os
import platform
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import safer

from xlplugin.errors import InputError
from xlplugin.hosts.excel import addin
from xlplugin.hosts.excel.vba import PROJECT

ELSEWHERE = (
    "The Excel add-in needs Windows. For Excel on a Mac or the web, use xlwings Lite: run "
    "xlplugin build lite -o main.py. For LibreOffice, run xlplugin install calc."
)
_IN_USE = "The add-in is in use. Close Excel, and try again."


class Places(NamedTuple):
    addin: Path
    config: Path


def places() -> Places:
    if platform.system() != "Windows":
        raise InputError(ELSEWHERE)
    return Places(
        Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", f"{PROJECT}.xlam"),
        Path(os.environ["USERPROFILE"], f".{PROJECT}", f"{PROJECT}.conf"),
    )


def config_text() -> str:
    return f'"INTERPRETER_WIN","{addin.interpreter()}"\r\n'


def install(where: Places) -> str:
    try:
        config = config_text().encode(locale.getencoding())  # VBA reads the system's code page.
    except UnicodeEncodeError:
        raise InputError(
            f"Excel cannot read the path {addin.interpreter()}. Install xlplugin in a folder "
            "whose name has only plain letters."
        ) from None
    try:
        for path, content in ((where.addin, addin.build_xlam()), (where.config, config)):
            with safer.open(path, "wb", make_parents=True, temp_file=True) as file:
                file.write(content)
    except PermissionError:
        raise InputError(_IN_USE) from None
    return "Installed in Excel. The functions are there from its next start."


def uninstall(where: Places) -> str:
    if not any(path.exists() for path in where):
        return "The add-in is not installed in Excel."
    for path in where:
        try:
            path.unlink(missing_ok=True)
        except PermissionError:
            raise InputError(_IN_USE) from None
        with suppress(OSError):  # The folder stays if anything else is in it.
            path.parent.rmdir()
    return "Removed from Excel."
