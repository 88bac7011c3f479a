"""Opens a table of counts, and reads its answer."""

from msgspec.structs import replace

from bandit_gui.files.tables.experiment import load_table
from bandit_gui.ui.self_test.driver import Driver
from bandit_gui.ui.tabs.compare.tab import CompareTab

_COUNTS = "variant,visitors,conversions\nOld page,800,64\nShort form,800,124\nVideo,800,82\nCoupon,800,71\n"


def check(driver: Driver) -> None:
    page = driver.open_tab(CompareTab).answer
    (path := driver.scratch / "Sign-ups.csv").write_text(_COUNTS, encoding="utf-8")
    driver.window.setup.replace(replace(load_table(path), runs=100), "import a table")
    driver.wait_until(lambda: page.finding and page.worth, "the table gets its answer")
    driver.expect(
        page.isVisible() and page.finding and page.finding.choice == "Short form", "the best is named"
    )
    gain = page.worth and page.worth.over_even_split
    driver.expect(gain and gain.mean > 0, "a bandit earns more than an even split")
    driver.screenshot("answer")
