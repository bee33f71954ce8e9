"""How each match between two sides ended, from whichever of scores, result and winner it has."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import repeat

from xlplugin.errors import InputError
from xlplugin.log import cells, scores
from xlplugin.log.body import Body
from xlplugin.log.cells import Cell
from xlplugin.log.columns import Faults, parse_column
from xlplugin.log.headings import read_heading
from xlplugin.log.layout import Roles
from xlplugin.log.matches import Score, Side, Status
from xlplugin.log.roles import SCORE_ROLES
from xlplugin.log.sides import NameReader
from xlplugin.log.survey import Column, is_filler, side_marks

NO_SCORE = Score(0.5, status=Status.FIXTURE)
_SMALL_SCORES = 1000
_WINNER_OR_TIE = re.compile(r"\b(tie|draw)", re.IGNORECASE)
"""Under "Winner/tie", the side named has not always won."""

_Verdict = float | Score | str | None
"""Side A's result according to a winner or result cell, a forfeit, or why it cannot be read."""


def read_scores(
    body: Body, names: NameReader, sides: tuple[list[Side], list[Side]], winning_score: int
) -> list[Score]:
    roles = body.layout.roles
    columns = [column for role in SCORE_ROLES for column in roles.get(role, ())]
    verdicts = _verdicts(body, names, sides)
    if "draw" in roles:
        draws = (
            body.parse("draw", lambda cell: not cells.is_flag(cell) or cells.need_flag(cell), False)
            or []
        )
        verdicts = [0.5 if draw else v for draw, v in zip(draws, verdicts, strict=False)]
    typed = zip(verdicts, *map(body.cells, columns), strict=True)
    read = partial(_score, body, columns, winning_score, _is_winner_first(roles))
    found = parse_column(typed, read, NO_SCORE, body.faults)
    if _is_chess(roles, found):
        return [
            Score.forfeit(0, 0) if score == (0.5, (0, 0), None, 0) else score for score in found
        ]
    return found


def _is_winner_first(roles: Roles) -> bool:
    """Whether the scores do not say which side is which, so that only the verdict does."""
    if "score" not in roles or "side_a" not in roles:
        return "score_a" not in roles
    pairs = [scores.need_pair(c) for c in roles["score"][0].sample if scores.looks_like_score(c)]
    return len(roles["score"]) > 1 or sum(a < b for a, b in pairs) <= len(pairs) / 10


def _is_chess(roles: Roles, found: Sequence[Score]) -> bool:
    """Whether the scores share one point between the players, as opposed to being few goals."""
    scored = [
        score.points
        for score in found[:500]
        if score.points and any(score.points) and not score.status
    ]
    if sum(a + b == 1 for a, b in scored) < 0.9 * max(len(scored), 1):
        return False
    marks = side_marks(roles.get("side_a", ()))
    is_titled_result = any(column.heading.noun == "result" for column in roles.get("score", ()))
    return (0.5, 0.5) in scored or "white" in marks or (is_titled_result and "home" not in marks)


def _score(
    body: Body,
    columns: list[Column],
    winning_score: int,
    winner_first: bool,
    typed: tuple[Cell, ...],
) -> Score:
    verdict: _Verdict = typed[0]  # type: ignore[assignment]
    roles = body.layout.roles
    if isinstance(verdict, Score):
        return verdict
    if award := scores.forfeit(typed[1:]):
        return Score.forfeit(*((verdict, 1 - verdict) if isinstance(verdict, float) else award))
    is_result = verdict is None and [column.heading.noun for column in columns] == ["result"]
    if is_result and not (is_filler(typed[1]) or scores.looks_like_score(typed[1])):
        with suppress(InputError):  # W or 1, in a column of results like 1-0
            return Score(scores.need_result(typed[1]))
    points = _points(roles, columns, typed[1:], winning_score)
    if isinstance(verdict, str) and (points is None or "score_a" not in roles or "winner" in roles):
        raise InputError(verdict)
    if not isinstance(verdict, float):
        if points is None:
            return NO_SCORE
        if "score_loser" in roles:
            raise InputError("the winner is missing; type it in")
        score = Score.from_points(*points)
    elif points is None:
        score = Score(verdict)
    elif points[0] == points[1]:  # A winner beside a level score won on penalties.
        may_be_tie = "loser" in roles and _WINNER_OR_TIE.search(roles["winner"][0].title)
        score = Score(0.5 if may_be_tie else verdict, points)
    else:
        score = Score.from_points(*points)
        if winner_first and score.result == 1 - verdict:
            score = Score.from_points(points[1], points[0])
        if score.result != verdict:
            raise InputError("the score and the winner disagree; correct one of them")
    return score


