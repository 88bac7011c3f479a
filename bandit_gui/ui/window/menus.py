"""The menu bar. Each action works on the current tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from bandit_gui import APP_NAME
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.tables.options import Layout
from bandit_gui.files.tables.suffixes import SUFFIXES
from bandit_gui.ui.documents import saving
from bandit_gui.ui.documents.tab import AnyTab, Command, Commands, Tab
from bandit_gui.ui.preferences import recall
from bandit_gui.ui.theme import theme
from bandit_gui.ui.widgets.controls import Button, add_action
from bandit_gui.ui.widgets.dialogs import pick_file
from bandit_gui.ui.widgets.run_bar import RunBar
from bandit_gui.ui.widgets.text import menu_text
from bandit_gui.ui.window.about import show_about
from bandit_gui.ui.window.manual import show_manual
from bandit_gui.ui.window.tab_list import TAB_KEYS, TABS


class Host(Protocol):
    """What the menus ask of the main window."""

    @property
    def current_tab(self) -> Tab: ...
    def show_tab(self, kind: type[AnyTab]) -> AnyTab: ...
    def open_path(self, path: Path) -> None: ...
    def pick_table(self, layout: Layout | None = None) -> None: ...
    def paste_cells(self) -> None: ...
    def menuBar(self) -> QMenuBar: ...
    def window(self) -> QWidget: ...


class Menus(QObject):
    def __init__(self, host: Host) -> None:
        super().__init__(host.window())
        self._host, self._window = host, host.window()
        self._command_actions: dict[Command, QAction] = {}
        bar = host.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_run(bar.addMenu("&Run"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))

    def _fill_file(self, menu: QMenu) -> None:
        _add(menu, "open", "&Open…", self._open, "Ctrl+O")
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self.data_actions = [
            _add(menu, "import", "&Import a table…", self._host.pick_table, "Ctrl+I"),
            _add(menu, "paste", "&Paste cells…", self._host.paste_cells, "Ctrl+V"),
            _add(menu, "fit", "&Fit people's choices…", partial(self._host.pick_table, "people")),
        ]
        menu.addSeparator()
        self._add_command(menu, "&Save", Command.SAVE, "Ctrl+S")
        self._add_command(menu, "Save &as…", Command.SAVE_AS, "Ctrl+Shift+S")
        menu.addSeparator()
        _add(menu, "quit", "&Quit", self._window.close, "Ctrl+Q")

    def _fill_edit(self, menu: QMenu) -> None:
        self._add_command(menu, "&Undo", Command.UNDO, "Ctrl+Z")
        self._add_command(menu, "&Redo", Command.REDO, "Ctrl+Shift+Z", "Ctrl+Y")

    def _fill_run(self, menu: QMenu) -> None:
        def press(button_of: Callable[[RunBar], Button]) -> None:
            if (bar := self._host.current_tab.run_bar()) and button_of(bar).isVisible():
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
                TAB_KEYS[kind],
                kind.title,
                partial(self._host.show_tab, kind),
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
        _add(menu, "manual", "&Manual", self._show_manual, "F1")
        _add(menu, "glossary", "&Glossary", partial(show_manual, self._window, "glossary"))
        menu.addSeparator()
        _add(menu, "about", f"&About {APP_NAME}", partial(show_about, self._window))

    def _show_manual(self) -> None:
        tab = self._host.current_tab
        show_manual(self._window, tab.manual_page() or TAB_KEYS[type(tab)])

    def _commands(self) -> Commands:
        """What the current tab can do now."""
        tab = self._host.current_tab
        if (document := tab.document()) is None:
            return tab.commands()
        save = partial(saving.save, self._window, document)
        commands: Commands = {Command.SAVE: save, Command.SAVE_AS: partial(save, ask_where=True)}
        if document.undo_deed:
            commands[Command.UNDO] = document.undo
        if document.redo_deed:
            commands[Command.REDO] = document.redo
        return commands

    def _add_command(self, menu: QMenu, text: str, name: Command, *keys: str) -> None:
        action = self._command_actions[name] = _add(
            menu, name, text, lambda: (act := self._commands().get(name)) and act()
        )
        action.setShortcuts([QKeySequence(key) for key in keys])

    def refresh(self) -> None:
        tab, commands = self._host.current_tab, self._commands()
        for name, action in self._command_actions.items():
            action.setEnabled(name in commands)
        document = tab.document()
        undo, redo = map(menu_text, (document.undo_deed, document.redo_deed) if document else ("", ""))
        self._command_actions[Command.UNDO].setText(f"&Undo: {undo}" if undo else "&Undo")
        self._command_actions[Command.REDO].setText(f"&Redo: {redo}" if redo else "&Redo")
        for action in self._run_actions:
            action.setEnabled(tab.run_bar() is not None)

    def _open(self) -> None:
        nouns = {EXPERIMENT.suffix: EXPERIMENT.noun} | {
            s: noun for kind in TABS for s, noun in kind.opens.items()
        }
        patterns = " ".join(f"*{suffix}" for suffix in (*nouns, *SUFFIXES))
        if path := pick_file(self._window, "Open", f"{APP_NAME} files ({patterns});;All files (*)"):
            self._host.open_path(path)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in saving.recent_files():
            _add(
                self.recent,
                "recent",
                menu_text(f"{path.name}  ({path.parent})"),
                partial(self._host.open_path, path),
            )
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)


def _add(menu: QMenu, name: str, text: str, act: Callable[[], object], shortcut: str = "") -> QAction:
    action = add_action(menu, name, text, act)
    action.setShortcut(QKeySequence(shortcut))
    return action
