"""How often the answer about a table is right, on made-up tables whose truth is known."""

import numpy as np

from bandit_gui.casino.inference.evidence import evidence_of
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.casino.made_up_tables import KINDS, calibrate, counted, recorded

TABLES, ROUNDS, RUNS = 200, 500, 200


def _share(name, truths, **target):
    return Figure(name, 100 * np.mean(truths), "%", **target, remark=f"of {len(truths):,}")


def measure(folder):
    for seed, kind in enumerate(KINDS):
        alike = calibrate([kind], False, 2 * TABLES, ROUNDS // 10, RUNS, seed)
        yield _share(f"Identical {kind}: said to differ", alike.said_to_differ, at_most=7)
        yield _share(f"Identical {kind}: a gain is offered", alike.gain_offered, at_most=7)
        real = calibrate([kind], True, TABLES, ROUNDS, RUNS, seed + 100)
        yield _share(f"Different {kind}: said to differ", real.said_to_differ)
        yield _share(f"Different {kind}: a wrong machine is called best", real.wrong_winner, at_most=5)
        yield _share(f"Different {kind}: the interval holds the mean", real.means_held, at_least=88)
        yield _share(f"Different {kind}: the range holds Thompson's gain", real.gain_held, at_least=88)
        yield _share(f"Different {kind}: the range holds the Oracle's gain", real.oracle_held, at_least=88)
    tables = {
        "2 machines of 10¹⁵ trials": counted((10**14, 10**15), (10**14 + 4 * 10**7, 10**15)),
        "2,000 counted machines": counted(*((100 + each % 40, 1000) for each in range(2000))),
        "1,000,000 amounts": recorded(*np.random.default_rng(0).lognormal([[0], [0.01]], 1, (2, 500_000))),
    }
    for name, machines in tables.items():
        yield Figure(f"Judging {name}", cpu_seconds(lambda m=machines: evidence_of.__wrapped__(m), 1), "s")
