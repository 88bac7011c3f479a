"""A fit in words: one plain sentence, and the details behind it."""

import math

from bandit_gui.casino.fitting.evidence import Untried
from bandit_gui.casino.fitting.fit import FEWEST_PULLS, Fit, Verdict
from bandit_gui.casino.fitting.models import ModelFit, Order
from bandit_gui.core.words import counted, listed, number, percent

_POOR_FIT = 0.9  # of a blind guess's log-likelihood
_UNTRIED = {
    Untried.AVERAGE: "It treats untried machines as average.",
    Untried.BETTER: "It treats untried machines as better than the known ones.",
    Untried.WORSE: "It treats untried machines as worse than the known ones.",
}
_ORDERS = {
    None: "It explores the machines in turn.",
    Order.RANDOM: "It explores the machines at random.",
    Order.STREAKS: "It explores one machine after another, each for several pulls.",
}


def headline(fit: Fit, name: str = "", machine: str = "machine") -> str:
    """Without a name it speaks to the player."""
    who, whose = (f"{name} plays", f"{name}’s") if name else ("You play", "Your")
    if fit.machines < 2:
        return f"With one {machine} there is no choice to learn from."
    if fit.verdict is Verdict.TOO_FEW:
        return f"It takes at least {FEWEST_PULLS} pulls to tell, and here are {number(fit.pulls)}."
    if not (best := fit.best):
        return f"{whose} choices follow a pattern, but none of the strategies that were tried fits it."
    habit = _habit(best, machine)
    if fit.verdict is Verdict.TOO_CLOSE:
        others = listed([f"“{each.name}”" for each in fit.candidates[1:]], 3)
        return f"{who} like “{best.name}”, which {habit}, but here that cannot be told from {others}."
    if best.model == "random":
        return f"{whose} choices look random: no strategy predicts them much better than a guess."
    return f"{who} most like “{best.name}”, which {habit}."


def _habit(fit: ModelFit, machine: str) -> str:
    """What the strategy does with these settings, in words that need no explaining."""
    settings = fit.settings
    slips = settings.get("epsilon", settings.get("lapse", 0))
    often = "always" if not slips else "mostly" if slips < 0.5 else "tends to"
    ending = "" if often == "tends to" else "s"
    match fit.model:
        case "epsilon_greedy":
            return f"{often} pick{ending} the {machine} with the best average so far"
        case "win_stay":
            return f"{often} stay{ending} after a good payout and move{ending} on after a poor one"
        case "explore_then_commit":
            rounds = counted(int(settings["rounds"]), "round")
            return f"tries {machine}s for {rounds} and then {often} keep{ending} to one"
        case "boltzmann":
            return f"picks a {machine} more often the better it has paid"
        case "boltzmann_bonus":
            return f"favours {machine}s that have paid well, and those that it has seldom tried"
        case "sticky" if "temperature" in settings:
            return f"favours {machine}s that have paid well, and likes to repeat its last choice"
        case "sticky":
            return "likes to repeat its last choice, whatever that paid"
        case "learning_rate":
            return f"favours {machine}s that have paid well lately, and lets old payouts fade"
        case _:
            return f"weighs what each {machine} has paid against how sure it is of that"


def details(fit: Fit) -> str:
    """For those who ask: the settings, how well they predict, and how sure that is."""
    if fit.verdict is Verdict.TOO_FEW:
        return ""
    first = fit.ranked[0]
    guess = next(each for each in fit.ranked if each.model == "random")
    if not fit.best:
        return (
            f"Betting on repeats in the sequence typically gave each choice a chance of "
            f"{percent(math.exp(fit.pattern / fit.pulls))}. The nearest strategy, “{first.name}”, gave it "
            f"{percent(first.typical_chance)}."
        )
    if first is guess:
        return (
            f"No simple pattern shows in these {counted(fit.pulls, 'pull')} either. A weak habit can hide in "
            "so many, as can a rule that is hard to spot."
        )
    said = [
        *_settings(first),
        f"It typically gave each choice a chance of {percent(first.typical_chance)}, where a blind guess "
        f"gives {percent(guess.typical_chance)}.",
    ]
    if first.log_likelihood < _POOR_FIT * guess.log_likelihood:
        said.append("So most of what guides the choices is in none of these strategies.")
    if fit.verdict is not Verdict.TOO_CLOSE:
        said.append(
            f"Over {counted(fit.pulls, 'pull')}, there is {fit.verdict} evidence for it against the next "
            f"best, “{fit.ranked[1].name}”."
        )
    return " ".join(said)


def _settings(fit: ModelFit) -> list[str]:
    said = [_setting(name, value) for name, value in fit.settings.items()]
    said += [_ORDERS[fit.order]] * ("rounds" in fit.settings)
    return said + ([_UNTRIED[fit.untried]] if fit.untried else [])


def _setting(name: str, value: float) -> str:
    amount = number(value, 2)
    match name:
        case "epsilon":
            return f"In {percent(value)} of pulls (ε) it picks any machine."
        case "lapse":
            return f"In {percent(value)} of pulls it lapses and picks any machine."
        case "temperature":
            lead = number(value * math.log(2), 2)
            return f"A lead of {lead} makes a machine twice as likely (temperature τ = {amount})."
        case "k":
            return f"A machine pulled only once gets a bonus of {amount} (k)."
        case "rounds":
            return f"It commits to one machine after round {number(value)}."
        case "stickiness" if value > math.log(1000):
            return "It hardly ever leaves the machine that it pulled last."
        case "stickiness":
            return f"The machine pulled last is {number(math.exp(value), 2)} times as likely as it would be."
        case "alpha":
            return f"An estimate moves {percent(value)} of the way to each new payout (learning rate α)."
        case "start":
            return f"Every estimate starts at {amount}."
        case "random":
            return f"It follows a lead less when it is unsure (random exploration, weight {amount})."
        case _ if value < 0:
            return f"It avoids machines that it is unsure of (directed exploration, weight {amount})."
        case _:
            return f"It is drawn to machines that it is unsure of (directed exploration, weight {amount})."
