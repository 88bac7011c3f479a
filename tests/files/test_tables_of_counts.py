import pytest
from msgspec import json

from bandit_gui.casino.inference.samples import table_machines
from bandit_gui.casino.machines import Bernoulli
from bandit_gui.casino.simulate import result_of
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import changed
from bandit_gui.files.experiments import EXPERIMENT
from bandit_gui.files.tables.experiment import experiment_from, load_table
from bandit_gui.files.tables.options import NO_COLUMN, TableQuestion
from tests.files.tables import answered, reading_of, values_of

COUNTS = {"big": (0.02, 4000), "small": (0.1, 500)}  # the one with most wins is the worse one


def counts_of(reading):
    assert reading.problem is None, reading.problem
    return {machine.name: (pytest.approx(machine.p), machine.trials) for machine in reading.machines}


@pytest.mark.parametrize(
    "text",
    [
        "variant,visitors,conversions\nbig,4000,80\nsmall,500,50\n",
        "Headline,Clicks,Impressions,CTR\nbig,80,4000,2%\nsmall,50,500,10%\nTotal,130,4500,2.9%\n",
        "arm,n,wins\nsmall,500,50\nbig,4000,80\n",
        "day,ad,views,clicks\n1,big,3000,30\n1,small,0,0\n2,big,1000,50\n2,small,500,50\n3,big,70,NA\n",
        "variant,users,conversion rate\nbig,3000,0.01\nbig,1000,0.05\nsmall,500,0.1\n",
        "variant;sent;open rate\nbig;4000;2 %\nsmall;500;10 %\n",
        "variant,sent,CTR (%)\nbig,4000,2\nsmall,500,10\n",
        "arm,successes,failures\nbig,80,3920\nsmall,50,450\n",
        "variant,bought,count\nbig,1,80\nbig,0,3920\nsmall,yes,50\nsmall,no,450\n",
    ],
)
def test_counts_become_win_or_lose_machines(tmp_path, text):
    assert counts_of(reading_of(tmp_path, text)) == COUNTS


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (",Cured,Not cured\nbig,80,3920\nsmall,50,450\n", [{"successes": 1, "failures": 2}]),
        ("Pille,krank,gesund\nbig,3920,80\nsmall,450,50\n", [{"successes": 2, "failures": 1}]),
        ("Seite,Besuche,Käufe\nbig,4000,80\nsmall,500,50\n", [{"successes": 2, "trials": 1}]),
        ("ad,spend,views,clicks\nbig,7.5,4000,80\nsmall,9.5,500,50\n", [{"successes": 3, "trials": 2}]),
        ("user,variant,visits,orders\n7,big,4000,80\n9,small,500,50\n", [{"successes": 3, "trials": 2}]),
        ("variant,users,rate\nbig,4000,2\nsmall,500,10\n", [{"rate_unit": "percent"}]),
        ("variant,users,rate %\nbig,4000,0.02\nsmall,500,0.1\n", [{"rate_unit": "share"}]),
        (",big,small\nvisitors,4000,500\nconversions,80,50\n", [{"transpose": True}]),
        (
            "Mail,Read,Freq\nbig,Read,80\nBIG,Lost,3920\nsmall,Read,50\nSmall,Lost,450\n",
            [{"machine": 0}, {"win": "Read"}],
        ),
        (
            "variant,converted,users\nbig,1,80\nbig,0,3920\nsmall,1,50\nsmall,0,450\n",
            [{"payout": 1}, {"count": 2}],
        ),
        ("arm,reward,Anzahl\nbig,1,80\nbig,0,3920\nsmall,1,50\nsmall,0,450\n", [{"count": 2}]),
    ],
)
def test_counts_in_doubt_are_asked_about(tmp_path, text, answers):
    assert counts_of(answered(tmp_path, text, *answers)) == COUNTS


def test_the_successes_of_a_two_by_two_table_imply_its_failures(tmp_path):
    text = ",Cured,Not cured\nbig,80,3920\nsmall,50,450\n"
    assert counts_of(reading_of(tmp_path, text, successes="cured")) == COUNTS


