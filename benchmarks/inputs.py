"""Made-up logs of any size, the same for every contender."""

import csv
import random
from datetime import date, timedelta

from xlplugin.workbook.template.transfer import HEADER

SINGLES_HEADER = [title for title in HEADER[:-1] if "Partner" not in title]


def matches(count, players=60, doubles=False, seed=7):
    """Rows under SINGLES_HEADER or, for doubles, the template's header."""
    chance = random.Random(seed)
    strength = {f"Player {n}": chance.gauss(0, 150) for n in range(players)}
    names, start = list(strength), date(2000, 1, 1)
    for n in range(count):
        seats = chance.sample(names, 4 if doubles else 2)
        lead = strength[seats[0]] - strength[seats[-1]]
        score = [10, chance.randrange(10)]
        if chance.random() > 1 / (1 + 10 ** (-lead / 400)):
            score.reverse()
        yield [start + timedelta(days=n * min(count // 8 + 1, 9000) // count), *seats, *score]


def log(count, players=60, doubles=False, seed=7):
    header = HEADER[:-1] if doubles else SINGLES_HEADER
    return [list(header), *matches(count, players, doubles, seed)]


def with_serial_dates(rows):
    return [[(c - date(1899, 12, 30)).days if isinstance(c, date) else c for c in r] for r in rows]


def write_csv(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path
