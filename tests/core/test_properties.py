import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlplugin.core import elo, foosball, glicko2, margins, odds

ratings = st.floats(-5000, 5000)
huge = st.floats(-1e12, 1e12)
results = st.sampled_from([0, 0.5, 1])
teams = st.lists(ratings, min_size=1, max_size=3)
scores = st.tuples(st.integers(0, 10), st.integers(1, 10))


@given(ratings, ratings, results)
def test_elo_with_equal_k_is_zero_sum(ra, rb, score):
    assert elo.delta(ra, rb, score) + elo.delta(rb, ra, 1 - score) == pytest.approx(0, abs=1e-9)


@given(st.lists(st.tuples(ratings, st.integers(1, 4)), min_size=2, max_size=8))
def test_placings_are_zero_sum(field):
    assert sum(elo.placings(*zip(*field, strict=True))) == pytest.approx(0, abs=1e-9)


@given(teams, teams, scores)
def test_swapping_foosball_sides_mirrors_the_changes(a, b, score):
    games = [9] * len(a + b)
    one = foosball.play(a + b, games, len(a), score, foosball.Rules()).changes
    other = foosball.play(b + a, games, len(b), score[::-1], foosball.Rules()).changes
    assert one == pytest.approx(other[len(b) :] + other[: len(b)], abs=1e-9)


@given(huge, huge, results)
def test_no_gap_overflows(ra, rb, score):
    figures = [
        elo.delta(ra, rb, score),
        *foosball.play([ra, rb, 0], [9] * 3, 2, (10, 3), foosball.Rules()).changes,
        *glicko2.update(glicko2.Player(ra, 200, 0.06), [glicko2.Game(rb, 50, score)]),
        *(multiplier(3, ra - rb) for multiplier in margins.MULTIPLIERS.values()),
    ]
    assert all(map(math.isfinite, figures))


@given(st.floats(0, 1), st.integers(1, 30))
def test_someone_wins_every_race(share, target):
    assert sum(odds.race(share, target)) + sum(odds.race(1 - share, target)) == pytest.approx(1)


def test_fifteen_games_in_threes_make_an_established_player():
    assert not foosball.is_newcomer(sum([1 / 3] * 15), 5)


def test_glickmans_volatility_holds_to_the_papers_last_digit():
    games = [glicko2.Game(1400, 30, 1), glicko2.Game(1550, 100, 0), glicko2.Game(1700, 300, 0)]
    after = glicko2.update(glicko2.Player(1500, 200, 0.06), games)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_results_that_all_go_one_way_fit_no_alpha():
    assert odds.fit_alpha([0.7] * 5, [1] * 5) is None
