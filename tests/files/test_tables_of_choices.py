import pytest

from bandit_gui.files.tables.plan import NO_COLUMN
from tests.files.tables import reading_of


def games_of(reading):
    assert reading.problem is None, reading.problem
    return {p.name: [(g.choices.tolist(), g.payouts.tolist()) for g in p.games] for p in reading.people}


@pytest.mark.parametrize(
    "text",
    [
        "subject,block,trial,mu,choice,reward\nAl,1,1,9,L,5\nAl,1,2,9,R,-1\nAl,2,1,9,R,0\nAl,2,2,9,L,3\nBo,1,1,9,L,2\n",
        "person,game,round,choice,payout\nAl,2,2,L,3\nAl,1,2,R,-1\nBo,1,1,L,2\nal,2,1,R,0\nAl,1,1,L,5\n",
        "subjID\ttrial\tchoice\toutcome\nAl\t1\tL\t5\nAl\t2\tR\t-1\nAl\t1\tR\t0\nAl\t2\tL\t3\nBo\t1\tL\t2\n",
        "name,game,choice,points\nAl,a,L,5\nBo,a,L,2\nAl,a,NA,NA\nAl,a,R,-1\nAl,b,R,0\nAl,b,L,3\n",
    ],
)
def test_peoples_choices_are_recognised_and_sorted_into_games(tmp_path, text):
    assert games_of(reading_of(tmp_path, text)) == {
        "Al": [([0, 1], [5, -1]), ([1, 0], [0, 3])],
        "Bo": [([0], [2])],
    }


def test_a_round_that_comes_twice_is_not_guessed_at(tmp_path):
    text = "subject,trial,choice,reward\n1,1,1,5\n1,1,2,6\n1,2,2,7\n"
    assert "Row 3, column B (trial) holds “1”" in str(reading_of(tmp_path, text).problem)
    assert games_of(reading_of(tmp_path, text, round=NO_COLUMN)) == {"1": [([0, 1, 1], [5, 6, 7])]}
