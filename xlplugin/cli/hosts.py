"""The commands that set up spreadsheet programs."""

from argparse import Namespace
from pathlib import Path

from xlplugin.cli.output import DONE, NEEDS_A_LOOK, progress_bar, say
from xlplugin.errors import InputError
from xlplugin.files.storage import write_file
from xlplugin.hosts import doctor as examination
from xlplugin.hosts.calc import install as calc
from xlplugin.hosts.calc.oxt import build_oxt
from xlplugin.hosts.excel import install as excel
from xlplugin.hosts.excel.addin import build_xlam
from xlplugin.hosts.excel.lite import build_lite

_BUILDS = {
    "calc": (build_oxt, "xlplugin.oxt"),
    "excel": (build_xlam, "xlplugin.xlam"),
    "lite": (build_lite, "main.py"),
}


def set_up(options: Namespace) -> int:
    installing = options.command == "install"
    with progress_bar("Installing" if installing else "Removing"):
        if options.host == "calc":
            outcome = calc.install() if installing else calc.uninstall()
        else:
            outcome = (excel.install if installing else excel.uninstall)(excel.places())
    say(outcome)
    return DONE


def build(options: Namespace) -> int:
    make, usual_name = _BUILDS[options.host]
    path, suffix = Path(options.output or usual_name), Path(usual_name).suffix
    if path.suffix.lower() != suffix:
        raise InputError(f"Name a file that ends in {suffix}.")
    if options.output is None and path.exists():
        raise InputError(f"{path} exists already. To replace it, add -o {path}.")
    write_file(path, make())
    say(f"Made {path}.")
    return DONE


def doctor(options: Namespace) -> int:
    with progress_bar("Checking"):
        findings = examination.examine()
    for subject, state, cure in findings:
        print(f"{subject}: {state}" + (f"\n  To cure this: {cure}" if cure else ""))
    return NEEDS_A_LOOK if any(finding.cure for finding in findings) else DONE
