"""The buttons that lead from one page of Play to another. Each page has its own."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bandit_gui.ui.widgets.controls import Button
from bandit_gui.ui.widgets.keys import bind

Act = Callable[[], object]


def _keyed(name: str, text: str, icon: str, tooltip: str, key: str, act: Act) -> Button:
    button = Button(text, act, icon=icon, tooltip=f"{tooltip} ({key})", name=name)
    bind(key, button, act)
    return button


@dataclass
class Navigation:
    show_ladder: Act
    show_lobby: Act
    show_history: Act
    ask_for_code: Act
    show_game: Act
    back_buttons: list[Button] = field(default_factory=list)

    def usual(self) -> tuple[Button, ...]:
        return self.levels(), self.new_game(), self.history(), self.class_code()

    def levels(self) -> Button:
        return _keyed(
            "levels", "Levels", "flag", "All the levels, and your stars", "Ctrl+L", self.show_ladder
        )

    def new_game(self) -> Button:
        tooltip = "Free play: your own setup, theme and length"
        return _keyed("new_game", "New game", "add", tooltip, "Ctrl+N", self.show_lobby)

    def history(self) -> Button:
        tooltip = "Your games and your progress"
        return Button("History", self.show_history, icon="history", tooltip=tooltip, name="history")

    def class_code(self) -> Button:
        return _keyed(
            "class_code", "Class code", "", "Join your class's challenge", "Ctrl+J", self.ask_for_code
        )

    def back(self) -> Button:
        self.back_buttons.append(_keyed("back", "Back", "left", "Back to your game", "Esc", self.show_game))
        return self.back_buttons[-1]
