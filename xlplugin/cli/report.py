"""The command that makes a web page."""

from argparse import Namespace
from pathlib import Path

from xlplugin.cli.output import progress_bar, say
from xlplugin.cli.tables import read_ladder, report_problems
from xlplugin.errors import InputError, about
from xlplugin.files.logs import title_from
from xlplugin.files.storage import refuse_to_overwrite, write_file
from xlplugin.log import cells
from xlplugin.report.page import render_page


def run(options: Namespace) -> int:
    path = Path(options.output)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError("Name a page that ends in .html.")
    refuse_to_overwrite(map(Path, filter(None, [*options.logs, options.players])), [path])
    source, ladder = read_ladder(options)
    title = cells.text(options.title) or source.title or title_from(Path(options.logs[0]))
    with about(path), progress_bar("Making the page") as progress:
        write_file(path, render_page(ladder, title, progress).encode())
    say(f"Made {path}.")
    return report_problems(ladder)
