"""A casino's stake, changes, late payouts and contexts: in words, switched on, and kept in step."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from bandit_gui.casino.changes import Drift, Script, ScriptStep, Switch
from bandit_gui.casino.contexts import Feature, LinearContexts, NamedContext, NamedContexts
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.floor import starting_means
from bandit_gui.casino.game.payouts import machine_entries
from bandit_gui.casino.machines import Drawn, Machine
from bandit_gui.casino.machines.describing import described
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import counted, decimals_apart, decimals_for, number
from bandit_gui.strategies.situation import Feedback

MEAN_FIELDS = frozenset({"mean", "p"})  # what a machine's own mean is called
_FIRST_DELAY, _FIRST_REGULARS = 10, 20


def extras_in_words(experiment: Experiment) -> list[str]:
    """A few words for each that is on."""
    said = [f"stake of {number(experiment.stake)}"] if experiment.stake else []
    match experiment.change:
        case Drift():
            said.append("drifting means")
        case Switch(every=every):
            said.append(f"a swap every {counted(every, 'round')}")
        case Script(steps=steps):
            said.append(counted(len(steps), "scripted change"))
    feedback = experiment.feedback or Feedback()
    if feedback.delay:
        said.append(f"payouts {counted(feedback.delay, 'round')} late")
    if feedback.batch > 1:
        said.append(f"payouts in batches of {number(feedback.batch)}")
    match experiment.contexts:
        case NamedContexts(rows=rows):
            said.append(counted(len(rows), "context"))
        case LinearContexts(features=features):
            said.append(f"visitors with {counted(len(features), 'feature')}")
    if experiment.unscored_rounds():
        said.append(f"only the last {counted(experiment.score_last or 0, 'round')} scored")
    return said


def on_best_machine(experiment: Experiment) -> str:
    """To follow a sentence that speaks of the best machine, where there may be no single one."""
    if experiment.contexts:
        return " “Best machine” means the best for each round's context."
    return " “Best machine” means whichever is best in each round." if experiment.change else ""


def missed(setup: Experiment) -> list[str]:
    """What a game of the setup's length misses."""
    said, script = [], setup.change
    if setup.feedback and setup.feedback.is_late and not setup.feedback.known(setup.rounds - 1):
        said.append("No payout is known before the end. Play more rounds, or shorten the wait.")
    if isinstance(script, Script) and script.steps and not script.steps_by(setup.rounds):
        said.append(f"The game ends before the first change, in round {number(script.steps[0].round)}.")
    return said


def own_means(experiment: Experiment) -> tuple[float, ...]:
    return tuple(machine.expected() for machine in experiment.each_machine())


def ignores_own_means(experiment: Experiment) -> bool:
    """Whether a table stands in for the machines' own means in every round."""
    script = experiment.change
    return isinstance(experiment.contexts, NamedContexts) or (
        isinstance(script, Script) and script.steps_by(1) > 0
    )


def table_means(experiment: Experiment) -> list[list[float]] | None:
    """For each machine, the means that a script or the contexts give it; of visitors, the two extremes."""
    own, script, contexts = own_means(experiment), experiment.change, experiment.contexts
    rows: Sequence[Sequence[float]]
    if any(isinstance(entry, Drawn) for entry in experiment.machines):
        return None  # they cannot follow a table
    if isinstance(contexts, NamedContexts):
        rows = [row.means for row in contexts.rows if row.share]
    elif isinstance(contexts, LinearContexts):
        weights = [fitted(each.weights, [0.0] * len(own)) for each in contexts.features]
        reach = [math.fsum(abs(row[place]) for row in weights) for place in range(len(own))]
        rows = [[mean + sign * most for mean, most in zip(own, reach, strict=True)] for sign in (-1, 1)]
    elif isinstance(script, Script):
        rows = [own] * (not script.steps_by(1)) + [step.means for step in script.steps]
    else:
        return None
    return [list(column) for column in zip(*(fitted(row, own) for row in rows or [own]), strict=True)]


def machines_in_words(experiment: Experiment, places: range) -> list[str]:
    """What the entries at these places pay. One is only called not worth the stake if it never is."""
    entries, moving = [experiment.machines[place] for place in places], table_means(experiment)
    said = []
    for place, entry, words in zip(places, entries, described(entries), strict=True):
        if isinstance(entry, Machine):
            highest = entry.expected()
            if moving:
                words, highest = _means_in_words(experiment, moving[place]), max(moving[place])
            elif experiment.change:
                words, highest = f"at first: {words}", math.inf
            if experiment.stake and highest <= experiment.stake:
                words += "; not worth the stake"
        said.append(words)
    return said


def _means_in_words(experiment: Experiment, means: Sequence[float]) -> str:
    """Of one machine's `table_means`."""
    decimals = decimals_apart([min(means), max(means)], 2)
    low, high = (number(round(end, 12), 3, decimals) for end in (min(means), max(means)))
    if low == high:
        return f"mean {low} throughout"
    if isinstance(experiment.contexts, LinearContexts):
        return f"mean {low} to {high}, by visitor"
    return f"mean {low} to {high}, by context" if experiment.contexts else f"mean {low} to {high}, over time"


def fitted(row: Sequence[float], filler: Sequence[float]) -> tuple[float, ...]:
    """As long as `filler`. A file's row can be of any length."""
    return (*row[: len(filler)], *filler[len(row) :])


