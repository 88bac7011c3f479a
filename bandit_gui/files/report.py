"""A result as one web page that needs no other file, no script and no network."""

import base64
from collections.abc import Collection, Iterable, Sequence
from html import escape

from bandit_gui import APP_NAME, __version__
from bandit_gui.casino import standings
from bandit_gui.casino.answering.answer import TableAnswer, answer_of
from bandit_gui.casino.even_split import even_split
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.extras import MEAN_FIELDS, ignores_own_means, machines_in_words
from bandit_gui.casino.machines import Drawn
from bandit_gui.casino.sheets import SHEET_FIELDS, sheet_of
from bandit_gui.casino.snapshot import Snapshot
from bandit_gui.core.chart import Chart
from bandit_gui.core.settings import Field, Settings, fields_of
from bandit_gui.core.words import counted, number, typed

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430 }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% } figure { margin: 2rem 0 } img { width: 100% }
th, td { text-align: left; padding: .35rem .7rem; border-bottom: 1px solid #d8dee7; vertical-align: top }
.numbers :is(th, td):not(:first-child) { text-align: right } footer { color: #586375 }
"""


def report(snapshot: Snapshot, figures: Iterable[tuple[Chart, bytes]]) -> bytes:
    """`figures` pairs each chart with its picture as PNG."""
    experiment = snapshot.experiment
    title = escape(experiment.title or "Bandit experiment")
    played = counted(experiment.rounds, "round")
    if not snapshot.finished:
        played = f"{number(snapshot.round)} of {played}"
    facts = f"{counted(experiment.runs, 'run')} of {played}, seed {experiment.seed}."
    if experiment.stake:
        facts += f" Each pull costs {number(experiment.stake)}."
    for field in fields_of(Experiment):
        if isinstance(rule := getattr(experiment, field.name), Settings):
            values = _values(rule, without=SHEET_FIELDS)
            facts += f" {field.label}: {rule.heading.lower()}{f' ({values})' if values else ''}."
    strategies = zip(experiment.strategy_names(), experiment.strategies, strict=True)
    split = even_split(snapshot)
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>',
        f"<h1>{title}</h1><p>{escape(facts)}</p>",
        html_answer(answer) if (answer := answer_of(snapshot)) else "",
        f"<h2>Result</h2><p><strong>{escape(standings.verdict(snapshot))}</strong></p>",
        html_table(
            list(standings.columns(split)), standings.written(standings.standings(snapshot), split), "numbers"
        ),
        f"<p>Regret: {escape(standings.COLUMNS['Regret'].lower())}</p>",
        *(
            f'<figure><img alt="{escape(chart.title)}. {escape(chart.caption)}" '
            f'src="data:image/png;base64,{base64.b64encode(png).decode()}"></figure>'
            for chart, png in figures
        ),
        "<h2>Machines</h2>",
        html_table(["Machine", "Kind", "Payouts", "Settings"], _machine_rows(experiment)),
        *_sheets(experiment),
        "<h2>Strategies</h2>",
        html_table(
            ["Strategy", "Idea", "Rule", "Settings"],
            ([name, each.summary, each.formula(), _values(each)] for name, each in strategies),
        ),
        f"<footer><p>Made with {APP_NAME} {__version__}.</p></footer></html>",
    ]
    return "\n".join(parts).encode()


def html_answer(answer: TableAnswer) -> str:
    which, *others = (
        f"<h2>{escape(question)}</h2><p><strong>{escape(first)}</strong> {escape(' '.join(rest))}</p>"
        for question, (first, *rest) in answer.sections().items()
    )
    return "".join([which, html_table(*answer.written(), "numbers"), *others])


def _machine_rows(experiment: Experiment) -> Iterable[list[str]]:
    entries = experiment.machines
    payouts = machines_in_words(experiment, range(len(entries)))
    idle = MEAN_FIELDS if ignores_own_means(experiment) else frozenset()
    for name, entry, words in zip(experiment.entry_names(), entries, payouts, strict=True):
        kind = entry.typical().heading if isinstance(entry, Drawn) else entry.heading
        yield [name, kind, words, _values(entry, without=idle)]


def _sheets(experiment: Experiment) -> Iterable[str]:
    for sheet in filter(None, (sheet_of(experiment, "change"), sheet_of(experiment, "contexts"))):
        cells = ([cell if isinstance(cell, str) else typed(cell) for cell in row] for row in sheet.rows)
        yield f"<h2>{escape(sheet.title)}</h2><p>{escape(sheet.explanation)}</p>"
        yield html_table(sheet.headings, cells, "numbers")


def _values(settings: Settings, without: Collection[str] = ()) -> str:
    return "; ".join(
        f"{field.label}: {_as_in_form(field, getattr(settings, field.name))}"
        for field in fields_of(type(settings))
        if field.name not in {"by_context", *without, *settings.unused_fields()}
        and not (field.name == "name" and settings.heading)
    )


def _as_in_form(field: Field, value: object) -> str:
    match value:
        case None:
            return str(field.extra.get("unset", "none"))
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return typed(value)
        case tuple():
            return " / ".join(_values(part) if isinstance(part, Settings) else typed(part) for part in value)
    return str(field.extra.get("choices", {}).get(value, value))


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]], css_class: str = "") -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return (
        f'<table class="{css_class}">{line("th", header)}{"".join(line("td", row) for row in rows)}</table>'
    )
