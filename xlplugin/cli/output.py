"""Messages, progress and exit statuses. Standard output is kept for results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DONE, NEEDS_A_LOOK, REFUSED = 0, 1, 2


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the part done. The bar shows only in a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done)
