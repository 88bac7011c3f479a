"""The Setup program, in a fresh prefix of Wine 10. Qt aborts at start-up on Wine 8."""

import re
import shutil
import time
from pathlib import Path

from installers import wine
from installers.product import COMMAND, FILE_TYPES, NAME, ROOT, VERSION
from installers.screen import wait_for
from installers.tools import Process, files_in, megabytes, require, run, say
from installers.windows import SETUP, make_setup

from checks.computer import USER, Computer, clean_computer
from checks.verdicts import (
    DROPPED_FILE,
    NEXT_VERSION,
    SHORT_RUN,
    expect,
    expect_built,
    expect_notices,
    expect_results,
    expect_self_test,
)

_PROFILE = f"C:/users/{USER}"
_INSTALLED = f"{_PROFILE}/AppData/Local/Programs/{NAME}"
_APP_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{COMMAND}"
_MAIN_BUTTON = 0.745, 0.94  # the wizard's Install and Finish


class Windows:
    def __init__(self, computer: Computer) -> None:
        self.computer = computer
        computer.run("wine", "winecfg", "-v", "win10", status=0, **wine.QUIET)
        computer.run("wineserver", "--wait")
        shutil.copy(wine.python_folder() / "ucrtbase.dll", self.file("C:/windows/system32"))
        computer.run("wineserver", "--persistent")  # or each command would boot Windows again
        self.run("wineboot")

    def file(self, path: str) -> Path:
        return self.computer.home / ".wine" / "drive_c" / path.removeprefix("C:/")

    def start(self, *command: str) -> Process:
        words = (
            word.replace("C:/", "C:\\").replace("/", "\\") if word[:3] == "C:/" else word for word in command
        )
        return self.computer.start("wine", *words, **wine.WITH_REAL_RUNTIME)

    def run(self, *command: str, status: int | None = 0) -> str:
        with self.start(*command) as process:
            return process.finish(status=status)

    def registry(self, key: str) -> str:
        return self.run("reg", "query", key, "/s", status=None)

    def shortcuts(self) -> list[Path]:
        return [*self.file("C:/").glob(f"**/Start Menu/Programs/{NAME}*.lnk")]

    def close_app(self) -> None:
        self.run("taskkill", "/im", f"{NAME}.exe")  # asks the window to close, as its X does
        wait_for(lambda: NAME[:12] not in self.run("tasklist"), "the app closing")


def check(pictures: Path) -> None:
    require("makensis", "objdump")
    with clean_computer("trixie", "wine", "wine64", "fonts-wine", "fonts-liberation") as computer:
        expect_built(SETUP, "windows", most_megabytes=60)
        windows, setup = Windows(computer), computer.receive(SETUP)
        _click_through_wizard(windows, setup, pictures)
        _inspect_files(windows.file(_INSTALLED))
        tested = windows.start(f"{_INSTALLED}/{NAME}.exe", "self-test", "C:/self-test")
        expect_self_test(tested, windows.file("C:/self-test"), "in Wine", pictures / "self-test")
        _open_by_file_type(windows, setup, pictures)
        _upgrade_and_uninstall(windows)
        _install_for_a_lab(windows, setup)


def _click_through_wizard(windows: Windows, setup: str, pictures: Path) -> None:
    computer, installed = windows.computer, windows.file(_INSTALLED)
    with windows.start(setup) as wizard:
        window = computer.window(f"{NAME} Setup", wizard, least_width=400)
        computer.photograph(pictures / "wizard-1.png")
        computer.click(window, *_MAIN_BUTTON)
        computer.photograph(pictures / "wizard-2.png", settle=0.7)
        menu = windows.file(f"{_PROFILE}/AppData/Roaming/Microsoft/Windows/Start Menu/Programs")
        wait_for((menu / f"{NAME}.lnk").exists, "a Start menu entry", wizard)
        computer.photograph(pictures / "wizard-3.png", settle=3)
        computer.click(window, *_MAIN_BUTTON)
        wizard.finish(60)
        computer.window(f"{NAME}$")
        computer.photograph(pictures / "first-window.png", settle=3)
        windows.close_app()
    expect(
        VERSION in windows.registry(rf"HKCU\{_APP_KEY}"),
        f"the wizard installs for the user ({megabytes(installed):.0f} MB) and opens the app",
    )


