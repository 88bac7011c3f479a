"""Saved games, free play's difficulties, and pulls as a table."""

import base64
from functools import cache
from typing import Any

import msgspec

from bandit_gui.casino.contexts import LinearContexts
from bandit_gui.casino.experiment import Experiment
from bandit_gui.casino.game.deal import Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.boards import Move, described_boards
from bandit_gui.casino.game.themes import FINE_COINS
from bandit_gui.core.bundled import numbered_files
from bandit_gui.core.errors import InputError
from bandit_gui.core.words import letters
from bandit_gui.files.experiments import EXPERIMENT, presets
from bandit_gui.files.exports import Cell
from bandit_gui.files.storage import FileFormat
from bandit_gui.strategies.situation import Payouts


class _GameFormat(FileFormat[Game]):
    def encode(self, content: Game) -> bytes:
        """A game is saved after every pull, so the deal, which can be huge, is encoded only once."""
        deal = content.deal.as_json
        # A sealed game's is in base 64, so that a text editor does not show the true means.
        fields = msgspec.structs.asdict(content) | {"deal": deal if content.sealed else msgspec.Raw(deal)}
        return self._within_limit(msgspec.json.encode({"version": self.version, **fields}))

    def _parse(self, data: bytes) -> Any:
        fields = super()._parse(data)
        if isinstance(fields, dict) and isinstance(fields.get("deal"), str):
            try:
                deal = base64.b64decode(fields["deal"], validate=True)
            except ValueError:
                raise InputError("It is damaged: its table of payouts cannot be read.") from None
            fields["deal"] = super()._parse(deal)
        return fields


GAME = _GameFormat("game", ".bandit-game", Game, most_megabytes=192)  # an experiment, and its table


@cache
def difficulties() -> dict[str, Experiment]:
    """Easy, medium and hard."""
    return {name: EXPERIMENT.load(path) for name, path in numbered_files("games", EXPERIMENT.suffix).items()}


def coins_for(deal: Deal) -> int:
    """For `Game.coins`: what makes built-in payouts whole and of a handy size, or 0 for a user's own."""
    built_in = (difficulties() | presets()).values()
    if not any(_casino(deal.setup) == _casino(each) for each in built_in):
        return 0
    if (deal.paid != deal.paid.round()).any():
        return FINE_COINS
    return 10 if deal.setup.situation().payouts is Payouts.WIN_OR_LOSE else 1


def _casino(setup: Experiment) -> tuple[object, ...]:
    return setup.machines, setup.stake, setup.change, setup.contexts


def round_columns(deal: Deal) -> dict[str, list[Cell]]:
    """What late payouts and contexts add to a table of pulls, with a cell for each round."""
    columns: dict[str, list[Cell]] = {}
    contexts = deal.setup.contexts
    if deal.feedback.is_late:
        columns["known_after_round"] = deal.due.tolist()
    if contexts:
        columns["context"] = list(map(deal.context_name, range(deal.rounds)))
    if isinstance(contexts, LinearContexts) and deal.scenes:
        for name, values in zip(contexts.names(), deal.scenes.features[:, 1:, 0].T, strict=True):
            columns[f"feature {name}"] = values.tolist()
    return columns


def pull_rows(game: Game) -> list[list[Cell]]:
    """A header, then a row for each pull. True means and late payouts are blank until they are known."""
    header = "round choice payout stake reaction_seconds move chosen_by practice true_mean best_mean regret"
    more = round_columns(game.deal)
    rows: list[list[Cell]] = [[*header.split(), *more]]
    moves = described_boards(game.deal, game.you).moves.tolist()
    facts = zip(game.pulls, game.you.paid.tolist(), moves, game.deal.truth, strict=False)
    for played, (pull, paid, move, means) in enumerate(facts, 1):
        mean, best = float(means[pull.machine]), float(means.max())
        rows.append(
            [
                *(played, letters(pull.machine), paid if played <= game.known else None),
                *(game.deal.setup.stake, pull.seconds),
                *(Move(move).exported, pull.by or "person", int(game.practice)),
                *((mean, best, best - mean) if game.shows_truth else (None, None, None)),
                *(cells[played - 1] for cells in more.values()),
            ]
        )
    return rows
