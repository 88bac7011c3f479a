"""What a part of the debrief is."""

from PySide6.QtWidgets import QFrame

from bandit_gui.casino.game.review import Review
from bandit_gui.ui.widgets.layouts import STRETCH, Item, column
from bandit_gui.ui.widgets.text import label


class Section(QFrame):
    """A card with a heading and a sentence. Give a new one its row in `Debrief`."""

    def __init__(self, title: str, *items: Item) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading, self.caption = label(title, "heading", wrap=True), label(role="muted", wrap=True)
        column(self.heading, *items, self.caption, STRETCH, on=self, margin=12, spacing=6)

    def show_review(self, review: Review) -> None:
        raise NotImplementedError
