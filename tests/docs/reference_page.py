"""`python -m tests.docs.reference_page` rewrites docs/reference.md from the settings classes."""

from msgspec import inspect

from bandit_gui.casino.changes import Drift, Script, Switch
from bandit_gui.casino.contexts import LinearContexts, NamedContexts
from bandit_gui.casino.machines import MACHINES
from bandit_gui.core.bundled import DOCS
from bandit_gui.core.settings import LARGEST_AMOUNT, fields_of
from bandit_gui.files.experiments import presets
from bandit_gui.strategies.catalogue import STRATEGIES
from bandit_gui.strategies.situation import Feedback
from bandit_gui.strategies.symbols import SYMBOLS

PAGE = DOCS / "reference.md"


def allowed(kind):
    match kind:
        case inspect.LiteralType():
            return ", ".join(f"`{value}`" for value in kind.values)
        case inspect.IntType() | inspect.FloatType():
            limits = (("from", kind.ge), ("above", kind.gt), ("up to", kind.le), ("below", kind.lt))
            words = [f"{word} {x:,.10g}" for word, x in limits if x is not None and abs(x) < LARGEST_AMOUNT]
            return " ".join(words) or "any number"
        case inspect.VarTupleType(item_type=inspect.FloatType()):
            return "a list of numbers"
        case inspect.VarTupleType():
            return "a list of " + " and ".join(f"`{field.name}`" for field in kind.item_type.fields)
        case inspect.BoolType():
            return "true or false"
    return "text"


def section(kind):
    defaults = kind(values=(0.0,)) if "values" in kind.__struct_fields__ else kind()
    tag = kind.__struct_config__.tag
    lines = [f"### {kind.heading}", "", kind.summary, "", f"Type `{tag}`." if tag else "Under `feedback`."]
    if hasattr(defaults, "formula"):
        lines[-1] += f" Rule: `{defaults.formula()}`."
    if fields := [field for field in fields_of(kind) if field.name not in ("name", "by_context")]:
        lines += ["", "| Setting | Meaning | Values | Default |", "|---|---|---|---|"]
    for field in fields:
        setting = f"{field.label} (`{field.name}`)"
        value = getattr(defaults, field.name)
        default = field.extra["unset"] if value is None else "" if isinstance(value, tuple) else f"`{value}`"
        default = default.lower() if isinstance(value, bool) else default
        lines.append(f"| {setting} | {field.explanation} | {allowed(field.kind)} | {default} |")
    return "\n".join(lines)


def page():
    symbols = "; ".join(f"{symbol} is {meaning}" for symbol, meaning in SYMBOLS.items())
    rows = (f"| {setup.title} | `{name}` | {setup.description} |" for name, setup in presets().items())
    parts = [
        "# Strategies, machines and presets",
        "Every setting, with its name in an [experiment file](files.md#experiment-files). Each "
        "strategy and single machine also takes a `name`, and a strategy `by_context`."
        " [Methods](methods.md) has the exact definitions.",
        "## Strategies",
        f"In the rules, {symbols}.",
        *map(section, STRATEGIES),
        "## Machines",
        *map(section, MACHINES),
        "## Change over time",
        *map(section, (Drift, Switch, Script)),
        "## Late payouts and contexts",
        *map(section, (Feedback, NamedContexts, LinearContexts)),
        "## Presets",
        "\n".join(["| Preset | Name for `--preset` | Shows |", "|---|---|---|", *rows]),
        "<!-- Written by `python -m tests.docs.reference_page`; edit the settings classes instead. -->",
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
