"""A class's results, from the source to the leaderboard, the reveal and the fits."""

import contextlib
import io
import zipfile
from functools import partial

import numpy as np

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.casino.classroom.editions import newest_editions
from bandit_gui.casino.classroom.lines import line_for
from bandit_gui.casino.classroom.reveal.flow import Seeking, flow_of
from bandit_gui.casino.classroom.reveal.podiums import Skill, skill_podium
from bandit_gui.casino.classroom.reveal.slides import revealing
from bandit_gui.casino.fitting.fit import fit_people
from bandit_gui.cli import main
from bandit_gui.core.pacing import last
from bandit_gui.core.progress import finish
from bandit_gui.files.challenges import RESULT
from bandit_gui.files.exports import save_table
from bandit_gui.files.home.folder import home_folder
from bandit_gui.files.home.marks import Marks
from bandit_gui.ui.tabs.classroom.tab import ClassTab
from tests.benchmarks.harness import Figure, cpu_seconds, real_window
from tests.casino.classes import deal_of, learners, marks_of, result_of, stickers, wanderers

HALL = 2000


def preset(name, rounds, luck=1):
    return Challenge.of_preset(newest_editions()[name], rounds, luck=luck)


def games_of(challenge, students):
    return learners(deal_of(challenge), students, np.random.default_rng(1))


def sources(folder, challenge):
    """The same results in each form."""
    results = [result_of(challenge, f"S{n}", n, game) for n, game in enumerate(games_of(challenge, HALL))]
    (folder / "files").mkdir(parents=True)
    with zipfile.ZipFile(folder / "site.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for each in results:
            (folder / "files" / f"{each.nickname}{RESULT.suffix}").write_bytes(RESULT.encode(each))
            archive.writestr(f"{each.nickname}/text.html", f"<p>{line_for(each)}</p>")
    save_table(folder / "form.xlsx", [["Who", "Line"], *([r.nickname, line_for(r)] for r in results)])
    paths = {"a folder": folder / "files", "a zip": folder / "site.zip", "a workbook": folder / "form.xlsx"}
    return paths | {"pasted text": "\n".join(map(line_for, results))}


def by_command(source):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        main(["mark", str(source), "--json"])
    assert printed.getvalue().count('"winnings"') == HALL


def by_window(driver, source):
    tab = driver.open_tab(ClassTab)
    tab.collect([source])
    driver.wait_until(lambda: not tab.results.busy, "the results are marked")
    assert len(tab.results.marked.students) == HALL
    tab.results.undo()


def mistaken_verdicts():
    """On classes that only guessed."""
    dice, found, praised = np.random.default_rng(2), [], []
    for name in ("easy", "medium", "hard", "restless-four", "two-signs"):
        for luck, (rounds, students) in enumerate([(10, 200), (20, 5), (20, 200), (40, 30), (100, 30)]):
            for guessers in (wanderers, stickers):
                deal = deal_of(challenge := preset(name, rounds, luck))
                flows = (flow_of(deal, guessers(deal, students, dice)).finding.kind for _ in range(20))
                found += [kind not in (Seeking.CANNOT_TELL, Seeking.NOTHING_TO_FIND) for kind in flows]
                podium = finish(skill_podium(marks_of(challenge, guessers(deal, students, dice))))
                praised.append(podium.finding.kind is Skill.PLAYED_WELL)
    yield Figure(f"Guessing taken for more, of {len(found)} classes", 100 * np.mean(found), "%", at_most=5)
    yield Figure(f"A guesser praised, of {len(praised)} classes", 100 * np.mean(praised), "%", at_most=5)


def measure(folder):
    with real_window(folder) as driver:
        for name, rounds in (("hard", 100), ("restless-four", 100)):
            challenge = preset(name, rounds)
            home_folder().mkdir(parents=True, exist_ok=True)
            Marks(home_folder()).note_unlocked(challenge.key)
            size = f"{HALL} results of {name}, {rounds} rounds"
            for form, source in list(sources(folder / name, challenge).items())[: 4 if name == "hard" else 1]:
                for way, act in (("Command", by_command), ("Window", partial(by_window, driver))):
                    yield Figure(
                        f"{way}, {size}, {form}", cpu_seconds(partial(act, source), 1), "s", at_most=10
                    )
    challenge = preset("hard", 100)
    marked = marks_of(challenge, games_of(challenge, 300))
    yield Figure("The reveal, 300 results", cpu_seconds(lambda: finish(revealing(marked)), 1), "s", at_most=2)
    fits = fit_people(marked.people(), marked.deal.machines)
    yield Figure("Fits, 300 results of 100 rounds", cpu_seconds(partial(last, fits), 1), "s")
    yield from mistaken_verdicts()
