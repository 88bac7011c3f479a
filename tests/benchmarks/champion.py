"""On the varied casinos that played no part in tuning: Gittins against its rivals, and the long run."""

from statistics import geometric_mean

from bandit_gui.casino.simulate import result_of
from tests.benchmarks.harness import Figure
from tests.helpers import coins, experiment, spec
from tests.varied_casinos import CASINOS, LUCK, RIVALS, RUNS, UNLIKE, stored_regrets

CHECKED = [casino for casino in CASINOS if not casino.for_tuning]
LASTING = ("ucb", "ucb_tuned", "kl_ucb", "thompson", "gittins")
SHORT, LONG = 1000, 10_000
TESTBED, TEN_COINS = ([spec("drawn", kind=kind, count=10)] for kind in ("normal", "bernoulli"))
RECORDS = {  # machines, rounds, runs, the regret to beat
    "four-machines": ([spec("drawn", kind="exponential", count=4)], 1000, 60_000, 35),
    "testbed": (TESTBED, 1000, 60_000, 49.7),  # tor/libbandit
    "10 random coins": (TEN_COINS, 500, 20_000, 16.15),  # DataWraith/banditbench
    # Baudry, Kaufmann and Maillard (2020)
    "testbed, long": (TESTBED, 20_000, 2000, 125.7),
    "10 random coins, long": (TEN_COINS, 20_000, 2000, 52.2),
    "10 poor coins": (coins(0.1, *[0.05, 0.03, 0.01] * 3), 20_000, 2000, 89),
}


def regrets(machines, rounds, runs, *strategies):
    setup = experiment(machines, *strategies, rounds=rounds, runs=runs, seed=LUCK)
    return result_of(setup).regrets.mean(axis=1)


def against_rivals():
    stored = stored_regrets()
    ours = {casino.name: regrets(casino.machines, casino.rounds, RUNS, "gittins")[0] for casino in CHECKED}
    best = {name: min(stored[name][rival] for rival in RIVALS) for name in ours}
    ratios = {name: ours[name] / best[name] for name in ours}
    before = {name: stored[name]["gittins"] / best[name] for name in ours}

    def summary(values, names):
        chosen = [values[name] for name in names]
        return f"{geometric_mean(chosen):.2f}, at worst {max(chosen):.2f}"

    unit, over = "× the best rival", sum(ratio > 1.5 for ratio in ratios.values())
    remark = f"at 0d40b87: {summary(before, ours)}"
    yield Figure(
        "Gittins, geometric mean", geometric_mean(ratios.values()), unit, at_most=0.85, remark=remark
    )
    remark = f"{over} of {len(ratios)} over 1.5"
    yield Figure("Gittins, at worst", max(ratios.values()), unit, at_most=1.5, remark=remark)
    for sort in dict.fromkeys(casino.sort for casino in CHECKED):
        names = [casino.name for casino in CHECKED if casino.sort == sort]
        remark = (
            f"{summary(ratios, names)}; at 0d40b87: {summary(before, names)};"
            f" mean regret {sum(map(ours.get, names)) / len(names):.0f},"
            f" at 0d40b87 {sum(stored[name]['gittins'] for name in names) / len(names):.0f}"
        )
        yield Figure(sort, geometric_mean(map(ratios.get, names)), unit, remark=remark)
    for rival in (*RIVALS, "gittins"):
        ratio = geometric_mean(ours[name] / stored[name][rival] for name in ours)
        total = sum(ours.values()) / sum(stored[name][rival] for name in ours)
        yield Figure(f"Against {rival} at 0d40b87", ratio, "×", remark=f"{total:.2f}× in summed regret")


def is_learnable(casino):
    """Whether `SHORT` pulls of each would put the best machine two standard errors above every other."""
    best, *others = experiment(casino.machines).each_machine()
    return all(
        SHORT * (best.expected() - other.expected()) ** 2
        >= 4 * (best.deviation() ** 2 + other.deviation() ** 2)
        for other in others
    )


def in_the_long_run():
    unlike = [casino for casino in CHECKED if casino.sort in {sort.__name__ for sort in UNLIKE}]
    growths = {
        casino.name: regrets(casino.machines, LONG, 400, *LASTING)
        / regrets(casino.machines, SHORT, RUNS, *LASTING)
        for casino in unlike
    }
    learnable = {casino.name for casino in unlike if is_learnable(casino)}
    for place, tag in enumerate(LASTING):
        easy, hard = (
            [growth[place] for name, growth in growths.items() if (name in learnable) == wanted]
            for wanted in (True, False)
        )
        remark = "; ".join(
            f"{sum(each > 4 for each in group)} of {len(group)} {kind} over 4, at worst {max(group):.1f}"
            for kind, group in (("learnable", easy), ("harder", hard))
        )
        yield Figure(
            f"{tag}, ten times the rounds", max(easy + hard), "× the regret", at_most=4, remark=remark
        )


def measure(folder):
    yield from against_rivals()
    for name, (machines, rounds, runs, record) in RECORDS.items():
        yield Figure(
            f"Gittins on {name}", regrets(machines, rounds, runs, "gittins")[0], "regret", at_most=record
        )
    yield from in_the_long_run()
