import base64
import random
import re

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLineEdit

from bandit_gui.casino.classroom.challenge import Challenge, Result, word_of
from bandit_gui.casino.classroom.editions import editions, newest_editions
from bandit_gui.casino.classroom.lines import find_lines, line_for
from bandit_gui.casino.game.dealing import deal_game
from bandit_gui.casino.game.judging.rating import rate_person
from bandit_gui.casino.machines import InOrder
from bandit_gui.core.errors import InputError
from bandit_gui.core.progress import finish
from bandit_gui.core.words import letters
from bandit_gui.files.page.carrying import challenge_in_page
from bandit_gui.files.page.facts import locked_facts, open_facts
from bandit_gui.files.page.writing import writing_page
from bandit_gui.strategies.situation import Feedback
from bandit_gui.ui.preferences import remember
from bandit_gui.ui.tabs.classroom.handouts import LOOK
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from bandit_gui.ui.tabs.play.tab import PlayTab
from tests.helpers import experiment, normals
from tests.ui.browser import Phone, needs_browser
from tests.ui.test_classroom import marked, pull
from tests.ui.test_play import dealt

MARKUP = "</title></script><b id=x>$title"


@pytest.fixture(scope="module")
def phone():
    phone = Phone()
    yield phone
    phone.close()


def preset(name, **changes):
    return replace(editions()[newest_editions()[name]].setup, **changes)


def game_of(challenge):
    setup = challenge.game_setup
    return deal_game(setup, setup.rounds, setup.seed)


def opened(phone, challenge, folder):
    (folder / "game.html").write_bytes(finish(writing_page(challenge, LOOK)))
    phone.open(folder / "game.html")
    return phone.ask("game.order")


def figures(texts):
    return [float(text.replace("−", "-").replace(",", "")) for text in texts]


@needs_browser
def test_a_game_on_a_phone_scores_exactly_as_in_the_app(user, phone, tmp_path):
    remember("view/animations", False)
    tab = user.open_tab(ClassTab)
    user.choose(tab.home.maker.game, "medium")
    user.type(tab.home.maker.length.findChild(QLineEdit), "16")
    user.click(tab.home.maker.make_button)
    user.will_choose_file(tmp_path / "game.html")
    user.click(user.button("save_page"))
    challenge, places = tab.poster.challenge, [0, 1, 2, 3, 1, *[1] * 10, 2]

    phone.open(tmp_path / "game.html")
    assert phone.ask("document.documentElement.scrollWidth") == 360
    assert phone.ask("byId('ten').getBoundingClientRect().bottom") <= 640
    for place in places[:3]:
        phone.tap(place)
    phone.driver.refresh()
    phone.press("d2")
    phone.find("#ten").click()
    phone.tap(2)
    line, order = phone.hand_in("Zoë <b>"), phone.ask("game.order")
    assert not phone.errors() and phone.find("#own-letters").is_displayed()
    assert phone.find(".machine:nth-child(2) .record small").text.split()[0] == str(places.count(1))
    assert not phone.find(".machine").is_enabled()

    deal = game_of(challenge).deal
    user.window.tab(PlayTab).join(challenge)
    own_order = dealt(user).deal.order
    game = pull(user, *(own_order.index(deal.order[order[place]]) for place in places))
    QApplication.clipboard().setText(line)
    user.open_tab(ClassTab)
    user.menu("paste")
    (score,) = marked(user).marked.students
    assert (score.player.name, score.winnings) == ("Zoë <b>", game.you.totals[-1])
    assert score.regret == game.deal.regret(game.you.choices)
    assert score.skill == pytest.approx(rate_person(game).skill)
    assert figures(phone.texts(".you .score")) == pytest.approx([score.winnings], abs=0.005)