def with_machines(
    experiment: Experiment, machines: Sequence[Machine | Drawn], origins: Sequence[int | None]
) -> Experiment:
    """Each machine takes along the column of the entry that it was. A new one has its own mean throughout."""
    new = replace(experiment, machines=tuple(machines))
    if not (experiment.contexts or isinstance(experiment.change, Script)):
        return new
    starts = [0]
    for entry in experiment.machines:
        starts.append(starts[-1] + _levers(entry))
    columns = [
        None if origin is None or lever >= _levers(experiment.machines[origin]) else starts[origin] + lever
        for entry, origin in zip(machines, origins, strict=True)
        for lever in range(_levers(entry))
    ]

    def moved(row: Sequence[float], fillers: Sequence[float]) -> tuple[float, ...]:
        pairs = zip(columns, fillers, strict=True)
        return tuple(filler if at is None or at >= len(row) else row[at] for at, filler in pairs)

    own, change, contexts = own_means(new), new.change, new.contexts
    if isinstance(change, Script):
        change = Script(steps=tuple(replace(step, means=moved(step.means, own)) for step in change.steps))
    if isinstance(contexts, NamedContexts):
        contexts = NamedContexts(
            rows=tuple(replace(row, means=moved(row.means, own)) for row in contexts.rows)
        )
    elif contexts:
        features = (
            replace(each, weights=moved(each.weights, [0.0] * len(own))) for each in contexts.features
        )
        contexts = replace(contexts, features=tuple(features))
    return replace(new, change=change, contexts=contexts)


def _levers(entry: Machine | Drawn) -> int:
    return entry.count if isinstance(entry, Drawn) else 1


def switched_on(before: Experiment, after: Experiment) -> Experiment:
    """`after`, with values that make a difference in whatever was just switched on. May refuse."""
    if after.feedback and not before.feedback:
        return replace(after, feedback=Feedback(delay=_FIRST_DELAY))
    pairs = (before.change, after.change), (before.contexts, after.contexts)
    new = next((now for was, now in pairs if now and type(now) is not type(was)), None)
    if new is None:
        return after
    if isinstance(new, Script | NamedContexts | LinearContexts):
        after = _with_a_table(_undrawn(after), new)
    if problem := after.casino_problem():
        raise InputError(problem)
    return after


def _undrawn(experiment: Experiment) -> Experiment:
    """A table needs machines that stay the same, so random ones become those of the first run."""
    means = starting_means(experiment, range(1))[:, 0].tolist()
    decimals = decimals_apart(means, 2)
    machines = (
        entry.with_mean(round(mean, decimals)) if isinstance(entry, Drawn) else entry
        for entry, mean in zip(machine_entries(experiment), means, strict=True)
    )
    return replace(experiment, machines=tuple(machines))


def _with_a_table(experiment: Experiment, kind: Script | NamedContexts | LinearContexts) -> Experiment:
    machines = experiment.each_machine()
    first, second = own_means(experiment), _upside_down(machines)
    if isinstance(kind, Script):
        step = ScriptStep(round=experiment.rounds // 2 + 1, means=second)
        return replace(experiment, change=Script(steps=(step,)))
    if isinstance(kind, NamedContexts):
        rows = NamedContext(name="Sunny", means=first), NamedContext(name="Rainy", means=second)
        return replace(experiment, contexts=NamedContexts(rows=rows))
    # The machines take turns: one suits the young, the next the old, then the busy, then those with time.
    weights = [[0.0] * len(machines) for _ in range(2)]
    for place, room in enumerate(_rooms(machines)):
        weights[place // 2 % 2][place] = (-room if place % 2 else room) + 0.0
    features = (
        Feature(name="Young", weights=tuple(weights[0])),
        Feature(name="Busy", weights=tuple(weights[1])),
    )
    regulars = _FIRST_REGULARS if any(each.separates_contexts() for each in experiment.strategies) else None
    return replace(
        experiment, contexts=LinearContexts(visitors=regulars, features=features[: 1 + any(weights[1])])
    )


def _upside_down(machines: Sequence[Machine]) -> tuple[float, ...]:
    """The worst gets the best one's mean, and so on. Where all are alike, they are moved apart."""
    means = [machine.expected() for machine in machines]
    ranked = sorted(range(len(means)), key=means.__getitem__)
    swapped = dict(zip(ranked, reversed(ranked), strict=True))
    wanted = [means[swapped[place]] for place in range(len(means))]
    if wanted == means:
        moves = enumerate(zip(means, _rooms(machines), strict=True))
        wanted = [float(f"{mean + (room if place % 2 else -room):.12g}") for place, (mean, room) in moves]
    limits = map(_limits, machines)
    return tuple(min(max(mean, low), high) for mean, (low, high) in zip(wanted, limits, strict=True))


def _rooms(machines: Sequence[Machine]) -> list[float]:
    """For each, a round amount that its mean can move either way, and that is enough to matter."""
    means = [machine.expected() for machine in machines]
    gap, rooms = max(means, default=0) - min(means, default=0), []
    for machine, mean in zip(machines, means, strict=True):
        low, high = _limits(machine)
        room = min(gap or machine.deviation() / 2 or 1.0, mean - low, high - mean)
        scale = 10 ** decimals_for(room, 2)
        rooms.append(math.floor(round(room * scale, 9)) / scale)
    return rooms


def _limits(machine: Machine) -> tuple[float, float]:
    return machine.drift_range or (machine.expected(), machine.expected())
