"""The command line. Commands import what they need as they run, so that each starts quickly."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from xlplugin.cli.arguments import parser
from xlplugin.cli.output import REFUSED, say
from xlplugin.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    options = parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    module, _, function = options.run.partition(":")
    # A log is millions of small objects that all stay alive; looking for garbage doubles the time.
    thresholds = gc.get_threshold()
    gc.set_threshold(5_000_000)
    try:
        status: int = getattr(import_module(f"xlplugin.cli.{module}"), function)(options)
        sys.stdout.flush()
    except InputError as error:
        say(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as head, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        gc.set_threshold(*thresholds)
    return status