@needs_browser
@pytest.mark.parametrize(
    "setup",
    [
        preset("two-signs", feedback=Feedback(delay=2), stake=0.25, title=MARKUP),
        preset("news-site", feedback=Feedback(batch=4)),
        preset("restless-four"),
        experiment([InOrder(values=(1, 5, 2)), InOrder(values=(4, 0))], "greedy", "oracle"),
    ],
    ids=["late, contexts and a stake", "visitors and batches", "drift", "typed lists"],
)
def test_the_page_shows_what_the_app_would_and_the_truth_only_for_the_word(phone, tmp_path, setup):
    challenge = Challenge(setup=replace(setup, rounds=9), sealed=True)
    game, order = game_of(challenge), opened(phone, challenge, tmp_path)
    game = replace(game, sealed=True, challenge=challenge.key)
    for place in random.Random(1).choices(range(len(order)), k=9):
        assert phone.ask("byId('context-name').textContent") == game.deal.context_name(game.played)
        phone.ask("byId('machines').children[arguments[0]].click()", place)
        game = game.pull(order[place])
        totals = [player.totals[game.known] - setup.stake * game.known for _, player in game.ranking()]
        assert figures(phone.texts(".score")) == pytest.approx(totals, abs=0.0051)
    phone.driver.refresh()
    line = phone.hand_in(" =李 O’Neil_*\u200b ")
    mine, *theirs = (player.totals[-1] for player in game.contestants())
    beaten = sum(mine > total + 1e-9 for total in theirs)
    assert figures(re.findall(r"\d+", phone.find("#outcome").text)[-2:]) == [beaten, len(theirs)]
    assert line == line_for(Result.of(replace(game, id=next(find_lines(line)).game), "=李 O’Neil_*"))
    assert phone.texts("h1") == [phone.driver.title] == [challenge.title] and not phone.texts("#x")

    phone.find("#word").send_keys("otter 1\n")
    assert phone.find("#wrong-word").text and not phone.texts("#truth *")
    phone.find("#word").clear()
    phone.find("#word").send_keys(f"{word_of(challenge).lower()}\n")
    (regret,) = figures(re.findall(r"\d[\d,]*(?:\.\d+)?", phone.find("#truth p").text))
    assert regret == pytest.approx(game.deal.regret(game.you.choices), rel=0.005)
    if len(game.deal.means) == 1:
        assert f" {letters(order.index(game.deal.truth[0].argmax()))} ★" in phone.find(".best").text
    assert not phone.errors()


@needs_browser
def test_the_next_student_in_a_browser_has_their_own_game_and_the_first_keeps_their_line(phone, tmp_path):
    opened(phone, Challenge.of_preset(0, 10), tmp_path)
    phone.press("A")
    first = phone.hand_in("Ann")
    phone.find("#shared summary").click()
    phone.find("#next-student").click()
    phone.press("B")
    ann, bo = find_lines(f"{first} {phone.hand_in('Bo')}")
    assert (bo.nickname, bo.students_before, bo.practice) == ("Bo", 1, False) and ann.game != bo.game
    assert phone.texts("#earlier p") == [first]


def test_a_usual_page_is_small_and_shows_no_payout_in_its_source():
    challenge = Challenge.of_preset(newest_editions()["hard"], 100)
    page = finish(writing_page(challenge, LOOK))
    assert len(page) < 300_000 and challenge_in_page(page) == challenge
    packed = b"".join(map(base64.b64decode, re.findall(rb'type="text/plain" id="\w+">([^<]+)', page)))
    assert not any(str(paid).encode() in page + packed for paid in game_of(challenge).deal.payouts[0])
    assert not re.search(rb"https?://", page)


def test_every_letter_is_the_best_as_often_and_the_oracle_stays_out():
    challenge = Challenge(setup=experiment(normals(1, 2, 4), "greedy", "oracle", rounds=5), sealed=True)
    facts = open_facts(challenge, game_of(challenge).deal, LOOK)
    assert [[order.index(0) for order in facts["orders"]].count(place) for place in range(3)] == [40] * 3
    assert len(facts["rivals"]) == 1


def test_the_truth_of_machines_that_swap_is_told_for_each_stretch():
    setup = preset("swapping")
    deal = deal_game(replace(setup, change=replace(setup.change, every=4), strategies=()), 10, 1).deal
    truth = locked_facts(deal)
    assert truth["partOf"] == [0] * 4 + [1] * 4 + [2] * 2
    assert [part["means"] for part in truth["parts"]] == [pytest.approx(deal.means[at]) for at in (0, 4, 8)]


def test_a_game_too_large_for_a_phone_is_refused_before_it_is_dealt():
    with pytest.raises(InputError, match="room for 1,000 rounds"):
        writing_page(Challenge.of_preset(newest_editions()["hundred-machines"], 1001), LOOK)
