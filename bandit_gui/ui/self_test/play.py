"""Plays a whole game with the mouse, and checks the ladder, the debrief and the history."""

import math

from msgspec.structs import replace

from bandit_gui.casino.game.dealing import advice
from bandit_gui.casino.game.ladder import ladder
from bandit_gui.casino.game.replays import REPLAYS
from bandit_gui.files.experiments import DEFAULT_PRESET, preset
from bandit_gui.files.games import GAME, difficulties
from bandit_gui.strategies.situation import Feedback
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.play.debrief.replays import Replays
from bandit_gui.ui.tabs.play.tab import PlayTab

_COPIED = 3  # the opponent whose choices are made


def check(driver: Driver) -> None:
    tab, setup = driver.open_tab(PlayTab), preset(DEFAULT_PRESET)
    driver.wait_until(lambda: tab.game, "a game is ready at the first launch")
    driver.expect(list(difficulties()) == ["easy", "medium", "hard"], "the levels load")
    _check_ladder(driver, tab)
    tab.start_game(setup, 100, seed=11)
    driver.wait_until(lambda: not tab.dealer.busy, "a game is dealt")
    while (game := tab.game) and not game.finished:
        if game.played == 45:
            driver.screenshot("play")
        choice = advice(game, setup.strategies[_COPIED], "ABCD").choice
        driver.click(tab.board.stage.machines[choice])
        driver.expect(tab.game is not game, "a click pulls the lever")
    assert game
    rival = game.deal.rivals[_COPIED]
    driver.expect(game.you.totals[-1] == rival.totals[-1], f"{rival.name}'s choices give its score")
    driver.wait_until(lambda: tab.page is tab.debrief and tab.debrief.review, "the debrief opens")
    assert tab.debrief.review
    driver.expect(len(tab.debrief.review.judgement.turning_points) >= 2, "the game has its turning points")
    driver.screenshot("debrief")
    driver.click(tab.debrief.more_button)
    split, replays = tab.debrief.review.split, tab.debrief.section(Replays)
    driver.expect(
        math.isclose(split.oracle - split.regret + split.luck, split.winnings), "the winnings add up"
    )
    driver.wait_until(lambda: not replays.task.busy, "the replays end")
    driver.expect(
        [len(each.regrets) for each in replays.ridges.replayed] == [REPLAYS] * 5, "all are replayed"
    )
    archive = tab.keeping.keeper.archive
    driver.expect(tab.keeping.autosave.finish(), "the game is in the history")
    driver.expect(game in map(GAME.load, archive.folder.glob(f"*{GAME.suffix}")), "it opens again")
    _check_contexts(driver, tab)


def _check_ladder(driver: Driver, tab: PlayTab) -> None:
    """Tries each machine of the first level, and stays with the one that paid most."""
    first, machines = next(iter(ladder())), tab.board.stage.machines
    assert tab.game
    driver.expect(tab.game.level == first, "a new user starts on the first level")
    for machine in machines:
        driver.click(machine)
    while not tab.game.has_settled:
        driver.click(max(machines, key=lambda machine: machine.seen.mean()))
    driver.click(tab.board.stay_button)
    driver.wait_until(lambda: tab.page is tab.result and tab.result.outcome, "the level has its result")
    driver.expect(tab.keeping.stars.best() == {first: 3}, "good play earns three stars")
    tab.show_ladder()
    driver.screenshot("ladder")


def _check_contexts(driver: Driver, tab: PlayTab) -> None:
    """Readers come one by one, and whether they clicked is known three rounds later."""
    tab.start_game(replace(preset("news-site"), feedback=Feedback(delay=3)), 100, seed=11)
    driver.wait_until(lambda: not tab.dealer.busy, "a game with contexts is dealt")
    assert tab.game
    deal, stage = tab.game.deal, tab.board.stage
    for choice in deal.rivals[_COPIED].choices[:60].tolist():
        driver.click(stage.machines[choice])
    assert deal.scenes
    shown = list(stage.sign.features.values())
    driver.expect(shown == deal.scenes.features[60, 1:, 0].tolist(), "the next visitor is shown")
    driver.expect(len(stage.post.machines) == 3, "three payouts are on their way")
    driver.idle(0.7)  # for the payouts to land
    driver.screenshot("contexts")
