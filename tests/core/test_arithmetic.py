"""The formulas against figures that are published, or can be worked by hand."""

import math

import pytest

import xlplugin
from tests.support.logs import rows
from xlplugin.core import elo, glicko2, odds


def test_a_lead_of_one_divisor_is_ten_to_one_in_every_elo_formula():
    assert elo.delta(1700, 1500, 0, k=22, divisor=200) == pytest.approx(-20)
    assert elo.period(1700, [(1500, 1)], k=22, divisor=200) == pytest.approx(1702)
    assert elo.placings([1700, 1500], [2, 1], k=22, divisor=200) == pytest.approx([-20, 20])


def test_a_game_with_placings_uses_the_ladders_divisor():
    log, players = rows("1st|2nd|3rd\nAda|Bo|Cy"), rows("Player|Start\nCy|1700")
    ladder = xlplugin.rate(log, {"k": 33, "divisor": 200}, players)
    # Each pair plays for two thirds of K, which is 22, and Cy was ten to one against each.
    assert ladder.ratings == pytest.approx({"Ada": 1500 + 11 + 20, "Bo": 1509, "Cy": 1700 - 40})


def test_the_brier_score_is_a_mean():
    assert odds.brier([0.9, 0.3, 0.6], [1, 1, 0]) == pytest.approx((0.01 + 0.49 + 0.36) / 3)


def test_a_certain_forecast_that_fails_has_a_finite_loss():
    assert math.isfinite(odds.log_loss([0, 1], [1, 0]))
    assert odds.stretch(1, 2) == pytest.approx(1)


def test_a_glicko2_period_without_games_only_widens_the_deviation():
    widened = math.hypot(50, 0.06 * 173.7178)  # step 6 of Glickman's example
    assert glicko2.update(50, 0.06, 0, 0) == pytest.approx((0, widened, 0.06))


def glicko_change(lead, own_deviation, other_deviation, score):
    """One game by Glickman's "The Glicko system", which Glicko-2 is without volatility."""
    q = math.log(10) / 400
    g = 1 / math.sqrt(1 + 3 * (q * other_deviation / math.pi) ** 2)
    expected = 1 / (1 + 10 ** (-g * lead / 400))
    precision = 1 / own_deviation**2 + (q * g) ** 2 * expected * (1 - expected)
    return q / precision * g * (score - expected)


def test_each_glicko2_side_is_rated_by_its_own_lead_and_the_others_deviation():
    settings = {"system": "glicko2", "volatility": 0.001}
    log = rows("Winner|Loser" + "\nAda|Bo\nAda|Bo\nBo|Ada" * 4)
    players = rows("Player|Start\nCy|1250")
    table = xlplugin.standings(xlplugin.rate(log, settings, players)).records()
    ada = next(row for row in table if row["Player"] == "Ada")
    lead, deviation = ada["Rating"] - 1250, ada["Deviation"]
    after = xlplugin.rate([*log, ["Cy", "Ada"]], settings, players).ratings
    assert (after["Cy"] - 1250, after["Ada"] - ada["Rating"]) == pytest.approx(
        (glicko_change(-lead, 350, deviation, 1), glicko_change(lead, deviation, 350, 0)), abs=0.01
    )


def test_a_performance_is_found_among_ratings_too_large_for_small_steps():
    # Three points in four are odds of 3 to 1, which is 400 log10(3) points.
    assert elo.performance([1e14] * 4, 3) - 1e14 == pytest.approx(190.85, abs=0.02)
