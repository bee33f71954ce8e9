"""Adding the extension to LibreOffice and taking it away, through its own unopkg."""

import os
import re
import tempfile
from pathlib import Path

from xlplugin.errors import InputError
from xlplugin.hosts.calc import office
from xlplugin.hosts.calc.names import EXTENSION
from xlplugin.hosts.calc.oxt import build_oxt

PYTHON_CURE = "On Debian or Ubuntu, install python3-uno and libreoffice-script-provider-python."


def install() -> str:
    with tempfile.TemporaryDirectory() as folder:
        extension = Path(folder, "xlplugin.oxt")
        extension.write_bytes(build_oxt())
        _unopkg("add", "--force", str(extension))
    return "Installed in LibreOffice. The functions are there from its next start."


def uninstall() -> str:
    if installed_version() is None:
        return "The extension is not installed in LibreOffice."
    _unopkg("remove", EXTENSION)
    return "Removed from LibreOffice."


def installed_version() -> str | None:
    entry = rf"Identifier: {re.escape(EXTENSION)}\s+Version: (\S+)\s+URL: .*\s+is registered: (\w+)"
    found = re.search(entry, _unopkg("list"))
    return found and (found[1] if found[2] == "yes" else f"{found[1]}, but not working")


def _scope() -> list[str]:
    """unopkg lets root install only for all users."""
    return ["--shared"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []


def _unopkg(*arguments: str) -> str:
    done = office.run("unopkg", *arguments, *_scope())
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).split())
        cure = "Close LibreOffice and try again." if office.has_python() else PYTHON_CURE
        raise InputError(f"{cure} LibreOffice said: {said}")
    return done.stdout
