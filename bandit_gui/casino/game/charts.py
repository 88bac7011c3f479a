"""The plots of a game, and of a person's games over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.rating import rate_person
from bandit_gui.casino.game.judging.sentences import SKILL
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.chart import YOU, Chart, Series

_RECENT_GAMES = 5
_SHORT_GAME = 200  # rounds; in a longer one, the wild first averages would flatten the rest


def payoff_chart(game: Game, wording: Wording) -> Chart:
    """Holds nothing from a round whose payout is still to come."""
    rounds, theme = np.arange(1, game.known + 1), wording.theme
    series = tuple(
        Series(player.name, player.style, rounds, wording.shown(player.totals[rounds] / rounds))
        for player in game.contestants()
    )
    reach = 25 << (game.known // 25).bit_length()  # the axis doubles as the curves fill it
    title = f"Average {theme.winnings} so far"
    return Chart(
        title,
        "Round",
        wording.units().capitalize(),
        series,
        x_range=(1, min(reach, game.deal.rounds)),
        settles_after=game.known / 20 if game.deal.rounds > _SHORT_GAME else 0,
    )


@dataclass(frozen=True)
class Summary:
    """A line of the history."""

    id: str
    started: datetime
    title: str
    played: int
    rounds: int
    practice: bool
    standing: tuple[int, int]
    skill: float | None  # none before the end, or where there is no fair rating

    @classmethod
    def of(cls, game: Game) -> "Summary":
        deal = game.deal
        return cls(
            game.id,
            game.started,
            (deal.setup.title or "Your setup") + " (class challenge)" * bool(game.challenge),
            game.played,
            deal.rounds,
            game.practice,
            game.standing(),
            rate_person(game).skill if game.finished else None,
        )

    @property
    def finished(self) -> bool:
        return self.played == self.rounds

    @property
    def counts(self) -> bool:
        return self.finished and not self.practice


def progress_chart(summaries: Sequence[Summary]) -> Chart | None:
    """Skill in each scored game that has one, oldest first."""
    scored = sorted(
        (each for each in summaries if each.counts and each.skill is not None), key=lambda each: each.started
    )
    if not scored:
        return None
    games = np.arange(1, len(scored) + 1)
    yours = np.array([each.skill for each in scored], dtype=np.float64)
    recent = np.array([yours[max(game - _RECENT_GAMES, 0) : game].mean() for game in games])
    series = (
        Series("You", YOU, games, yours),
        Series(f"You, last {_RECENT_GAMES} games", 0, games, recent),
    )
    caption = f"{SKILL} Practice and unrated games are left out."
    ranges = (1, max(len(scored) + 1, 5)), (0.0, 1.0)
    return Chart("Your progress", "Scored game", "Skill", series, caption, *ranges, percent=True)
