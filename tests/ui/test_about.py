import pytest
from PySide6.QtWidgets import QLabel, QListWidget, QTextBrowser

from bandit_gui import __version__
from bandit_gui.ui.window import notices
from tests.ui.user import LEFT


def read_licences(user):
    """Clicks through Help, About and every entry, and returns what each showed."""
    shown = {}

    def about(dialog):
        assert any(__version__ in label.text() for label in dialog.findChildren(QLabel))
        user.click(user.button("licences", dialog))
        user.click(user.button("close", dialog))

    def licences(dialog):
        parts = dialog.findChild(QListWidget)
        for item in map(parts.item, range(parts.count())):
            user.qtbot.mouseClick(parts.viewport(), LEFT, pos=parts.visualItemRect(item).center())
            shown[item.text()] = dialog.findChild(QTextBrowser).toPlainText()
        user.click(user.button("close", dialog))

    user.will(about)
    user.will(licences)
    user.menu("about")
    return shown


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    monkeypatch.setattr(notices, "BUNDLED", tmp_path / "licences")
    return tmp_path / "licences"


def test_an_installed_app_shows_the_licences_that_it_carries(user, bundled):
    bundled.mkdir()
    texts = {"numpy 2.4.6": "<b>Copyright</b> © 2005", "Qt 6.9.3": "LGPL"}
    for title, text in texts.items():
        (bundled / f"{title}.txt").write_text(text, encoding="utf-8")
    assert list(read_licences(user).items()) == list(texts.items())


def test_a_pip_install_shows_the_licences_of_what_it_requires(user):
    shown = {title.split()[0].lower(): text for title, text in read_licences(user).items()}
    assert "LGPL" in shown["pyside6_essentials"]
    assert "NumPy Developers" in shown["numpy"]
    assert "pytest" not in shown
