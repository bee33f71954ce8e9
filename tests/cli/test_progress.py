import io
import sys
import time

import pytest

from tests.support.logs import simulated
from xlplugin.cli import output
from xlplugin.files.logs import Source


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def wait_for(self, text):
        deadline = time.monotonic() + 30
        while text not in self.getvalue():
            assert time.monotonic() < deadline, self.getvalue()
            time.sleep(0.01)


def test_long_work_shows_its_time_and_then_its_bar_and_leaves_a_clean_line(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with output.progress_bar("Rating") as progress:
        terminal.wait_for("Rating... 00:00")
        progress(0.25)
        terminal.wait_for("Rating:  25%")
    assert terminal.getvalue().endswith(" \r")


def test_short_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(output, "_PATIENCE", 60)
    with output.progress_bar("Rating") as progress:
        progress(1)
    assert terminal.getvalue() == ""


def test_nothing_shows_outside_a_terminal(capsys):
    with output.progress_bar("Rating") as progress:
        progress(0.5)
        time.sleep(0.8)
    assert capsys.readouterr() == ("", "")


def test_rating_tells_how_far_it_has_come():
    told = []
    Source(simulated(2500)[0], {}, ()).rated(progress=told.append)
    assert told == pytest.approx([0.4, 0.8, 1])
