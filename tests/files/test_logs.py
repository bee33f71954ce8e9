import json

import pytest
import xlsxwriter
import xlwt

import xlplugin
from tests.support.logs import SHARED, SHARED_LOGS, needs_shared
from xlplugin import InputError

LOG = [["Winner", "Loser", "Note"], ["Björn", "Chloé", "close, at 9; fun"], ["Søren", "Björn", ""]]
RATINGS = xlplugin.rate(LOG).ratings


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                sheet.write_row(y, 0, row)
    return path


@needs_shared
@pytest.mark.parametrize("name", SHARED_LOGS)
def test_every_shared_log_reads_right_and_makes_the_same_ladder(cli, tmp_path, name):
    known, ladder = SHARED_LOGS[name], tmp_path / "ladder.xlsx"
    source = [SHARED / "logs" / name, *(f"--set={n}={v}" for n, v in known["settings"].items())]
    problems = json.loads(cli("check", *source, "--format", "json").out)
    assert [problem["Row"] for problem in problems] == known["rows_not_rated"]
    assert cli("new", ladder, "--from", *source).status == bool(problems)
    for log in (source, [ladder]):
        run = cli("standings", *log, "--format", "json")
        assert {r["Player"]: r["Rating"] for r in json.loads(run.out)} == pytest.approx(
            known["ratings"]
        )
        assert run.status == bool(problems)


@needs_shared
def test_a_club_with_an_ampersand_is_one_team():
    ladder = xlplugin.load(SHARED / "data/england_2018-19.csv")
    assert (len(ladder.matches), len(ladder.ratings)) == (380, 20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\n")]
)
def test_text_in_any_usual_encoding_and_separator(tmp_path, encoding, separator, end):
    lines = ["Our ladder, 2026", "", *(separator.join([*row[:2], f'"{row[2]}"']) for row in LOG)]
    (tmp_path / "log.csv").write_bytes(end.join(lines).encode(encoding))
    assert xlplugin.load(tmp_path / "log.csv").ratings == RATINGS


def test_a_quote_left_open_is_not_allowed_to_swallow_matches(tmp_path):
    (tmp_path / "log.csv").write_text('Winner,Loser,Note\nAda,Bo,"oops\nBo,Cy,\nCy,Ada,\n')
    with pytest.raises(InputError, match=r"Row 2 has a .* never closed"):
        xlplugin.load(tmp_path / "log.csv")


def test_an_old_xls(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Log")
    for y, row in enumerate(LOG):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell)
    book.save(tmp_path / "log.xls")
    assert xlplugin.load(tmp_path / "log.xls").ratings == RATINGS


def test_the_log_is_found_among_other_sheets(tmp_path):
    table = [["Rank", "Player", "Points"], [1, "Ada", 9], [2, "Bo", 3]]
    path = workbook(tmp_path / "club.xlsx", Table=table, Empty=[], Games=LOG, Settings=[["Fee", 5]])
    assert xlplugin.load(path).ratings == RATINGS


def test_several_likely_sheets_are_listed(tmp_path):
    path = workbook(tmp_path / "club.xlsx", Spring=LOG[:2], Notes=[["Hello"]], Autumn=LOG)
    with pytest.raises(InputError, match=r"--sheet: Spring, Autumn\."):
        xlplugin.load(path)
    assert xlplugin.load(path, sheet="autumn").ratings == RATINGS


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Winner")
        sheet.write("XFD1048576", 1)
    with pytest.raises(InputError, match="Delete the stray cells"):
        xlplugin.load(tmp_path / "log.xlsx")
