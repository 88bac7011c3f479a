import pytest
from hypothesis import given
from hypothesis import strategies as st

from bandit_gui.core import words
from bandit_gui.core.errors import InputError


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (0.12345, "0.123"), (12.0, "12"), (1200, "1,200"), (-0.5, "−0.5"), (1e9 + 1, "1,000,000,001")],
)
def test_number(value, text):
    assert words.number(value) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,000", 1000), ("0,125", 0.125), ("1,5", 1.5), (" 2 000 ", 2000), ("1e3", 1000), ("−.5", -0.5)],
)
def test_typed_numbers(text, value):
    assert words.read_typed(text) == value


@pytest.mark.parametrize("text", ["", "inf", "nan", "1.2.3", "1_0", "²"])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError):
        words.read_typed(text)


@given(
    st.floats(-1e15, 1e15) | st.integers(-(10**15), 10**15), st.sampled_from([".,", ",.", ",\u202f", ".’"])
)
def test_what_a_field_shows_reads_back_the_same_in_any_locale(value, marks):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(words, "MARKS", words.Marks(*marks))
        assert words.read_typed(words.typed(value)) == value


def test_names():
    assert [words.letters(index) for index in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]
    assert words.distinct(["a", "a (2)", "a", "a"]) == ["a", "a (2)", "a (3)", "a (4)"]
