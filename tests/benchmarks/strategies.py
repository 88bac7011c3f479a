"""Every strategy's time against ε-greedy's, on each kind of payout and on odd shapes of batch."""

from bandit_gui.casino.simulate import result_of
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.perfect import MAX_MACHINES, Foresight, most_rounds
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.helpers import coins, experiment, exponentials, normals, spec

MEANS = [tenth / 10 for tenth in range(1, 10)]
CASINOS = {  # machines, rounds, runs
    "win or lose": (coins(*MEANS), 1000, 2000),
    "uniform": ([spec("uniform", low=0, high=mean) for mean in MEANS], 1000, 2000),
    "exponential": (exponentials(*MEANS), 1000, 2000),
    "Poisson": ([spec("poisson", mean=mean) for mean in MEANS], 1000, 2000),
    "normal": (normals(*MEANS), 1000, 2000),
    "short game": (coins(0.4, 0.6), 100, 20_000),
    "1,000 machines": ([spec("drawn", kind="normal", count=1000)], 2500, 50),
    "1,000 coins": ([spec("drawn", kind="bernoulli", count=1000)], 2500, 50),
}
SINGLE_RUNS = {
    "win or lose": (coins(0.2, 0.4, 0.6, 0.8), 10_000, 1),
    "normal": (normals(0.2, 0.4, 0.6, 0.8), 10_000, 1),
}
LIMIT = 30  # unless there is a reason, as here:
NO_LEAP = "in a single run ε-greedy decides many rounds at once, which more memory or own draws rule out"


def seconds_for(tag, machines, rounds, runs):
    setup = experiment(machines, tag, rounds=rounds, runs=runs)
    return None if setup.problem() else cpu_seconds(lambda: result_of(setup), repeats=2)


def slowdowns(casinos):
    """For each strategy, its time over ε-greedy's in each casino that it accepts."""
    yardsticks = {name: seconds_for("epsilon_greedy", *casino) for name, casino in casinos.items()}
    for kind in STRATEGIES:
        times = {name: seconds_for(kind.__struct_config__.tag, *casino) for name, casino in casinos.items()}
        yield kind.heading, {name: time / yardsticks[name] for name, time in times.items() if time}


def measure(folder):
    for heading, ratios in slowdowns(CASINOS):
        remark = ", ".join(f"{name} {ratio:.1f}" for name, ratio in ratios.items())
        yield Figure(f"{heading}, at worst", max(ratios.values()), "× ε-greedy", at_most=LIMIT, remark=remark)
    alone = {heading: max(ratios.values()) for heading, ratios in slowdowns(SINGLE_RUNS) if ratios}
    over = ", ".join(f"{heading} {ratio:.0f}" for heading, ratio in alone.items() if ratio > LIMIT)
    remark = f"over {LIMIT}: {over}; {NO_LEAP}" if over else ""
    yield Figure("A single run, slowest strategy", max(alone.values()), "× ε-greedy", remark=remark)
    plans = [cpu_seconds(lambda n=n: Foresight(n, most_rounds(n))) for n in range(1, MAX_MACHINES + 1)]
    yield Figure("Perfect play, planning its largest game", max(plans), "s")
