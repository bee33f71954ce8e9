"""Real Calc. Each time is an edit, and then reading every result so that none is left undone."""

from benchmarks import inputs
from benchmarks.timing import XLPLUGIN, agree, compare, medians, note, process
from tests.support.calc import Calc, launchers
from xlplugin.hosts.calc.oxt import extension_files

COUNT, PLAYERS = 10_000, 60
LAST = COUNT + 1
_IDLE = b"""

def _method(function):
    def method(self, *arguments):
        if not function.takes_log:
            return ((0.0,),)
        arguments[1].getDataArray()
        return (("",),)

    return method
"""
"""Added to the add-in, it makes one that takes each range's values and does nothing with them."""


def newest_calc(extension=None):
    return Calc(list(launchers().values())[-1], extension)


def _ours(calc):
    calc.enter(f"F1:G{LAST}", f"=LADDER_CHANGES(A1:E{LAST})", array=True)
    calc.enter(f"L1:N{PLAYERS + 1}", f"=LADDER_STANDINGS(A1:E{LAST})", array=True)


def _formulas(calc, rating_before):
    """F is A's change, G and H are the ratings before it, and I and J those after."""

    def row(n):
        ratings = [rating_before(f"{side}{n}", n) if n > 2 else "=1500" for side in "BC"]
        change = f"=32*((D{n}>E{n})-1/(1+10^((H{n}-G{n})/400)))"
        return [change, *ratings, f"=G{n}+F{n}", f"=H{n}-F{n}"]

    calc.fill(f"F2:J{LAST}", [row(n) for n in range(2, LAST + 1)])
    table = [[f"Player {p}", rating_before(f"M{p + 2}", LAST + 1)] for p in range(PLAYERS)]
    calc.fill(f"M2:N{PLAYERS + 1}", table)


def _by_xmatch(name, n):
    a, b = (f"IFERROR(XMATCH({name};{c}$1:{c}{n - 1};0;-1);0)" for c in "BC")
    after = f"IF(a>b;INDEX(I$1:I{n - 1};a);INDEX(J$1:J{n - 1};b))"
    return f"=LET(a;{a};b;{b};IF(a+b=0;1500;{after}))"


def _by_sumif(name, n):
    gains, losses = (f"SUMIF({c}$2:{c}{n - 1};{name};F$2:F{n - 1})" for c in "BC")
    return f"=1500+{gains}-{losses}"


def _edit(row, number):
    """A score that no earlier round had, so that no remembered answer can serve."""
    return ["put", f"D{row}", [[20 + number, 0] if number % 2 else [0, 20 + number]]]


def formulas(folder, seed):
    rows = inputs.with_serial_dates(inputs.log(COUNT, PLAYERS, seed=seed))
    settle = ["settle", f"F2:F{LAST}", f"N2:N{PLAYERS + 1}"]
    with newest_calc() as ours, newest_calc() as xmatch, newest_calc() as sumif:
        for calc in (ours, xmatch, sumif):
            calc.open()
            calc.put("A1", rows)
        _ours(ours)
        _formulas(xmatch, _by_xmatch)
        _formulas(sumif, _by_sumif)

        def everything(calc):
            edit = [["automatic", False], ["automatic", True]]
            return lambda n: (
                calc.timed([edit[0], _edit(LAST, n)]),
                calc.timed([["recalculate"], settle]),
                calc.timed(edit[1:]),
            )[1]

        mine, theirs = medians(everything(ours), everything(xmatch), rounds=9)
        compare("Calc, 10,000 matches, all recalculated", mine, "XMATCH formulas", theirs, 4)
        sumif.timed([_edit(LAST, 8), settle])
        timers = (
            lambda n, calc=calc: calc.timed([_edit(2, n), settle]) for calc in (ours, xmatch, sumif)
        )
        mine, *theirs = medians(*timers, rounds=3)
        compare(
            "Calc, 10,000 matches, the first corrected",
            mine,
            "faster of XMATCH and SUMIF",
            min(theirs),
            50,
        )
        for peer in (xmatch, sumif):
            agree(*(dict(calc.get(f"M2:N{PLAYERS + 1}")) for calc in (ours, peer)))

        ours.open()
        ours.put("A1", [[1400 + n % 200, 1500, n % 2] for n in range(COUNT)])
        ours.fill(f"D1:D{COUNT}", [[f"=ELO_DELTA(A{n};B{n};C{n})"] for n in range(1, COUNT + 1)])
        steps = [["recalculate"], ["settle", f"D1:D{COUNT}"]]
        note("Calc, 10,000 ELO_DELTA cells", *medians(lambda _: ours.timed(steps)))


def template(folder, seed):
    idle = extension_files()
    idle["pythonpath/xlplugin/hosts/calc/addin.py"] += _IDLE
    settle = [
        "settle",
        "Standings!A1:R45",
        "History!A1:L105",
        "Player card!A1:C15",
        "Head to head!A1:Q20",
        "Calculator!A1:K43",
        "Problems!A1:C105",
        "Workings!A1:N50",
    ]
    for system, doubles in (("elo", False), ("foosball", True)):
        for count in (500, 10_000):
            log = inputs.write_csv(folder / "log.csv", inputs.log(count, 25, doubles, seed))
            with newest_calc() as ours, newest_calc(idle) as nothing:
                for name, calc in (("ours", ours), ("idle", nothing)):
                    process(
                        *XLPLUGIN,
                        "new",
                        folder / f"{name}.xlsx",
                        "--force",
                        "--from",
                        log,
                        f"--set=system={system}",
                    )
                    calc.open(folder / f"{name}.xlsx")
                    calc.timed([settle])
                match = ["", "Player 1", "", "Player 2", "", 10, 3]
                timers = (
                    lambda n, calc=calc, top=count + 2, match=match: calc.timed(
                        [["put", f"Matches!A{top + n}", [match]], settle]
                    )
                    for calc in (ours, nothing)
                )
                mine, theirs = medians(*timers, rounds=9)
                assert f"{count + 9:,} matches" in ours.shown("Standings!A2")
            kind = "doubles" if doubles else "singles"
            work = f"Calc template, {system} {kind}, a match added to {count:,}"
            compare(work, mine, "an idle add-in", theirs, 1 / 1.5)
