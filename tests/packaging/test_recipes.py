"""What can be checked without building. packaging/check.py tries the installers themselves."""

import json
import tomllib
from importlib import metadata

import pytest
from installers import artwork, contents, freeze, linux, macos, notices, product, windows
from installers.tools import Failure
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


def test_crates_ship_with_the_notices_that_their_licences_ask_for():
    (bill,) = (file for file in metadata.files("python-calamine") if file.match("*.cyclonedx.json"))
    text = notices.compiled_in(bill.locate())
    for holder in ("2016 Johann Tuffe", "2014 Mathijs van de Nes", "© WHATWG", "Apache License"):
        assert holder in text


@pytest.mark.parametrize("terms", ["MIT", "Unlicense OR MIT", "(MIT OR Apache-2.0 OR Zlib) AND BSD-3-Clause"])
def test_a_new_crate_without_its_notice_stops_the_build(tmp_path, terms):
    crate = {"name": "newcomer", "version": "1.0", "licenses": [{"expression": terms}]}
    (bill := tmp_path / "bill.json").write_text(json.dumps({"components": [crate]}))
    with pytest.raises(Failure, match="newcomer"):
        notices.compiled_in(bill)


def test_the_mac_app_and_the_manual_name_a_system_that_every_wheel_runs_on(tmp_path):
    def wheel(system):
        (tmp_path / "METADATA").write_text("Name: sums\n")
        (tmp_path / "WHEEL").write_text(f"Tag: cp311-cp311-macosx_{system}_0_arm64\n")
        return metadata.PathDistribution(tmp_path)

    oldest = int(macos.property_list()["LSMinimumSystemVersion"].partition(".")[0])
    assert f"macOS {oldest} " in (product.ROOT / "docs" / "install.md").read_text(encoding="utf-8")
    macos.refuse_newer_wheels([wheel(oldest)])
    with pytest.raises(Failure, match="sums"):
        macos.refuse_newer_wheels([wheel(oldest + 1)])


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
