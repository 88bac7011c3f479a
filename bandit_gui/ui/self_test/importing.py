"""Imports a Windows CSV and a spreadsheet through the preview, and fits a table of choices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from bandit_gui.files.experiments import DEFAULT_PRESET, preset
from bandit_gui.files.exports import xlsx
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.compare.tab import CompareTab
from bandit_gui.ui.views.fits import FitsDialog
from bandit_gui.ui.widgets.layouts import discard
from bandit_gui.ui.window.importing.preview import Preview

_CSV = (
    "Einnahmen im März\r\n\r\nTag;Café;Bäckerei\r\n1;1,50 €;4,00 €\r\n2;2,50 €;NA\r\n3;3,50 €;1,00 €\r\n"
    "4;4,50 €;\r\nSumme;12,00 €;5,00 €\r\n"
)
_WIN_STAY = list(zip("AAABAABBBBABBAAAABAB" * 2, "11001011100101110000" * 2, strict=True))


def check(driver: Driver) -> None:
    driver.open_tab(CompareTab)
    shop, log, choices = (driver.scratch / name for name in ("Shop.csv", "Log.xlsx", "Choices.tsv"))
    shop.write_bytes(_CSV.encode("cp1252"))
    log.write_bytes(xlsx({"Log": [["variant", "payout"], ["A", 1.234], ["B", True], ["A", 2], ["B", False]]}))
    choices.write_text("person\tchoice\tpayout\n" + "".join(f"Kim\t{c}\t{paid}\n" for c, paid in _WIN_STAY))
    for path, means in ((shop, {"Café": 3.0, "Bäckerei": 2.5}), (log, {"A": 1.617, "B": 0.5})):
        _open(driver, path, partial(_screenshot, driver) if path is shop else lambda dialog: None)
        setup = driver.window.setup.content
        found = {machine.name: round(machine.expected(), 9) for machine in setup.each_machine()}
        driver.expect(found == means, f"{path.name} gives the machines {means}, not {found}")
    dialogs: list[QDialog] = []
    _open(driver, choices, dialogs.append)
    best = [fit.best for d in dialogs if isinstance(d, FitsDialog) for _, fit in d.view.fits]
    driver.expect([fit and fit.model for fit in best] == ["win_stay"], "win-stay, lose-shift is recognised")


def _screenshot(driver: Driver, dialog: QDialog) -> None:
    """The driver pictures only the main window, so the dialog's picture is laid over that."""
    driver.idle(0.1)
    cover = QLabel(driver.window)
    cover.setPixmap(dialog.grab())
    cover.setFrameShape(QLabel.Shape.Box)
    cover.adjustSize()
    cover.move(driver.window.rect().center() - cover.rect().center())
    cover.show()
    driver.screenshot("import")
    discard(cover)


def _open(driver: Driver, path: Path, look: Callable[[QDialog], object]) -> None:
    """Open a table, and agree to each dialog after `look` has seen it."""

    def answer() -> None:
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, Preview | FitsDialog):
            timer.stop()
            try:
                look(dialog)
                if isinstance(dialog, Preview):
                    driver.click(dialog.use_button)
            finally:
                if dialog.isVisible():
                    dialog.reject()
                timer.start()

    timer = QTimer(interval=20)
    timer.timeout.connect(answer)
    timer.start()
    driver.window.setup.replace(preset(DEFAULT_PRESET), "start afresh")  # so that there is nothing to save
    try:
        driver.window.open_path(path)
    finally:
        timer.stop()
