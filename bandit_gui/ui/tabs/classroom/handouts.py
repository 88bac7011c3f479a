"""Saving a challenge for the class: as a web page, or as a file for the app."""

from dataclasses import asdict

from PySide6.QtWidgets import QWidget

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.game.deal import MAX_GAME_MACHINES
from bandit_gui.casino.game.themes import THEMES
from bandit_gui.files.challenges import CHALLENGE
from bandit_gui.files.page.carrying import PAGE_SUFFIX
from bandit_gui.files.page.facts import Look
from bandit_gui.files.page.writing import writing_page
from bandit_gui.files.storage import write_bytes
from bandit_gui.ui.theme import DARK, LIGHT
from bandit_gui.ui.views.context_marks import context_colours
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.dialogs import pick_destination, save_as, save_to, wait_for_steps

LOOK = Look(
    light=asdict(LIGHT),
    dark=asdict(DARK),
    skies={key: art.sky(key) for key in THEMES},
    machines=list(map(art.machine_colour, range(MAX_GAME_MACHINES))),
    contexts=context_colours,
)


def save_challenge(parent: QWidget, challenge: Challenge) -> str:
    """Returns the file's name, if it was saved."""
    name = f"{challenge.title} {challenge.code}".strip()
    path = save_as(parent, CHALLENGE.noun, name, CHALLENGE.suffix, lambda to: CHALLENGE.save(to, challenge))
    return path.name if path else ""


def save_page(parent: QWidget, challenge: Challenge) -> str:
    """Likewise. The name that it offers is short and plain, as it becomes part of an address."""
    path = pick_destination(parent, "web page", f"bandit-{challenge.key[:9].lower()}", PAGE_SUFFIX)
    page = path and wait_for_steps(parent, "Dealing the game…", lambda pace: writing_page(challenge, LOOK))
    return path.name if path and page and save_to(parent, path, lambda to: write_bytes(to, page)) else ""