def _inspect_files(installed: Path) -> None:
    expect_notices(installed)
    # Wine has its own Visual C++ runtime, which would hide a gap that a fresh Windows does not fill.
    files = files_in(installed)
    headers = run("objdump", "-p", *(path for path in files if path.suffix in (".dll", ".pyd")))
    needed = set(re.findall(r"dll name: ((?:msvcp|vcruntime|vcomp|concrt)\S+)", headers.lower()))
    expect(
        needed and needed <= {path.name.lower() for path in files}, f"it carries {', '.join(sorted(needed))}"
    )
    program = (installed / f"{NAME}.exe").read_bytes()
    subsystem = program[int.from_bytes(program[60:64], "little") + 92]  # in the PE header; 2 means windowed
    expect(subsystem == 2 and VERSION.encode("utf-16-le") in program, "it has a version and no console")


def _open_by_file_type(windows: Windows, setup: str, pictures: Path) -> None:
    for kind in FILE_TYPES:
        program_id = windows.registry(rf"HKCU\Software\Classes\{kind.suffix}").split()[-1]
        opener = windows.registry(rf"HKCU\Software\Classes\{program_id}\shell\open")
        expect(f'{NAME}.exe" "%1"' in opener, f"{kind.suffix} files belong to the app")
    # Windows finds the user's file types under HKEY_CLASSES_ROOT too; Wine has to be given a copy.
    keys = [".bandit", f"{COMMAND}.bandit"]
    for key in keys:
        windows.run("reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKCR\{key}", "/s", "/f")
    shutil.copy(min(ROOT.glob("resources/presets/*.bandit")), windows.file("C:/My café.bandit"))
    started = time.perf_counter()
    with windows.start("start", "/wait", "C:/My café.bandit") as app:
        windows.computer.window("^My caf", app)
        say(f"ok: opening a .bandit file starts the app with it ({time.perf_counter() - started:.1f} s)")
        windows.computer.photograph(pictures / "opened-file.png", settle=3)
        before = files_in(windows.file(_INSTALLED))
        windows.run(setup, "/S", status=3)
        expect(files_in(windows.file(_INSTALLED)) == before, "Setup leaves the app alone while it is open")
        windows.close_app()
    for key in keys:
        windows.run("reg", "delete", rf"HKCR\{key}", "/f")


def _upgrade_and_uninstall(windows: Windows) -> None:
    installed, newer = windows.file(_INSTALLED), windows.computer.root / "tmp" / "next"
    shutil.copytree(installed, newer, ignore=shutil.ignore_patterns("Uninstall.exe"))
    (newer / DROPPED_FILE).unlink()
    make_setup(newer, newer.with_suffix(".exe"), NEXT_VERSION, compressor="zlib")
    data = windows.file(f"{_PROFILE}/AppData/Local/{COMMAND}")
    expect((data / "preferences.ini").exists(), "the app keeps the user's data outside its own folder")
    strays = [installed / "_internal" / "mine.bandit", installed / "mine.bandit"]  # saved there by mistake
    for path in [*strays, data / "mine.bandit-game"]:
        path.write_text("mine")
    kept = {path: path.read_bytes() for path in [*strays, *files_in(data)]}

    windows.run("/tmp/next.exe", "/S")
    expect(NEXT_VERSION in windows.registry(rf"HKCU\{_APP_KEY}"), "it upgrades in place, silently")
    expect(not (installed / DROPPED_FILE).exists(), "no file of the old version stays")
    expect_results(windows.run(f"{_INSTALLED}/{COMMAND}.exe", *SHORT_RUN), "the upgraded app runs")

    _uninstall(windows, _INSTALLED)
    expect(files_in(installed) == strays, "uninstalling removes its own files and no others")
    expect(all(path.read_bytes() == data for path, data in kept.items()), "the user's files are intact")
    traces = windows.registry(r"HKCU\Software\Classes") + windows.registry(r"HKCU\Software\Microsoft")
    expect("bandit" not in traces and not windows.shortcuts(), "no shortcut or registry entry stays")


def _install_for_a_lab(windows: Windows, setup: str) -> None:
    windows.run(setup, "/S", "/AllUsers", r"/D=C:\Lab")
    shared = [path for path in windows.shortcuts() if "ProgramData" in path.parts]
    expect(shared and r"C:\Lab" in windows.registry(rf"HKLM\{_APP_KEY}"), "it installs for all users")
    _uninstall(windows, "C:/Lab", "/AllUsers")
    wait_for(lambda: not windows.file("C:/Lab").exists(), "the folder going", seconds=30)
    expect(not windows.shortcuts(), "that is removed too")


def _uninstall(windows: Windows, folder: str, *options: str) -> None:
    windows.run(f"{folder}/Uninstall.exe", "/S", *options)  # which hands over to a copy of itself
    wait_for(lambda: not windows.file(f"{folder}/Uninstall.exe").exists(), "the uninstaller ending")