def test_counted_rows_of_other_amounts(tmp_path):
    text = "arm,reward,count\na,5,2\na,1,1\nb,3,1\n"
    assert values_of(answered(tmp_path, text, {"count": 2})) == {"a": [5, 5, 1], "b": [3]}
    assert values_of(answered(tmp_path, text, {"count": NO_COLUMN})) == {"a": [5, 1], "b": [3]}
    assert "limit is 5,000,000" in str(reading_of(tmp_path, text + "b,2,1e12\n", count=2).problem)


@pytest.mark.parametrize("mark", ",.")
def test_a_count_has_no_decimals_so_its_mark_is_for_thousands(tmp_path, mark):
    text = f"arm;trials;wins\na;1{mark}250;125\nb;4{mark}000;8\n"
    assert counts_of(reading_of(tmp_path, text.replace("250", "000")))["a"] == (0.125, 1000)
    assert counts_of(reading_of(tmp_path, text)) == {"a": (0.1, 1250), "b": (0.002, 4000)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("arm,trials,wins\na,10,2\nb,10,12\n", "Row 3, column C (wins) holds “12”: more successes"),
        ("arm,trials,wins\na,10,-2\nb,10,1\n", "holds “-2”, but a count is a whole number"),
        ("arm,trials,wins\na,10.5,2\nb,10,1\n", "holds “10.5”, but a count is a whole number"),
        (",trials,wins\na,about 10,2\nb,10,1\nc,9,1\n", "Row 2, column B (trials) holds “about 10”"),
        ("arm,trials,rate\na,10,120%\nb,10,5%\n", "from 0% to 100%"),
        ("arm,reward,count\na,1,-3\nb,0,4\n", "holds “-3”, but a count"),
        ("arm,trials,wins\na,0,0\nb,0,0\n", "No row has"),
        ("arm,trials,wins\na,1e15,1\na,1e15,1\n", "trials, and the limit"),
    ],
)
def test_impossible_counts_are_refused(tmp_path, text, message):
    assert message in str(reading_of(tmp_path, text).problem)


def test_counts_side_by_side_are_not_taken_for_machines(tmp_path):
    reading = reading_of(
        tmp_path, "date,old visitors,old clicks,new visitors,new clicks\n2024-01-01,90,3,70,5\n"
    )
    assert isinstance(reading.problem, TableQuestion)


def test_huge_counts_stay_small_and_are_saved_with_their_size(tmp_path):
    text = "arm,trials,wins\na,900000000000,9000000000\nb,1000,500\n"
    setup = experiment_from(reading_of(tmp_path, text), "Huge")
    saved = EXPERIMENT.encode(setup)
    assert len(saved) < 3000 and EXPERIMENT.decode(saved) == setup
    assert "900,000,000,000" in setup.machines[0].describe()
    assert result_of(changed(setup, rounds=20, runs=2)).machine_means.tolist() == pytest.approx([0.01, 0.5])


def test_a_machine_without_trials_is_written_as_ever_so_that_challenges_keep_their_keys():
    assert json.encode(Bernoulli(p=0.25)) == b'{"type":"bernoulli","name":"","p":0.25}'


def test_a_table_loads_as_an_experiment_or_raises_its_question(tmp_path):
    (path := tmp_path / "Test.csv").write_text("Seite,Besuche,Sales\nbig,4000,80\nsmall,500,50\n")
    with pytest.raises(InputError):
        load_table(path)
    setup = load_table(path, successes="Sales", trials="B")
    assert (setup.title, setup.rounds, [machine.p for machine in setup.machines]) == (
        "Test",
        4500,
        [0.02, 0.1],
    )


def test_a_typed_chance_is_no_longer_an_observed_one(tmp_path):
    setup = experiment_from(reading_of(tmp_path, "arm,trials,wins\na,900,90\nb,800,40\n"), "")
    first, second = setup.machines
    assert table_machines(changed(setup, machines=(changed(first, name="Old"), second)))
    assert changed(first, p=0.3) == Bernoulli(name="a", p=0.3)
    assert not table_machines(changed(setup, machines=(changed(first, p=0.3), second)))
