"""Messages, progress and exit statuses. Standard output is kept for results."""

import shutil
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread

from xlplugin.ladder.replay import Progress, unwatched

DONE, NEEDS_A_LOOK, REFUSED = 0, 1, 2
_PATIENCE, _PAUSE = 0.5, 0.2
"""In seconds: before progress first shows, and between its updates."""
_CLOCK, _BAR = "{desc}... {elapsed}", "{l_bar}{bar}| {remaining} left"
_TERMINAL = RLock()


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def say(message: str, is_result: bool = False) -> None:
    with _TERMINAL:
        if sys.stderr.isatty():  # Clear any bar.
            print(end=f"\r{'':{shutil.get_terminal_size().columns - 1}}\r", file=sys.stderr)
        print(printable(message), file=sys.stdout if is_result else sys.stderr, flush=True)


@contextmanager
def progress_bar(label: str, is_wanted: bool = True) -> Iterator[Progress]:
    """In a terminal, long work shows the time so far, and a bar if it tells how much is done."""
    if not (is_wanted and sys.stderr.isatty()):
        yield unwatched
        return
    from tqdm import tqdm

    tqdm.set_lock(_TERMINAL)
    latest, ended = deque([0.0], maxlen=1), Event()
    bar = tqdm(desc=label, total=1, leave=False, delay=_PATIENCE, miniters=0, bar_format=_CLOCK)

    def paint() -> None:
        while not ended.wait(_PAUSE):
            bar.bar_format = _BAR if latest[0] else _CLOCK
            bar.update(latest[0] - bar.n)

    painter = Thread(target=paint, daemon=True)
    with bar:
        painter.start()
        try:
            yield latest.append
        finally:
            ended.set()
            painter.join()
