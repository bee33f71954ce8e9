"""The one reader of match logs, for every host and kind of file."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import filterfalse

from xlplugin.errors import InputError
from xlplugin.log import cells
from xlplugin.log.body import Body
from xlplugin.log.cells import Cell, Grid
from xlplugin.log.choosing.choose import choose
from xlplugin.log.columns import Faults, fill_down, parse_column, positions
from xlplugin.log.crosstables import from_crosstable
from xlplugin.log.games import note_self_play, read_games
from xlplugin.log.layout import Layout, Reading
from xlplugin.log.log import Log, Origin, Problem
from xlplugin.log.matches import Matches, Score, Status
from xlplugin.log.mirrors import without_mirrors
from xlplugin.log.outcomes import NO_SCORE
from xlplugin.log.placings import Games
from xlplugin.log.repeats import repeats
from xlplugin.log.roles import VENUES
from xlplugin.log.roster import ignored_columns, read_roster
from xlplugin.log.scores import need_result
from xlplugin.log.sides import NameReader
from xlplugin.log.slips import impossible_scores
from xlplugin.log.timeline import (
    Timeline,
    date_cells,
    is_newest_first,
    playing_order,
    read_timeline,
)
from xlplugin.log.words import in_words

MOST_ROWS = 1_048_576
"""As many as a sheet holds."""
_TOO_LONG = f"The log has more than {MOST_ROWS:,} rows or matches. Split it."
_MOST_WEIGHT = 1000


def read_log(
    rows: Grid,
    players: Grid,
    reading: Reading,
    epoch: datetime = cells.EPOCH,
    origins: Sequence[Origin] = (),
) -> Log:
    """The matches in a log's rows, header included. `players` is a players table."""
    if len(rows) > MOST_ROWS:
        raise InputError(_TOO_LONG)
    rows, roster = _without_empty_tail(rows), read_roster(players)
    notes: list[str] = []
    if not (reading.columns or reading.is_ladder) and (crosstable := from_crosstable(rows)):
        rows, *notes = crosstable
    layout = choose(rows, reading).layout
    body, timeline = Body(rows, layout), Timeline()
    if "date" in layout.roles:
        times = next(iter(body.role("time")), None)
        timeline = read_timeline(date_cells(body.role("date")), times, reading.date_order, epoch)
    body.faults.update(timeline.faults)
    games = read_games(body, roster, reading, _days(timeline, layout))
    matches = _every_row(body, games, timeline)
    _note_slips(body, matches, reading)
    counts = body.parse("count", _need_count, 1)
    notes += [layout.describe(), *timeline.notes, *_conventions(layout, games.names, reading)]

    dropped = body.faults.keys() | games.merged | _further_rows(body, games)
    if dropped or counts:
        matches = matches.take(
            _repeated(filterfalse(dropped.__contains__, range(len(matches))), counts)
        )
    matches, on_mirrors = without_mirrors(matches, layout, roster, reading.both_sides)
    told = reading.newest_first
    newest_first = is_newest_first(matches.date or ()) if told is None else told
    if order := playing_order(
        matches.date or [cells.EPOCH] * len(matches) * newest_first, newest_first
    ):
        matches = matches.take(order)
    if newest_first:
        notes.append("The newest match is at the top, so rows are rated from the bottom up.")
    matches = matches if timeline.has_years else replace(matches, date=None)
    played, forfeits, fixtures = matches.by_status()

    _refuse_overlap(played, origins)
    faults = {
        body.row_number(i): why for i, why in body.faults.items() if not body.holds_no_match(i)
    }
    faults |= dict.fromkeys(
        _overdue(fixtures, matches),
        "there is no result yet; type it in, or clear the row if it was never played",
    )
    if len(forfeits):
        notes.append(f"Forfeits and byes, which are not rated: {len(forfeits):,}.")
    if len(fixtures):
        notes.append(f"Fixtures, which have no result yet: {len(fixtures):,}.")
    notes += [*on_mirrors, *ignored_columns(players)]
    if len(played):
        example = played[next((i for i, s in enumerate(played.score) if s.result != 0.5), 0)]
        place = origins[example.row - 1] if origins else Origin("", example.row)
        notes.append(f"For example, in {place} {in_words(example, roster)}.")
    left_out = tuple(Problem.of(*fault) for fault in sorted(faults.items()))
    return Log(
        played,
        roster.closed(),
        forfeits,
        fixtures,
        left_out,
        tuple(notes),
        rows,
        layout,
        timeline,
        origins,
        newest_first,
    )


def read_results(
    side_a: Sequence[Cell], side_b: Sequence[Cell], results: Sequence[Cell], players: Grid,
    team_separator: str | None,
) -> Log:  # fmt: skip
    """A log from three lists, in which any bad entry is an error."""
    if not len(side_a) == len(side_b) == len(results):
        raise InputError("side_a, side_b and results must be of the same length.")
    faults: Faults = {}
    names = NameReader([], read_roster(players), team_separator)
    a, b = names.read([side_a], "side_a", faults), names.read([side_b], "side_b", faults)
    for index in names.byes(a, b, faults):
        faults[index] = "a bye is not a match"
    note_self_play(a, b, names, faults)
    scores = parse_column(results, lambda cell: Score(need_result(cell)), NO_SCORE, faults)
    if faults:
        raise InputError(f"Match {min(faults) + 1}: {faults[min(faults)]}.")
    matches = Matches(range(1, len(a) + 1), a, b, scores, singles=names.largest_side == 1)
    return Log(matches, names.roster.closed())


