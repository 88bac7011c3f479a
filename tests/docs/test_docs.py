import re
from pathlib import Path

import pytest

from bandit_gui.core.bundled import DOCS
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.ui.window.manual import anchor, pages
from bandit_gui.ui.window.tab_list import TAB_KEYS
from tests.docs import reference_page

README = Path(__file__).parents[2] / "README.md"
PAGES = sorted(DOCS.glob("*.md"))


def test_the_reference_is_that_of_the_settings_classes():
    assert reference_page.PAGE.read_text("utf-8") == reference_page.page(), reference_page.__doc__


def test_the_manual_and_the_readme_list_every_page_and_each_tab_has_one():
    assert set(pages()) == {page.stem for page in PAGES} >= set(TAB_KEYS.values())
    assert set(re.findall(r"\(docs/([\w-]+)\.md", README.read_text("utf-8"))) >= set(pages()) - {"index"}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            assert heading in map(anchor, re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE))


def test_the_example_experiment_can_run():
    example = re.search(r"```json\n(.*?)```", (DOCS / "files.md").read_text("utf-8"), re.DOTALL)[1]
    assert EXPERIMENT.decode(example.encode()).problem() is None


def test_ci_runs_the_test_command_of_the_readme():
    (command,) = re.findall(r"^python3 .*pytest.*$", README.read_text("utf-8"), re.MULTILINE)
    assert command in (README.parent / ".ci" / "run").read_text("utf-8")
