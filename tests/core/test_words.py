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
        patch.setattr(words, "MARKS", words.NumberMarks(*marks))
        assert words.read_typed(words.typed(value)) == value


def test_names():
    assert [words.letters(index) for index in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]
    assert words.distinct(["a", "a (2)", "a", "a"]) == ["a", "a (2)", "a (3)", "a (4)"]


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([250.2, 250.45], ["250.2", "250.45"]),
        ([250.2, 250.4, 9000], ["250.2", "250.4", "9,000"]),
        ([1e9, 1e9 + 0.5], ["1,000,000,000", "1,000,000,000.5"]),
        ([-1.0001e-8, -1.0002e-8], ["−1.0001e−08", "−1.0002e−08"]),
        ([0.1 + 0.2, 0.3], ["0.3", "0.3"]),  # only rounding
        ([1.23456, 7.65432, float("inf")], ["1.23", "7.65", "∞"]),  # no more digits than it takes
        ([], []),
    ],
)
def test_numbers_shown_together(values, texts):
    assert words.numbers(values) == texts


@given(st.sets(st.integers(-500, 500), min_size=2), st.integers(-12, 6), st.integers(-(10**9), 10**9))
def test_numbers_that_differ_read_differently_at_any_scale_and_offset(steps, power, offset):
    values = [(offset + step) * 10.0**power for step in steps]
    decimals = words.decimals_apart(values)
    assert len({words.fixed(value, decimals) for value in values}) == len(values)
    assert len(set(words.numbers(values))) == len(values)
