"""The page as one file: `resources/page/`, filled in."""

import base64
import html
from collections.abc import Mapping
from string import Template

import msgspec

from bandit_gui.casino.classroom.challenge import Challenge, word_of
from bandit_gui.casino.classroom.lines import checksum
from bandit_gui.casino.classroom.word import plain_word
from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.dealing import dealing
from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import Reports, mapped
from bandit_gui.core.words import number
from bandit_gui.files.page.carrying import MOST_PAGE_MEGABYTES, challenge_tag
from bandit_gui.files.page.facts import Facts, Look, locked_facts, open_facts
from bandit_gui.files.storage import MEGABYTE

MOST_PAYOUTS = 100_000  # rounds × machines, which a phone still loads in a moment
_SCRIPTS = ("line.js", "game.js", "board.js", "ending.js", "start.js")


def writing_page(challenge: Challenge, look: Look) -> Reports[bytes]:
    setup = challenge.game_setup
    if setup.rounds * setup.machine_count() > MOST_PAYOUTS:
        most = number(MOST_PAYOUTS // setup.machine_count())
        raise InputError(
            f"With this many machines, a web page has room for {most} rounds. Make a shorter game."
        )
    return mapped(dealing(setup, setup.rounds, setup.seed), lambda deal: _page(challenge, deal, look))


def _page(challenge: Challenge, deal: Deal, look: Look) -> bytes:
    page = Template(_text("page.html")).substitute(
        title=html.escape(challenge.title),
        challenge=challenge_tag(challenge),
        light=_variables(look.light),
        dark=_variables(look.dark),
        style=_text("page.css"),
        icon=base64.b64encode((RESOURCES / "icons" / "app.svg").read_bytes()).decode(),
        facts=_scrambled(open_facts(challenge, deal, look), ""),
        truth=_scrambled(locked_facts(deal), plain_word(word_of(challenge))),
        script="\n".join(map(_text, _SCRIPTS)),
    )
    if len(data := page.encode()) > MOST_PAGE_MEGABYTES * MEGABYTE:
        raise InputError(
            f"That page would be larger than the limit of {MOST_PAGE_MEGABYTES} MB. "
            "Use fewer rounds, or a setup with less imported data."
        )
    return data


def _text(name: str) -> str:
    return (RESOURCES / "page" / name).read_text("utf-8")


def _variables(colours: Mapping[str, object]) -> str:
    return " ".join(f"--{name}: {value};" for name, value in colours.items() if isinstance(value, str))


def _scrambled(facts: Facts, word: str) -> str:
    """Against a glance at the source, and no more. `unscrambled` in `game.js` undoes it."""
    data, state = bytearray(msgspec.json.encode(facts)), checksum(word) + 1
    for place in range(len(data)):
        state = state * 48_271 % 2_147_483_647
        data[place] ^= state % 256
    return base64.b64encode(data).decode()
