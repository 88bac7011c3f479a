"""What can be checked without building. packaging/check.py tries the installers themselves."""

import tomllib

import pytest
from installers import artwork, contents, freeze, linux, macos, product, windows
from packaging.requirements import Requirement
from PySide6.QtGui import QImage, QImageReader

from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.ui.window.tab_list import TABS


def test_every_dependency_is_pinned_to_a_version_that_the_app_accepts():
    lines = (line.partition("#")[0].strip() for line in freeze.REQUIREMENTS.read_text().splitlines())
    pins = dict(line.split("==") for line in lines if line)
    project = tomllib.loads((product.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for need in map(Requirement, project["dependencies"]):
        assert pins[need.name] in need.specifier


def test_every_kind_of_file_that_the_app_owns_opens_on_double_click():
    opened = {EXPERIMENT.suffix, *(suffix for tab in TABS for suffix in tab.opens)}
    exported = macos.property_list()["UTExportedTypeDeclarations"]
    on_a_mac = {f".{kind['UTTypeTagSpecification']['public.filename-extension'][0]}" for kind in exported}
    for suffix in (suffix for suffix in opened if suffix.startswith(".bandit")):
        assert suffix in on_a_mac
        assert f'"*{suffix}"' in linux.media_types()


@pytest.mark.parametrize(
    ("version", "numbers", "debian"),
    [
        ("1.2", (1, 2, 0, 0), "1.2"),
        ("1.10.3rc1", (1, 10, 3, 0), "1.10.3~rc1"),
        ("2.0.dev4", (2, 0, 0, 0), "2.0~dev4"),
    ],
)
def test_versions_are_written_as_each_system_wants(version, numbers, debian):
    assert product.version_numbers(version) == numbers
    assert linux.debian_version(version) == debian


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a$b.dll").touch()
    assert windows.removals(tmp_path) == [r'Delete "$INSTDIR\inner\a$$b.dll"', r'RMDir "$INSTDIR\inner"']


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (r"PySide6\plugins\platforms\qwindows.dll", True),
        (r"PySide6\opengl32sw.dll", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets", True),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/QtQuick", False),
        ("PySide6/Qt/plugins/imageformats/libqsvg.so", True),
        ("PySide6/Qt/plugins/imageformats/libqpdf.so", False),
    ],
)
def test_only_unused_parts_of_qt_are_left_out(name, wanted):
    assert contents.is_wanted(name, f"/venv/{name}") == wanted


def test_the_icons_hold_the_drawing_at_every_size(tmp_path, qapp):
    artwork.draw_all(tmp_path)
    for name, sizes in (("app.ico", {16, 32, 48, 256}), ("app.icns", {32, 128, 512, 1024})):
        reader, images = QImageReader(str(tmp_path / name)), []
        for place in range(reader.imageCount()):
            reader.jumpToImage(place)
            images.append(reader.read())
        assert sizes <= {image.width() for image in images}
        assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)
    assert not QImage(str(tmp_path / "wizard.bmp")).isNull()
