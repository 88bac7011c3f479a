"""Who leads, during a game and after it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter

from bandit_gui.casino.game.characters import Character, character_of, habit_of
from bandit_gui.casino.game.deal import Contestant, Deal
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.themes import Wording
from bandit_gui.core.chart import YOU
from bandit_gui.core.words import decimals_apart, fixed, letters
from bandit_gui.ui.theme import theme
from bandit_gui.ui.views.faces import draw_face
from bandit_gui.ui.views.machines import art
from bandit_gui.ui.widgets.painting import CENTRE, RIGHT, draw_swatch, draw_text, fill, set_bold
from bandit_gui.ui.widgets.picture import Picture
from bandit_gui.ui.widgets.text import tip

_ROW_LINES, _MOST_INTRODUCED = 1.6, 8
_NAMED_LINES = 9.5  # the width, in line heights, of a medal, a swatch, a face and a short name


@dataclass(frozen=True)
class Entry:
    place: int | None
    name: str
    style: int | None
    score: str
    note: str
    character: Character | None
    called: str  # on screen


def _introductions(deal: Deal, entries: list[Entry]) -> str:
    """What the leading opponents do, as their names mean nothing to a newcomer."""
    summaries = {name: habit_of(strategy) for name, strategy in deal.seated.items()}
    alike: dict[str, list[str]] = {}
    for name in [entry.name for entry in entries if entry.name in summaries][:_MOST_INTRODUCED]:
        alike.setdefault(summaries[name], []).append(name)
    return "\n\n".join(f"{', '.join(names)}\n{summary}" for summary, names in alike.items())


class Leaderboard(Picture):
    """With `most_rows`, a long list is cut to its leaders and the person."""

    def __init__(self, most_rows: int = 0) -> None:
        super().__init__("Leaderboard")
        self.entries: list[Entry] = []
        self._most_rows = most_rows

    def show_game(self, game: Game, wording: Wording) -> None:
        def note(player: Contestant) -> str:
            if game.shows_truth:
                return f"regret {wording.gap(game.deal.regret(player.choices))}"
            shows_choices = game.practice and game.played and not game.sealed
            return f"chose {letters(player.choices[game.played - 1])}" if shows_choices else ""

        ranking, most = game.ranking(), self._most_rows
        if most and len(ranking) > most:
            rest = ranking[most - 1 :]
            ranking = [*ranking[: most - 1], next((each for each in rest if each[1] is game.you), rest[0])]
        scores = np.array([wording.shown(player.totals[game.known], game.known) for _, player in ranking])
        characters = {name: character_of(strategy) for name, strategy in game.deal.seated.items()}
        decimals = 0 if wording.rounds_off or (scores == scores.round()).all() else decimals_apart(scores, 4)
        self.entries = [
            Entry(
                place if game.known else None,
                p.name,
                p.style,
                fixed(score, decimals),
                note(p),
                characters.get(p.name),
                wording.player(p.name),
            )
            for (place, p), score in zip(ranking, scores, strict=True)
        ]
        self.setToolTip(tip(_introductions(game.deal, self.entries)))
        said = (f"{entry.called}: {entry.score} {entry.note}".strip() for entry in self.entries)
        self.redraw(_ROW_LINES * len(self.entries), "; ".join(said))

    def _widths(self) -> tuple[float, float]:
        """Of the scores and of the notes."""
        font = self.font()
        font.setBold(True)
        width_of = QFontMetrics(font).horizontalAdvance
        scores = max((width_of(entry.score) for entry in self.entries), default=0) + self.line
        return scores, max((width_of(entry.note) for entry in self.entries), default=0) * 0.92

    def width_for_notes(self) -> int:
        """In less, the notes are left out: who the players are matters more."""
        return math.ceil(sum(self._widths()) + _NAMED_LINES * self.line)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        colours, line = theme.colours, self.line
        scores, notes = self._widths()
        notes *= self.width() >= self.width_for_notes()
        for at, entry in enumerate(self.entries):
            row = QRectF(0, at * _ROW_LINES * line, self.width(), _ROW_LINES * line - 1)
            if entry.style == YOU:
                fill(painter, row, colours.accent_wash, radius=6)
            set_bold(painter, entry.style == YOU)
            medal = QRectF(4, row.center().y() - 0.62 * line, 1.24 * line, 1.24 * line)
            if entry.place in art.MEDALS:
                fill(painter, medal, art.MEDALS[entry.place], radius=0.62 * line)
            ink = art.INK if entry.place in art.MEDALS else colours.muted
            draw_text(painter, medal.adjusted(-4, 0, 4, 0), str(entry.place or "–"), ink, CENTRE)
            draw_swatch(painter, QRectF(medal.right() + 7, row.top(), 26, row.height()), entry.style)
            name = row.adjusted(medal.right() + 38, 0, -scores - notes - 4, 0)
            if entry.character:
                draw_face(painter, QRectF(name.left(), row.top(), 1.4 * line, row.height()), entry.character)
                name.setLeft(name.left() + 1.6 * line)
            draw_text(painter, name, entry.called, colours.text)
            if entry.character and entry.character.name != entry.name:
                other = entry.character.name if entry.called == entry.name else entry.name
                self._paint_beside(painter, name, entry.called, other)
            draw_text(painter, row.adjusted(0, 0, -6, 0), entry.score, colours.text, RIGHT)
            if notes:
                set_bold(painter, False)
                draw_text(painter, row.adjusted(0, 0, -scores - 4, 0), entry.note, colours.muted, RIGHT)

    def _paint_beside(self, painter: QPainter, area: QRectF, name: str, other: str) -> None:
        """Only if it fits whole."""
        width_of = painter.fontMetrics().horizontalAdvance
        room = area.adjusted(width_of(name) + 0.5 * self.line, 0, 0, 0)
        if width_of(other) < room.width():
            draw_text(painter, room, other, theme.colours.muted)
