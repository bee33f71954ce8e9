"""The VBA that joins Excel to Python: our wrappers, and xlwings' own module made safe."""

import re

import jinja2

from xlplugin.errors import InputError
from xlplugin.functions import FUNCTIONS
from xlplugin.hosts.excel.wrappers import CATEGORY
from xlplugin.version import __version__

PROJECT = "xlplugin"
"""xlwings reads the user's settings from .PROJECT\\PROJECT.conf in their profile."""
UDF_MODULE = "xlplugin.hosts.excel.udfs"


def _literal(text: str) -> str:
    """Text as a VBA expression that means the same in every code page."""
    pieces = re.findall(r"[ -~]+|.", text)
    quoted = (
        '"' + p.replace('"', '""') + '"' if p.isascii() else f"ChrW({ord(p)})" for p in pieces
    )
    return " & ".join(quoted) or '""'


def rendered(template: str, **values: object) -> str:
    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__))
    templates.filters["vba"] = _literal
    source = templates.get_template(template).render(
        functions=FUNCTIONS.values(), module=UDF_MODULE, category=CATEGORY, version=__version__,
        **values,
    )  # fmt: skip
    return source.replace("\n", "\r\n") + "\r\n"


def secured(xlwings_module: str, interpreter: str) -> str:
    """xlwings' module, changed so that a workbook someone sent cannot choose what runs.

    `interpreter` is used where the user's own settings name none.
    """
    changes = {
        r'(?<=PROJECT_NAME As String = ")\w+': PROJECT,
        r"(?s)Function GetConfig\(.*?End Function\r?\n": rendered(
            "GetConfig.bas", interpreter=interpreter
        ),
        # Workbooks' folders would be searched for modules, and their names put in a command line.
        r"PYTHONPATH = AddExcelDir & .*": 'PYTHONPATH = "false"',
        # The current folder may be a workbook's. Windows looks there for cmd.exe, and Python,
        # without -P, for modules.
        r'"cmd\.exe "(?= & ConsoleSwitch)': 'Environ("ComSpec") & " "',
        r'(?<=tail = " -B )-c': "-P -c",
    }
    for pattern, replacement in changes.items():
        xlwings_module, count = re.subn(pattern, replacement.replace("\\", r"\\"), xlwings_module)
        if not count:
            raise InputError("This xlwings is not the version xlplugin needs. Reinstall xlplugin.")
    return re.sub(r"\r?\n", "\r\n", xlwings_module)
