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
        _change("add", "--force", str(extension))
    return "Installed in LibreOffice. The functions are there from its next start."


def uninstall() -> str:
    if installed_version() is None:
        return "The extension is not installed in LibreOffice."
    _change("remove", EXTENSION)
    return "Removed from LibreOffice."


def installed_version() -> str | None:
    listing = office.run("unopkg", "list", *_scope()).stdout
    found = re.search(rf"Identifier: {re.escape(EXTENSION)}\s+Version: (\S+)", listing)
    return found[1] if found else None


def _scope() -> list[str]:
    """unopkg lets root install only for all users."""
    return ["--shared"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []


def _change(*arguments: str) -> None:
    done = office.run("unopkg", *arguments, *_scope())
    if done.returncode:
        said = " ".join((done.stderr or done.stdout).split())
        raise InputError(f"Close LibreOffice and try again. {PYTHON_CURE} LibreOffice said: {said}")
