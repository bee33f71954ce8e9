"""Building the extension. It holds all it needs, so it can be installed by a double click."""

from pathlib import Path

import jinja2

from xlplugin.functions import FUNCTIONS
from xlplugin.hosts.archive import hosted_code, zipped
from xlplugin.hosts.calc import names
from xlplugin.version import __version__

_HOSTED = (
    "hosts/__init__.py",
    "hosts/spellings.py",
    *(f"hosts/calc/{module}.py" for module in ("__init__", "addin", "names", "repair")),
)


def extension_files() -> dict[str, bytes]:
    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
    values = {"functions": FUNCTIONS.values(), "names": names, "version": __version__}
    return {
        **{
            n: templates.get_template(n).render(values).encode() for n in templates.list_templates()
        },
        "component.py": Path(__file__).with_name("component.py").read_bytes(),
        **{f"pythonpath/{path}": code for path, code in hosted_code(*_HOSTED).items()},
    }


def build_oxt() -> bytes:
    return zipped(extension_files())
