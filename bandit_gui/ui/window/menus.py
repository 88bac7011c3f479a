"""The menu bar. Each action works on the current tab."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from bandit_gui import APP_NAME
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.tables.suffixes import SUFFIXES
from bandit_gui.ui.documents import saving
from bandit_gui.ui.preferences import recall
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button, add_action
from bandit_gui.ui.widgets.dialogs import pick_file
from bandit_gui.ui.widgets.keys import KeysByPlace
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.widgets.text import menu_text
from bandit_gui.ui.window.about import show_about
from bandit_gui.ui.window.manual import show_manual
from bandit_gui.ui.window.tab_list import TABS

if TYPE_CHECKING:
    from bandit_gui.ui.window.main_window import MainWindow


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._command_actions: dict[str, QAction] = {}
        KeysByPlace(window)
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_run(bar.addMenu("&Run"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))
        window.context_changed.connect(self._refresh)

    def _fill_file(self, menu: QMenu) -> None:
        _add(menu, "open", "&Open…", self._open, "Ctrl+O")
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self.data_actions = [
            _add(menu, "import", "&Import a table…", self._window.pick_table, "Ctrl+I"),
            _add(menu, "paste", "&Paste cells…", self._window.paste_cells, "Ctrl+V"),
            _add(menu, "fit", "&Fit people's choices…", partial(self._window.pick_table, "people")),
        ]
        menu.addSeparator()
        self._add_command(menu, "&Save", "save", "Ctrl+S")
        self._add_command(menu, "Save &as…", "save_as", "Ctrl+Shift+S")
        menu.addSeparator()
        _add(menu, "quit", "&Quit", self._window.close, "Ctrl+Q")

    def _fill_edit(self, menu: QMenu) -> None:
        self._add_command(menu, "&Undo", "undo", "Ctrl+Z")
        self._add_command(menu, "&Redo", "redo", "Ctrl+Shift+Z", "Ctrl+Y")

    def _fill_run(self, menu: QMenu) -> None:
        def press(button_of: Callable[[RunBar], Button]) -> None:
            if (bar := self._window.current_tab.run_bar()) and button_of(bar).isVisible():
                button_of(bar).click()

        self._run_actions = [
            _add(menu, "run", "&Run", lambda: press(lambda bar: bar.run_button), "F5"),
            _add(menu, "pause", "&Pause", lambda: press(lambda bar: bar.pause_button), "F6"),
            _add(menu, "step", "S&tep", lambda: press(lambda bar: bar.step_button), "F7"),
            _add(menu, "stop", "&Stop", lambda: press(lambda bar: bar.stop_button), "F8"),
        ]

    def _fill_view(self, menu: QMenu) -> None:
        for place, kind in enumerate(TABS):
            _add(
                menu,
                kind.title.lower(),
                kind.title,
                partial(self._window.show_tab, kind),
                f"Ctrl+{place + 1}",
            )
        menu.addSeparator()
        schemes = QActionGroup(menu)
        for scheme, text in (("system", "Follow the s&ystem"), ("light", "&Light"), ("dark", "&Dark")):
            action = _add(menu, scheme, text, partial(theme.choose, "scheme", scheme))
            action.setCheckable(True)
            action.setChecked(recall("view/scheme", "system") == scheme)
            schemes.addAction(action)
        menu.addSeparator()
        for key, text, shortcut in (
            ("projector", "&Projector mode", "F9"),
            ("animations", "&Animations", ""),
        ):
            action = menu.addAction(text)
            action.setObjectName(key)
            action.setShortcut(shortcut)
            action.setCheckable(True)
            action.setChecked(getattr(theme, key))
            action.toggled.connect(partial(theme.choose, key))

    def _fill_help(self, menu: QMenu) -> None:
        _add(
            menu,
            "manual",
            "&Manual",
            lambda: show_manual(self._window, self._window.current_tab.title.lower()),
            "F1",
        )
        _add(menu, "glossary", "&Glossary", partial(show_manual, self._window, "glossary"))
        menu.addSeparator()
        _add(menu, "about", f"&About {APP_NAME}", partial(show_about, self._window))

    def _commands(self) -> dict[str, Callable[[], object]]:
        """What the current tab can do now."""
        tab = self._window.current_tab
        if (document := tab.document()) is None:
            return tab.commands()
        save = partial(saving.save, self._window, document)
        commands: dict[str, Callable[[], object]] = {"save": save, "save_as": partial(save, ask_where=True)}
        history = {"undo": (document.undo_deed, document.undo), "redo": (document.redo_deed, document.redo)}
        return commands | {name: act for name, (deed, act) in history.items() if deed}

    def _add_command(self, menu: QMenu, text: str, name: str, *keys: str) -> None:
        action = self._command_actions[name] = _add(
            menu, name, text, lambda: (act := self._commands().get(name)) and act()
        )
        action.setShortcuts([QKeySequence(key) for key in keys])

    def _refresh(self) -> None:
        tab, commands = self._window.current_tab, self._commands()
        for name, action in self._command_actions.items():
            action.setEnabled(name in commands)
        document = tab.document()
        deeds = (document.undo_deed, document.redo_deed) if document else ("", "")
        for name, deed in zip(("undo", "redo"), deeds, strict=True):
            self._command_actions[name].setText(f"&{name.capitalize()}" + (deed and f": {menu_text(deed)}"))
        for action in self._run_actions:
            action.setEnabled(tab.run_bar() is not None)

    def _open(self) -> None:
        nouns = {EXPERIMENT.suffix: EXPERIMENT.noun} | {
            s: noun for kind in TABS for s, noun in kind.opens.items()
        }
        patterns = " ".join(f"*{suffix}" for suffix in (*nouns, *SUFFIXES))
        if path := pick_file(self._window, "Open", f"{APP_NAME} files ({patterns});;All files (*)"):
            self._window.open_path(path)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in saving.recent_files():
            _add(
                self.recent,
                "recent",
                menu_text(f"{path.name}  ({path.parent})"),
                partial(self._window.open_path, path),
            )
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)


def _add(menu: QMenu, name: str, text: str, act: Callable[[], object], shortcut: str = "") -> QAction:
    action = add_action(menu, name, text, act)
    action.setShortcut(QKeySequence(shortcut))
    return action
