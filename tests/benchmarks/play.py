"""The Play tab: a pull from the key to the screen, and dealing, advice, the debrief and files."""

import statistics
import time

from msgspec.structs import replace

from bandit_gui.casino.game.dealing import advice, advisers, deal_game, handing_over
from bandit_gui.casino.game.replays import replaying
from bandit_gui.core.progress import finish
from bandit_gui.files.experiments import preset
from bandit_gui.files.games import GAME
from bandit_gui.files.home.archive import GameArchive, Listing
from tests.benchmarks.harness import Figure, cpu_seconds, real_window, seconds
from tests.helpers import experiment, spec

OPPONENTS = ("ucb", "thompson", "kl_ucb", "boltzmann", "greedy", "epsilon_greedy", "bonus", "random")


def casino(machines):
    more = (spec("explore_then_commit", pulls_per_machine=pulls) for pulls in (2, 8))
    return experiment([spec("drawn", count=machines)], *OPPONENTS, *more)


def finished(game):
    return finish(handing_over(game, "ε-greedy", advisers(game.deal)["ε-greedy 0.1"]))


def measure(folder):
    yield from on_screen(folder)
    for name, setup, rounds in (
        ("the default game", preset("four-machines"), 100),
        ("10 opponents, 1,000 rounds", casino(10), 1000),
        ("the largest game: 100 machines, 10,000 rounds", casino(100), 10_000),
    ):
        yield from behind_the_scenes(folder, name, setup, rounds)
    archive = GameArchive(folder / "many")
    game = deal_game(casino(4), 100, 1)
    for _ in range(300):
        archive.store(finished(game.again()))
    yield Figure(
        "List a history of 300 games", cpu_seconds(lambda: finish(archive.listing(Listing())), 1), "s"
    )


def behind_the_scenes(folder, name, setup, rounds):
    games, path = [], folder / f"game{GAME.suffix}"
    yield Figure(f"Deal {name}", cpu_seconds(lambda: games.append(deal_game(setup, rounds, 1)), 1), "s")
    game = games[0].pull(0, times=rounds - 1)
    hint = cpu_seconds(lambda: advice(game, setup.strategies[0], "x" * 100), 1)
    yield Figure("… a hint in its last round", 1000 * hint, "ms")
    yield Figure("… its replays", cpu_seconds(lambda: finish(replaying(game.deal)), 1), "s")
    both = cpu_seconds(lambda: (GAME.save(path, game), GAME.load(path)), 1)
    yield Figure("… save and open it", both, "s", remark=f"{path.stat().st_size / 1e6:.2f} MB")


def on_screen(folder):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from bandit_gui.ui.tabs.play.tab import PlayTab

    def pulls(machines):
        """Each from the click until the window has been painted."""
        times, work = [], []
        for pull in range(20):
            start, worked = time.perf_counter(), time.thread_time()
            QTest.mouseClick(tab.board.stage.machines[pull % machines], Qt.MouseButton.LeftButton)
            QApplication.processEvents()
            times.append(1000 * (time.perf_counter() - start))
            work.append(1000 * (time.thread_time() - worked))
            driver.idle(0.12)
        remark = f"median of 20; slowest {max(times):.0f} ms; at most {max(work):.0f} ms of CPU"
        return statistics.median(times), remark

    with real_window(folder) as driver:
        tab = driver.open_tab(PlayTab)
        tab.start_level("too-many", 1)
        driver.wait_until(lambda: not tab.dealer.busy, "the level is dealt")
        median, remark = pulls(16)
        yield Figure("A pull on screen: the level with 16 machines", median, "ms", at_most=50, remark=remark)
        column = spec("recorded", values=[row / 7 for row in range(250_000)])
        imported = replace(casino(4), machines=experiment([column] * 4).machines)
        for what, setup, hints in (
            ("4 machines", casino(4), False),
            ("20 machines", casino(20), False),
            ("a million imported payouts", imported, False),
            ("4 machines", casino(4), True),
        ):
            machines = setup.machine_count()
            tab.start_game(setup, 1030, 1, practice=hints)
            driver.wait_until(lambda: not tab.dealer.busy, "the game is dealt")
            tab.board.hints_button.setChecked(hints)
            for first in (1, 1000):
                while tab.game.played < first - 1:
                    tab.board.pull(tab.game.played % machines, min(49, first - 1 - tab.game.played))
                driver.idle(0.8)
                median, remark = pulls(machines)
                name = f"A pull on screen: 10 opponents, {what}, from round {first:,}"
                yield Figure(name + ", with hints" * hints, median, "ms", at_most=50, remark=remark)
        game = tab.game.pull(0, times=30)
        tab.board.begin(game)

        def open_debrief():
            tab.show_game()
            driver.wait_until(lambda: tab.debrief.review, "the game is reviewed")
            QApplication.processEvents()

        opening = seconds(open_debrief, 1)
        yield Figure("The first debrief on screen, 1,030 rounds", 1000 * opening, "ms")
