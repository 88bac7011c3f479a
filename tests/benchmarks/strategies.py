"""Every strategy's time against ε-greedy's, on each kind of payout and on odd shapes of batch."""

from bandit_gui.casino.simulate import result_of
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.perfect import MAX_MACHINES, Plan, most_rounds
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
    "one run": (coins(0.2, 0.4, 0.6, 0.8), 10_000, 1),
}
LIMIT = 30


def seconds_for(tag, casino):
    machines, rounds, runs = CASINOS[casino]
    setup = experiment(machines, tag, rounds=rounds, runs=runs)
    return None if setup.problem() else cpu_seconds(lambda: result_of(setup), repeats=2)


def measure(folder):
    yardsticks = {casino: seconds_for("epsilon_greedy", casino) for casino in CASINOS}
    for kind in STRATEGIES:
        times = {casino: seconds_for(kind.__struct_config__.tag, casino) for casino in CASINOS}
        ratios = {casino: time / yardsticks[casino] for casino, time in times.items() if time}
        remark = ", ".join(f"{casino} {ratio:.1f}" for casino, ratio in ratios.items())
        yield Figure(
            f"{kind.heading}, at worst", max(ratios.values()), "× ε-greedy", at_most=LIMIT, remark=remark
        )
    plans = [cpu_seconds(lambda n=n: Plan(n, most_rounds(n))) for n in range(1, MAX_MACHINES + 1)]
    yield Figure("Perfect play, planning its largest game", max(plans), "s")