def _without_empty_tail(rows: Grid) -> Grid:
    end = len(rows)
    while end and not any(rows[end - 1]):
        end -= 1
    return rows if end == len(rows) else rows[:end]


def _days(timeline: Timeline, layout: Layout) -> Sequence[Hashable]:
    """What tells games apart, beside any column that names them. Alone, the time does too."""
    if not (timeline.dates and layout.row_per_player):
        return ()
    return (
        [moment.date() for moment in timeline.dates] if "game" in layout.roles else timeline.dates
    )


def _every_row(body: Body, games: Games, timeline: Timeline) -> Matches:
    """An entry for each row, the faulty ones too."""
    side_a, side_b, score = games[:3]
    ground = body.parse("neutral", lambda cell: float(not cells.need_flag(cell)), 1.0)
    unrated = body.parse("unrated", cells.need_flag, False) or body.parse(
        "rated", lambda cell: not cells.need_flag(cell), False
    )
    weight = body.parse("weight", _need_weight, 1.0)
    spellings: dict[str, str] = {}

    def season(cell: Cell) -> str:
        return spellings.setdefault(cells.key(cell), cells.text(cell))

    is_lists = not body.layout.has_two_sides
    largest = max(map(len, side_a + side_b), default=1) if is_lists else games.names.largest_side
    return Matches(
        range(body.row_number(0), body.row_number(len(body.rows))), side_a, side_b, score,
        timeline.dates, ground or body.parse("venue", _need_venue, 1.0),
        unrated=unrated if unrated and any(unrated) else None,
        weight=weight if weight and set(weight) != {1.0} else None,
        season=fill_down(body.parse("season", season, None) or []) or None,
        singles=largest <= 1,
    )  # fmt: skip


def _note_slips(body: Body, matches: Matches, reading: Reading) -> None:
    if body.layout.has_two_sides:
        body.faults |= impossible_scores(matches, reading.winning_score) | body.faults
    if reading.dates_every_row and len(body.role("date")) == 1 and not body.layout.row_per_player:
        (dates,) = body.role("date")
        blanks = {cell for cell in set(dates) if cells.is_blank(cell)}
        first = next((i for i, cell in enumerate(dates) if cell not in blanks), len(dates))
        for index in positions(map(blanks.__contains__, dates) if blanks else ()):
            if index > first and matches.score[index].status is not Status.FIXTURE:
                body.faults.setdefault(
                    index, "there is no date; type it, or press Ctrl+; for today"
                )


def _further_rows(body: Body, games: Games) -> set[int]:
    """The rows of a match between two sides that come after its first, by the `game` columns."""
    if not (body.layout.has_two_sides and "game" in body.layout.roles):
        return set()
    first: dict[Hashable, int] = {}
    rows = enumerate(zip(games.side_a, games.side_b, *body.role("game"), strict=True))
    return {
        i
        for i, (a, b, *ids) in rows
        if any(ids) and first.setdefault((frozenset((a, b)), *ids), i) != i
    }


def _repeated(indexes: Iterator[int], counts: Sequence[int] | None) -> list[int]:
    if counts and sum(counts) > MOST_ROWS:
        raise InputError(_TOO_LONG)
    return [i for i in indexes for _ in range(counts[i])] if counts else list(indexes)


def _refuse_overlap(matches: Matches, origins: Sequence[Origin]) -> None:
    for first, last, original in repeats(matches) if origins else ():
        start, end, other = origins[first - 1], origins[last - 1], origins[original - 1]
        if start.part != other.part:
            raise InputError(
                f"The logs overlap: rows {start.row} to {end.row} of {start.part} are also there "
                f"from {other}. They would count twice, so delete them from one."
            )


def _overdue(fixtures: Matches, everything: Matches) -> Sequence[int]:
    """The rows of the fixtures that are older than the latest result."""
    if not len(fixtures):
        return ()
    last = max(positions(score.status is Status.PLAYED for score in everything.score), default=0)
    earlier = (
        match for match in everything.take(slice(last)) if match.score.status is Status.FIXTURE
    )
    latest = everything[last].date
    return [m.row for m in earlier if not (m.date and latest and m.date.date() == latest.date())]


def _need_weight(cell: Cell) -> float:
    weight = cells.need_amount(cell)
    if weight > _MOST_WEIGHT:
        raise InputError(f"{cells.quoted(cell)} is above {_MOST_WEIGHT}")
    return weight


def _need_count(cell: Cell) -> int:
    if not (count := cells.need_amount(cell)).is_integer():
        raise InputError(f"{cells.quoted(cell)} is not a whole number")
    return int(count)


def _need_venue(cell: Cell) -> float:
    if cells.key(cell) not in VENUES:
        raise InputError(f"{cells.quoted(cell)} is not home, away or neutral")
    return VENUES[cells.key(cell)]


def _conventions(layout: Layout, names: NameReader, reading: Reading) -> Iterator[str]:
    if names.teams:
        yield "Cells with several names are teams; team_separator changes that."
    if "score_loser" in layout.roles and "score_winner" not in layout.roles:
        points = reading.winners_points
        yield f"Winners are taken to have {points} points; winning_score changes that."
