"""Many people's fits as a table and a sentence."""

from collections import Counter

from bandit_gui.casino.fitting.fit import Fit, Fits, Verdict
from bandit_gui.casino.fitting.models import NAMES, ModelFit
from bandit_gui.core.words import counted, fixed, listed, number

BIC = "BIC is how badly a strategy predicts the choices, plus a cost per setting: lower is better."
COLUMNS = {
    "Person": "Each person is fitted alone, over all their games.",
    "Plays most like": "The strategy that explains the choices best, or those that do so about equally well.",
    "Settings": "The settings that make the person's choices most likely.",
    "Evidence": "How sure that is: weak, some, clear or strong.",
    "Lead in BIC": f"Over the next strategy: 2 is some evidence, 6 is clear and 10 is strong. {BIC}",
    "Pulls": "The choices that the fit rests on.",
}
TECHNICAL_COLUMNS = 2, 4
_SYMBOLS = {"epsilon": "ε", "temperature": "τ", "alpha": "α"}
_SETTINGS = {
    "random": (),
    "epsilon_greedy": ("epsilon", "untried"),
    "boltzmann": ("temperature", "untried"),
    "boltzmann_bonus": ("temperature", "k", "untried"),
    "win_stay": ("lapse",),
    "explore_then_commit": ("rounds", "lapse", "order"),
    "sticky": ("stickiness", "temperature", "untried"),
    "learning_rate": ("alpha", "temperature", "start"),
    "kalman": ("random", "directed", "prior_mean", "prior_variance", "prior_noise"),
}
_UNNAMED = {
    Verdict.TOO_CLOSE: "too close to call",
    Verdict.NONE_FITS: "like none",
    Verdict.TOO_FEW: "with too few pulls to tell",
}
Cell = str | float | None


def settings_text(fit: ModelFit) -> str:
    texts = (
        f"{_SYMBOLS.get(name, name)} = {number(value, 9 if name == 'rounds' else 2)}"
        for name, value in fit.settings.items()
    )
    return "; ".join(texts) or "–"


def written(name: str, fit: Fit) -> list[str]:
    """A row under `COLUMNS`."""
    if not fit.best:
        return [name, "–", "–", fit.verdict.value, "–", number(fit.pulls)]
    first, *others = (each.name for each in fit.candidates)
    like = " / ".join([first, *others[:1], *["…"] * (len(others) > 1)])
    return [name, like, settings_text(fit.best), fit.verdict.value, fixed(fit.lead, 1), number(fit.pulls)]


def overview(fits: Fits) -> str:
    """How many play like what."""
    if not fits:
        return "Nobody has played yet."
    counts = Counter(fit.best.name for _, fit in fits if fit.best and fit.verdict not in _UNNAMED)
    parts = [f"{number(count)} most like “{name}”" for name, count in counts.most_common(3)]
    if rest := sum(count for _, count in counts.most_common()[3:]):
        parts.append(f"{number(rest)} most like another strategy")
    verdicts = Counter(fit.verdict for _, fit in fits)
    parts += [f"{number(verdicts[kind])} {words}" for kind, words in _UNNAMED.items() if verdicts[kind]]
    return f"{counted(len(fits), 'person', 'people')}: {listed(parts, len(parts))}."


def records(fits: Fits) -> list[list[Cell]]:
    """A header, then a row for each person with every strategy's fit, for export."""
    figures = [(model, name) for model in NAMES for name in ("log_likelihood", "bic", *_SETTINGS[model])]
    header = ["person", "games", "pulls", "best", "lead_in_bic", "evidence"]
    header += [f"{model}_{name}" for model, name in figures]
    rows: list[list[Cell]] = [[*header, "machines", "as_good", "pattern_log_likelihood"]]
    for person, fit in fits:
        found = {(each.model, name): value for each in fit.ranked for name, value in _figures(each).items()}
        best = (fit.best.model, fit.lead) if fit.best else (None, None)
        as_good = " ".join(each.model for each in fit.candidates[1:]) or None
        checks = fit.machines, as_good, fit.pattern if fit.ranked else None
        rows.append(
            [person, fit.games, fit.pulls, *best, fit.verdict.value, *map(found.get, figures), *checks]
        )
    return rows


def _figures(fit: ModelFit) -> dict[str, Cell]:
    prior = {f"prior_{name}": value for name, value in vars(fit.prior).items()} if fit.prior else {}
    return {
        "log_likelihood": fit.log_likelihood,
        "bic": fit.bic,
        "untried": fit.untried.value if fit.untried else None,
        "order": fit.order.value if fit.order else "in turn",
        **prior,
        **fit.settings,
    }
