"""LinUCB against MABWiser, choice by choice and in speed."""

import time
from dataclasses import replace

import numpy as np
from mabwiser.mab import MAB, LearningPolicy

from bandit_gui.casino.simulate import result_of
from bandit_gui.engine.mind import mind_for
from bandit_gui.strategies.turn import Context, Turn
from tests.benchmarks.harness import Figure, cpu_seconds
from tests.helpers import experiment, normals, spec

MACHINES, FEATURES, ROUNDS, COMPARED_RUNS = 5, 4, 1000, 5


def measure(folder):
    luck = np.random.default_rng(1)
    weights = luck.normal(0, 0.5, (FEATURES, MACHINES))
    contexts = {"type": "linear", "features": [{"weights": row} for row in weights.tolist()]}
    setup = experiment(
        normals(*[0] * MACHINES), spec("lin_ucb", alpha=1), rounds=ROUNDS, runs=2000, contexts=contexts
    )
    agreements, their_seconds = [], 0.0
    for run in range(COMPARED_RUNS):
        ours = mind_for(setup.strategies[0], replace(setup.situation(), runs=1))
        theirs = MAB(list(range(MACHINES)), LearningPolicy.LinUCB(alpha=1, l2_lambda=1))
        for played, scene in enumerate(
            zip(*setup.contexts.scenes(1, range(run, run + 1), range(ROUNDS)), strict=True)
        ):
            turn = Turn.alone(1, played + 1)
            turn.context = context = Context(*scene)
            selector, x = ours.decide(turn), context.features.T
            choice = selector.pick(turn)
            paid = x[:, 1:] @ weights[:, choice[0]] + luck.normal()
            start = time.process_time()
            their_choice = theirs.predict(x) if played else None
            (theirs.partial_fit if played else theirs.fit)(choice, paid, x)
            their_seconds += time.process_time() - start
            if played:  # untried machines tie, and either may take any of them
                agreements.append(
                    np.isclose(selector.scores[their_choice, 0], selector.scores.max(), 1e-12, 0)
                )
            ours.observe(choice, paid, context)
    yield Figure("LinUCB's choices that are MABWiser's", 100 * np.mean(agreements), "%", at_least=100)
    our_seconds = cpu_seconds(lambda: result_of(setup))
    yield Figure(
        "LinUCB in a batch",
        their_seconds / COMPARED_RUNS / (our_seconds / setup.runs),
        "× MABWiser",
        at_least=500,
    )
