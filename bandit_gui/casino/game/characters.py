"""Strategies as characters: a name, a face and a habit that needs no formula."""

from collections.abc import Mapping
from typing import NamedTuple

from bandit_gui.strategies.base import Strategy


class Character(NamedTuple):
    name: str
    face: str  # `resources/faces/<face>.svg`
    habit: str


# By the strategy's type in a file.
CHARACTERS = {
    "random": Character("Hopper", "frog", "Hops about at random, and never learns a thing."),
    "greedy": Character("Bruno", "bear", "Tries everything once, then grabs whatever has done best."),
    "win_stay": Character("Skitter", "rabbit", "Stays after a good result, and bolts after a poor one."),
    "explore_then_commit": Character("Chip", "beaver", "Tests everything first, then never thinks again."),
    "epsilon_greedy": Character("Whiskers", "cat", "Mostly picks a favourite, but now and then wanders off."),
    "boltzmann": Character("Truffle", "pig", "Nibbles at everything, and most often at the tastiest."),
    "elimination": Character(
        "Waddle", "penguin", "Gives each its turn, and drops the clear losers for good."
    ),
    "optimistic": Character("Sunny", "chick", "Expects wonders of everything, until it is let down."),
    "bonus": Character("Pip", "mouse", "Is curious about anything new, and soon gets over it."),
    "ucb": Character("Scout", "dog", "Gives the benefit of the doubt to whatever it knows least."),
    "discounted_ucb": Character("Bubbles", "fish", "Forgets old news, and so keeps checking again."),
    "thompson": Character("Rusty", "fox", "Plays its hunches, which get better as it learns."),
    "lin_ucb": Character("Bamboo", "panda", "Looks at the sign first, and learns what suits each one."),
    "gittins": Character("Professor Hoot", "owl", "Counts the rounds left, and knows what a look is worth."),
}
_HANDFUL = ("greedy", "epsilon_greedy", "ucb", "thompson", "gittins", "lin_ucb")


def _kind(strategy: Strategy) -> str:
    return str(strategy.__struct_config__.tag)


def character_of(strategy: Strategy) -> Character | None:
    return CHARACTERS.get(_kind(strategy))


def habit_of(strategy: Strategy) -> str:
    character = character_of(strategy)
    return f"{character.name}: {character.habit}" if character else strategy.summary


def introduced(name: str, strategy: Strategy) -> str:
    """The character beside the technical name: Scout (UCB)."""
    if (character := character_of(strategy)) is None:
        return name
    return f"{character.name} ({strategy.heading if name == character.name else name})"


def nicknames(players: Mapping[str, Strategy]) -> dict[str, str]:
    """The characters' names for those that have none of their own, unless two would share one."""
    cast = {name: each.name for name, strategy in players.items() if (each := character_of(strategy))}
    taken = [*cast.values(), *players]
    return {name: nick for name, nick in cast.items() if not players[name].name and taken.count(nick) == 1}


def handful(advisers: Mapping[str, Strategy], has_contexts: bool = False) -> list[str]:
    """The names of the few to offer first, from the simplest to the strongest."""
    first_of_kind = {_kind(strategy): name for name, strategy in reversed(list(advisers.items()))}
    return [first_of_kind[kind] for kind in _HANDFUL[: None if has_contexts else -1] if kind in first_of_kind]
