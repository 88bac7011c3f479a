"""Which checks a user's strategy is put through, and which of them it must pass."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bandit_gui.casino.experiment import Experiment
from bandit_gui.checking import contract
from bandit_gui.checking.casinos import CASINOS, HOMEWORK, LOSSES, ODD_CASINOS, Casino
from bandit_gui.checking.resemblance import Departure, Resemblance, resemblance_to
from bandit_gui.checking.transcript import history_of
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Progress, Reports
from bandit_gui.core.settings import changed
from bandit_gui.core.words import counted, number
from bandit_gui.strategies.averages import Averaging, Scheduled
from bandit_gui.strategies.base import Strategy
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.one_run import OneRun
from bandit_gui.strategies.optimism import UCB, ExplorationBonus
from bandit_gui.strategies.simple import ExploreThenCommit
from bandit_gui.strategies.situation import Feedback

MOST_ROUNDS, MOST_MACHINES = 10_000, 30
_PULLS = 20_000  # in each casino
_USUAL_ROUNDS, _FEW_ROUNDS, _FEWEST_RUNS, _MOST_RUNS = 200, 20, 10, 1000
_BASICS = ("plays", "apart")  # after a fault in these, every other check would only meet it again
_ANY_PAYOUTS = (
    Averaging,
    UCB,
    ExplorationBonus,
    ExploreThenCommit,
)  # rules that never ask what kind they are


@dataclass(frozen=True)
class CheckFinding:
    check: str  # a fixed name, for programs
    promise: str
    outcome: Literal["passed", "note", "failed"]  # a note is worth knowing, and fails nobody
    detail: str = ""
    departure: Departure | None = None


@dataclass(frozen=True)
class _Check:
    name: str
    promise: str
    carry_out: Callable[[], Resemblance | None]
    is_required: bool = False


def examination(
    strategy: Strategy, like: Strategy | None, machines: Casino | None, rounds: int | None, seed: int
) -> Reports[list[CheckFinding]]:
    casinos = HOMEWORK if machines is None else [machines]
    try:
        sample = contract.suited(strategy, casinos, rounds=_FEW_ROUNDS, runs=1, seed=seed)[0]
    except contract.Unsuited as why:
        raise InputError(f"{why} Give other `machines` to check it on.") from None
    if not 2 <= sample.machine_count() <= MOST_MACHINES:
        raise InputError(f"A check takes from 2 to {MOST_MACHINES} machines.")
    checks = [*_contract_checks(strategy, casinos, sample)]
    if like is not None:
        checks[2:2] = _likeness_checks(strategy, like, casinos, rounds, seed)
    findings: list[CheckFinding] = []
    for done, check in enumerate(checks):
        yield Progress(done / len(checks))
        if check.name == "like_on_losses" and findings[-1].outcome == "failed":
            continue
        findings += _carried_out(check, strategy)
        if any(each.outcome == "failed" and each.check in _BASICS for each in findings):
            break
    yield Progress(1.0, findings)


def _carried_out(check: _Check, strategy: Strategy) -> list[CheckFinding]:
    finding = partial(CheckFinding, check.name, check.promise)
    otherwise: Literal["failed", "note"] = "failed" if check.is_required else "note"
    try:
        # Homework often prints in every round, or divides by 0 on purpose to get an infinite bonus.
        with (
            contract.blaming(strategy),
            redirect_stdout(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            found = check.carry_out()
    except contract.Unsuited:
        return []
    except contract.Broken as broken:
        return [finding(otherwise, str(broken))]
    if found is None or (found.holds and not check.is_required):
        return [finding("passed")]
    return [finding("passed" if found.holds else otherwise, found.sentence(), found.departure)]


def _contract_checks(strategy: Strategy, casinos: Sequence[Casino], sample: Experiment) -> Iterator[_Check]:
    """A plain class is held to less: it is asked once a round, and may well break ties by order."""
    is_batched, payouts = not isinstance(strategy, OneRun), [sample.situation().payouts]
    usual = {counted(len(casino), "machine"): casino for casino in casinos}
    others = {f"payouts of the kind “{kind.value}”": casino for kind, casino in CASINOS.items()}
    ladder = [CASINOS[payouts[0]]]

    def check(
        name: str, promise: str, how: Callable[..., None], *given: object, must: bool = False
    ) -> _Check:
        return _Check(name, promise, partial(how, strategy, *given), must)

    yield check("plays", "It plays ordinary games.", contract.plays, usual, _FEW_ROUNDS, must=True)
    apart = contract.keeps_runs_apart if is_batched else contract.shares_nothing
    yield check("apart", "Its runs do not affect each other.", apart, casinos, must=True)
    yield check(
        "repeats",
        "The same seed gives the same result.",
        contract.repeats_itself,
        casinos[:1],
        30,
        must=is_batched,
    )
    if is_batched:
        yield check(
            "explains",
            "Asking for its choice changes nothing.",
            contract.explains_without_changing,
            payouts,
            must=True,
        )
        yield check("ties", "It treats all machines alike.", contract.breaks_ties_fairly, payouts)
    yield check("learns", "It comes to prefer the best machine.", contract.learns, ladder, 50)
    yield check("short", "It plays the shortest games.", contract.plays_the_shortest_games, casinos[:1])
    yield check("odd", "It plays other and odd kinds of machine.", contract.plays, others | ODD_CASINOS)
    late = contract.waits_for_late_payouts if is_batched else _plays_late
    yield check("late", "It can wait for late payouts.", late, payouts if is_batched else sample)
    yield check("copies", "A copy of it plays on alike.", contract.survives_copying, casinos[:1])


def _plays_late(strategy: Strategy, sample: Experiment) -> None:
    history_of(changed(sample, feedback=Feedback(delay=sample.machine_count() + 1), runs=7))


def _likeness_checks(
    strategy: Strategy, like: Strategy, casinos: Sequence[Casino], rounds: int | None, seed: int
) -> Iterator[_Check]:
    if type(like) not in STRATEGIES or like.sees_truth:
        raise InputError("`like` must be a built-in strategy that has to learn, such as UCB(c=2).")
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise InputError(f"A check takes from 1 to {number(MOST_ROUNDS)} rounds.")
    setups = _setups(like, casinos, [rounds] if rounds else [_rounds_to_see(like, casinos), _FEW_ROUNDS])

    def compared(setups: Sequence[Experiment]) -> Resemblance:
        # Each casino has its own luck, as the test of habits takes their runs to be independent.
        own = [changed(each, strategies=(strategy,), seed=seed + at) for at, each in enumerate(setups)]
        return resemblance_to([history_of(setup) for setup in own], like)

    name = like.default_name(setups[0].machine_count()) if len(setups) == 1 else like.heading
    yield _Check("like", f"It plays as {name} does.", partial(compared, setups), is_required=True)
    if casinos is HOMEWORK and isinstance(like, _ANY_PAYOUTS):
        losing = changed(setups[0], machines=LOSSES, runs=_FEWEST_RUNS)
        yield _Check("like_on_losses", "It does so with negative payouts too.", partial(compared, [losing]))


def _setups(like: Strategy, casinos: Sequence[Casino], lengths: Sequence[int]) -> list[Experiment]:
    """Of the first length that the rule can play."""
    for rounds in lengths:
        try:
            runs = min(max(_PULLS // rounds, _FEWEST_RUNS), _MOST_RUNS)
            return contract.suited(like, casinos, rounds=rounds, runs=runs)
        except contract.Unsuited as why:
            problem = str(why)
    raise InputError(problem)


def _rounds_to_see(like: Strategy, casinos: Sequence[Casino]) -> int:
    """Enough for the whole of the rule to show."""
    needed = 0
    if isinstance(like, ExploreThenCommit):
        machines = max(Experiment(machines=tuple(each), strategies=()).machine_count() for each in casinos)
        needed = 2 * like.pulls_per_machine * machines
    elif isinstance(like, Scheduled) and like.schedule != "constant":
        needed = 2 * like.decay_rounds
    return min(max(needed, _USUAL_ROUNDS), MOST_ROUNDS)
