"""The terms on which a bandit is set against an A/B test: how long, how late, and how long the test runs."""

from typing import Annotated

from msgspec.structs import replace

from bandit_gui.casino.answering.worth import ab_test
from bandit_gui.casino.changes import MAX_ROUNDS
from bandit_gui.casino.experiment import Experiment
from bandit_gui.core.settings import Settings, about
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.strategies.situation import MAX_WAIT, Feedback


class Terms(Settings, frozen=True, kw_only=True):
    rounds: Annotated[
        int,
        about("Rounds", "The horizon: how many pulls the choice matters for.", ge=1, le=MAX_ROUNDS),
    ]
    test_rounds: Annotated[
        int,
        about(
            "Rounds of the A/B test",
            "How long the test splits evenly before it ships its winner.",
            ge=0,
            le=MAX_ROUNDS,
        ),
    ]
    delay: Annotated[
        int,
        about(
            "Delay, in rounds", "How many more pulls are made before a payout is known.", ge=0, le=MAX_WAIT
        ),
    ]
    batch: Annotated[
        int,
        about("Batch size", "Payouts are reported together after every so many pulls.", ge=1, le=MAX_WAIT),
    ]


def explore_length(rounds: int, machines: int) -> int:
    """The pulls of each machine in a test that the app chooses: a tenth of the rounds."""
    return max(rounds // (10 * machines), 1)


def terms_of(experiment: Experiment) -> Terms:
    feedback, (_, test_rounds) = experiment.feedback or Feedback(), ab_test(experiment)
    return Terms(
        rounds=experiment.rounds, test_rounds=test_rounds, delay=feedback.delay, batch=feedback.batch
    )


def on_terms(experiment: Experiment, terms: Terms) -> Experiment:
    """A test whose length the app chose follows the horizon. A length of 0 removes the test."""
    machines, before = experiment.machine_count(), terms_of(experiment)
    each = max(round(terms.test_rounds / machines), 1) if terms.test_rounds else 0
    if terms.test_rounds == before.test_rounds == explore_length(before.rounds, machines) * machines:
        each = explore_length(terms.rounds, machines)
    strategies = list(experiment.strategies)
    if not each:
        strategies = [other for other in strategies if not isinstance(other, ExploreThenCommit)]
    elif (place := ab_test(experiment)[0]) is None:
        strategies.append(ExploreThenCommit(pulls_per_machine=each))
    else:
        strategies[place] = replace(strategies[place], pulls_per_machine=each)
    feedback = Feedback(delay=terms.delay, batch=terms.batch)
    return replace(
        experiment,
        rounds=terms.rounds,
        feedback=feedback if feedback.is_late else None,
        strategies=tuple(strategies),
    )


def with_test_to_suit(changed: Experiment, imported: Experiment) -> Experiment:
    """An import's experiment after a change of rounds, with the test that suits them."""
    suited = on_terms(imported, replace(terms_of(imported), rounds=changed.rounds))
    return (
        replace(changed, strategies=suited.strategies)
        if changed.strategies == imported.strategies
        else changed
    )