def _points(
    roles: Roles,
    columns: list[Column],
    typed: Sequence[Cell],
    winning_score: int,
) -> tuple[float, float] | None:
    filled = [cell for cell in typed if not is_filler(cell)]
    if not filled:
        return None
    if "score" in roles:
        if len(filled) > 1 and all(map(scores.looks_like_score, filled)):
            return scores.need_pair(" ".join(map(cells.text, filled)))
        return [scores.need_pair(cell) for cell in filled][-1]
    points, half = [], len(typed) // 2
    for at, (column, cell) in enumerate(zip(columns, typed, strict=True)):
        if half > 1 and is_filler(cell) and is_filler(typed[at - half]):
            continue  # a set that was not needed
        if is_filler(cell):
            raise InputError(f"no score under {column.label}; type it in, 0 if it was nil")
        points.append(scores.need_points(cell, small=column.typical < _SMALL_SCORES))
    if half > 1:
        return scores.sets_won(list(zip(points, points[len(points) // 2 :], strict=False)))
    if len(points) == 2:
        return points[0], points[1]
    return (float(winning_score), points[0]) if points[0] < winning_score else None


def _verdicts(
    body: Body, names: NameReader, sides: tuple[list[Side], list[Side]]
) -> Sequence[_Verdict]:
    roles = body.layout.roles
    if "side_a" not in roles:
        return [1.0] * len(body.rows)
    role = next((role for role in ("winner", "result", "result_b") if role in roles), None)
    if role is None:
        return [None] * len(body.rows)
    column = roles[role][0]
    words = _words(role, column, roles)

    def by_word(cell: Cell) -> _Verdict:
        if award := scores.forfeit([cell]):
            return Score.forfeit(*award[:: -1 if role == "result_b" else 1])
        if is_filler(cell):
            return None
        if role == "winner" and cells.number(cell) is not None and cells.key(cell) not in words:
            raise InputError(f"{cells.quoted(cell)} is not a side")
        heading = read_heading(cell)  # "Team 2", "Red wins"
        word = heading.marks[0] if heading.exact and len(heading.marks) == 1 else ""
        result = scores.need_result(word if word in words and cell not in words else cell, words)
        return 1 - result if role == "result_b" else result

    unread: Faults = {}
    typed = body.cells(column)
    verdicts = parse_column(typed, by_word, None, unread)
    # A player's name comes before any other meaning: the winner may be called "A" or "Red".
    winners: Iterable[set[int | None]] = repeat(set())
    if role == "winner":
        winners = map(cache(names.known), typed)
    for i, (named, side_a, side_b) in enumerate(zip(winners, *sides, strict=False)):
        if i in unread and role != "winner":
            named = names.known(typed[i])
        if named and named <= set(side_a):
            verdicts[i] = 1.0
        elif named and named <= set(side_b):
            verdicts[i] = 0.0
        elif i in unread:
            verdicts[i] = (
                unread[i] if role != "winner" else _stranger(typed[i], names, side_a, side_b)
            )
    return verdicts


def _stranger(cell: Cell, names: NameReader, side_a: Side, side_b: Side) -> str:
    a, b = map(names.roster.join, (side_a, side_b))
    return f"the winner {cells.quoted(cell)} did not play; type {a}, {b} or draw"


def _words(role: str, column: Column, roles: Roles) -> dict[str, float]:
    """What each word means in this column, given what the sides are called."""
    words = dict(scores.RESULT_WORDS) if role != "winner" else dict.fromkeys(scores.DRAW_WORDS, 0.5)
    words |= {"x": 0.5, "a": 1.0, "b": 0.0, "home": 1.0, "away": 0.0}
    for side, result in (("side_a", 1.0), ("side_b", 0.0)):
        for mark in side_marks(roles[side]) - {"1", "2", "own", "opponent"}:
            words[mark] = result
            if role == "winner" or not column.keys & {"l", "loss"}:
                words[mark[0]] = result
    if "h" in column.keys:
        words |= {"h": 1.0, "a": 0.0}
    numbers = column.numbers
    zeros, twos = numbers.count(0), numbers.count(2)
    names_a_side = role == "winner" or (
        0.5 not in numbers and (10 * twos > len(numbers) or (twos and not zeros))
    )
    by_name = role == "winner" and any(column.keys & c.keys - {"1", "2"} for c in roles["side_a"])
    if names_a_side and zeros and not by_name and not (role == "winner" and twos):
        if not any(score in roles for score in SCORE_ROLES):
            raise InputError(
                f"In the column {column.label}, 0 could mean a draw, a loss or the first side. "
                "Set column_result to it if it holds side A's result as 1, 0.5 or 0; else "
                "retype it as W, D and L."
            )
    elif names_a_side:
        words |= {"1": 1.0, "2": 0.0, "0": 0.5}
    elif -1 in numbers and 0.5 not in numbers and 10 * numbers.count(-1) > len(numbers):
        words |= {"-1": 0.0, "0": 0.5}
    return words
