"""Many people's fits as a table and a sentence."""

from collections import Counter

from bandit_gui.casino.fitting.fit import FEWEST_PULLS, Fit, Fits
from bandit_gui.casino.fitting.models import NAMES, ModelFit
from bandit_gui.core.words import counted, fixed, listed, number

BIC = "BIC is how badly a strategy predicts the choices, plus a cost per setting: lower is better."
COLUMNS = {
    "Person": "Each person is fitted alone, over all their games.",
    "Plays most like": "The strategy with the lowest BIC. A question mark means too close to call.",
    "Settings": "The settings that make the person's choices most likely.",
    "Evidence": "A lead of 2 is some evidence, 6 is clear and 10 is strong.",
    "Lead in BIC": f"How far ahead of the next strategy it is. {BIC}",
    "Pulls": "The choices that the fit rests on.",
}
_SYMBOLS = {"epsilon": "ε", "temperature": "τ", "k": "k", "lapse": "lapse"}
_SETTINGS = {
    "random": (),
    "epsilon_greedy": ("epsilon", "untried"),
    "boltzmann": ("temperature", "untried"),
    "boltzmann_bonus": ("temperature", "k", "untried"),
    "win_stay": ("lapse",),
}
Cell = str | float | None


def settings_text(fit: ModelFit) -> str:
    return "; ".join(f"{_SYMBOLS[name]} = {number(value, 2)}" for name, value in fit.settings.items()) or "–"


def written(name: str, fit: Fit) -> list[str]:
    """A row under `COLUMNS`."""
    if fit.best is None or fit.pulls < FEWEST_PULLS:
        return [name, "–", "–", fit.evidence, "–", number(fit.pulls)]
    best = fit.best.name + "?" * fit.too_few
    return [name, best, settings_text(fit.best), fit.evidence, fixed(fit.lead, 1), number(fit.pulls)]


def overview(fits: Fits) -> str:
    """How many play like what."""
    counts = Counter(fit.best.name for _, fit in fits if fit.best and not fit.too_few)
    parts = [f"{number(count)} most like {name}" for name, count in counts.most_common()]
    if unclear := len(fits) - counts.total():
        parts.append(f"{number(unclear)} with too few pulls to tell")
    return (
        f"{counted(len(fits), 'person', 'people')}: {listed(parts, 6)}." if fits else "Nobody has played yet."
    )


def records(fits: Fits) -> list[list[Cell]]:
    """A header, then a row for each person with every strategy's fit, for export."""
    figures = [(model, name) for model in NAMES for name in ("log_likelihood", "bic", *_SETTINGS[model])]
    header = ["person", "games", "pulls", "best", "lead_in_bic", "evidence"]
    rows: list[list[Cell]] = [[*header, *(f"{model}_{name}" for model, name in figures)]]
    for person, fit in fits:
        found = {(each.model, name): value for each in fit.ranked for name, value in _figures(each).items()}
        best = (fit.best.model, fit.lead) if fit.best else (None, None)
        rows.append([person, fit.games, fit.pulls, *best, fit.evidence, *map(found.get, figures)])
    return rows


def _figures(fit: ModelFit) -> dict[str, Cell]:
    untried = fit.untried.value if fit.untried else None
    return {"log_likelihood": fit.log_likelihood, "bic": fit.bic, "untried": untried, **fit.settings}
