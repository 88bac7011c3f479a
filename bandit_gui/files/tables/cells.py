"""What cells say: a number however it is written, nothing, a date, or text."""

import itertools
import math
import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bandit_gui.core.arrays import Array
from bandit_gui.files.tables.packed import LONGEST, Cells

NO_LABEL = {"", "na", "n/a", "#n/a", "nan", "null", "<na>"}
_MISSING = NO_LABEL | {"n.a.", "none", "nil", "missing", "-", "--", "–", "—", "?", ".", "\\n", "#nv"}
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/. ]{1,12}[!?]|#n/[abdv]|err:\d{3}")  # a formula's, in any language
_YES = "true yes y t wahr ja vrai oui verdadero sí vero verdadeiro waar prawda win won success correct"
_NO = "false no n f falsch nein faux non falso onwaar fałsz lose loss lost failure incorrect"
TRUTHS = dict.fromkeys(_YES.split(), 1.0) | dict.fromkeys(_NO.split(), 0.0)
_UNIT = (
    r"%|[a-z]{0,3}[$¢-¥֏৳฿៛₠-⃀﷼]|[円元원]|(?:kr|rs|rp|fr|руб|грн|лв)\.?|zł|kč|ft|lei|tl"
    r"|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|brl|mxn|zar|krw|rub|try|sgd|hkd"
)
_NUMBER = re.compile(
    rf"'?(\()?([-+])? ?({_UNIT})? ?([-+(])?([1.,][1.,' ]*?)(e[-+]?1+)?\)? ?({_UNIT})?([-)])?"
)
_ACCOUNTING_ZERO = re.compile(rf"(?:{_UNIT}) *-|- *(?:{_UNIT})")
_NO_CENTS = re.compile(r"(?<=\d[.,])--?(?!\d)")  # 5,- is a price of 5, where 5- is a loss
_PLAIN = re.compile(r"1+([.,]?)1*|([.,])1+")
_GROUPED = re.compile(r"1{1,3}([.,' ])(?:111?\1)*111(?:(?!\1)([.,])1*)?")
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?i)(?:[a-z]+,? )?(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}\b|\d{{4}}-\d\d|\d\d?:\d\d"
    rf"|\d\d?[-. ]+{_MONTH}[- ]\d|{_MONTH}[- ]\d)"
)
_TYPOGRAPHIC = re.compile("[−–’\u00a0\u202f\u2009\uff01-\uff5e￠-￦]")
_TO_ASCII, _TO_ONES = {"−": "-", "–": "-", "’": "'"}, bytes.maketrans(b"0123456789", b"1" * 10)
_TENS = np.array([float(10**power) for power in range(23)])
_FIVES = 5 ** np.arange(23, dtype=np.uint64)


class Style(NamedTuple):
    """How a number is written, which is the same for all cells that differ only in their digits."""

    fixed: float | None = None  # of a cell without digits; NaN if it is blank or text
    is_text: bool = False
    digits: tuple[int, int] = (0, 0)
    sign: str = ""
    grouping: str = ""
    mark: str = ""  # for decimals
    may_group: bool = False  # as in 1,234, whose mark could stand for thousands instead
    unit: str = ""
    is_bare: bool = False  # as Python writes it
    figures: int = 0  # how many digits it has; 0 if some are an exponent's
    decimals: int = 0  # by how many places its value is below its digits, read as a whole number

    def value(self, text: str) -> float:
        if self.fixed is not None:
            return self.fixed
        digits = text[self.digits[0] : self.digits[1]].replace(self.grouping, "").replace(",", ".")
        return float(self.sign + digits + "e-2" * (self.unit == "%"))  # exact, where dividing is not


@lru_cache(10_000)
def _style(shape: str) -> Style:
    """`shape` is a cell with a 1 for each digit."""
    if is_blank(shape) or shape in TRUTHS or ("%" not in shape and _ACCOUNTING_ZERO.fullmatch(shape)):
        return Style(math.nan if is_blank(shape) else TRUTHS.get(shape, 0.0))
    if len(shape) > 60 or not (match := _NUMBER.fullmatch(shape)):
        return Style(math.nan, is_text=True)
    bracket, sign, before, inner_sign, digits, exponent, after, ending = match.groups("")
    signs, unit = bracket + sign + inner_sign + ending.strip(")"), before or after
    plain, grouped = _PLAIN.fullmatch(digits), _GROUPED.fullmatch(digits)
    is_odd = len(signs) > 1 or (before and after) or shape.count("(") != shape.count(")")
    if is_odd or (exponent and unit) or not (form := plain or grouped):
        return Style(math.nan, is_text=True)
    first, second = form.groups("")
    grouping, mark = ("", first + second) if plain else (first, second or {".": ",", ",": "."}.get(first, ""))
    span, minus = (match.start(5), match.end(5) + len(exponent)), "-" * (signs not in ("", "+"))
    is_bare = bool(plain) and mark != "," and shape == sign + digits + exponent
    may_group, figures = bool(plain and grouped and not exponent), 0 if exponent else digits.count("1")
    decimals = (len(digits.partition(mark)[2]) if mark else 0) + 2 * (unit == "%")
    return Style(None, False, span, minus, grouping, mark, may_group, unit, is_bare, figures, decimals)


def read_cells(texts: list[str]) -> tuple[Array, list[Style], Array]:
    """The values, the styles that occur, and each cell's place among those."""
    joined = plain = "\0".join(texts).lower()
    if not joined.isascii():
        joined = _TYPOGRAPHIC.sub(
            lambda odd: _TO_ASCII.get(odd[0]) or unicodedata.normalize("NFKC", odd[0]), joined
        )
    if "-" in joined and (",-" in joined or ".-" in joined):
        joined = _NO_CENTS.sub("00", joined)
    shapes: dict[bytes, int] = defaultdict(itertools.count().__next__)
    codes = np.fromiter(map(shapes.__getitem__, joined.encode().translate(_TO_ONES).split(b"\0")), np.intp)
    styles = [_style(shape.decode()) for shape in shapes]
    if joined is plain and all(style.is_bare for style in styles):
        return np.fromiter(map(float, texts), float), styles, codes
    each = map(styles.__getitem__, codes.tolist())
    return np.fromiter(map(Style.value, each, joined.split("\0")), float), styles, codes


def read_packed(cells: Cells) -> tuple[Array, list[Style], Array]:
    """The same as `read_cells`, which is asked about one cell of each shape. The rest is arithmetic."""
    words = cells.words()
    digits = words.view(np.uint8) - ord("0")
    is_digit = digits < 10
    digits *= is_digit
    leaders, groups = cells.grouped(words - digits.view(words.dtype))
    values, styles, codes = read_cells(cells[leaders].texts())
    facts = [(s.fixed is not None, s.figures, s.decimals, -1 if s.sign else 1) for s in styles]
    is_fixed, figures, decimals, signs = np.array(facts)[codes].T
    # Not so with the cents of "5,-" or with full-width digits.
    are_seen = figures == is_digit.reshape(len(words), -1, 8)[:, leaders].sum(axis=(0, 2))
    is_plain = are_seen & (figures > 0) & (figures < 20) & (cells[leaders].sizes < LONGEST)
    worked_out = _divided(_whole_numbers(digits, is_digit), (decimals * is_plain).take(groups))
    found = worked_out * np.where(is_plain, signs, np.nan).take(groups)
    if is_fixed.any():
        found = np.where(is_fixed.take(groups), values.take(groups), found)
    if len(rest := np.flatnonzero(np.isnan(found) & (is_fixed == 0).take(groups))):
        found[rest] = read_cells(cells[rest].texts())[0]
    places = {style: place for place, style in enumerate(dict.fromkeys(styles))}  # all words share one
    return found, list(places), np.take([places[style] for style in styles], codes).take(groups)


def _whole_numbers(digits: Array, is_digit: Array) -> Array:
    """Each cell's digits as one number. Bytes are joined in twos, fours and eights, and then the words."""
    scales = is_digit * np.uint8(9) + np.uint8(1)
    for size in (1, 2, 4):
        digits, scales = digits.view(f"<u{2 * size}"), scales.view(f"<u{2 * size}")
        low, later = 256**size - 1, scales >> 8 * size
        digits, scales = (digits & low) * later + (digits >> 8 * size), (scales & low) * later
    whole = digits[0]
    for more, scale in zip(digits[1:], scales[1:], strict=True):
        whole = whole * scale + more
    return whole


def _divided(whole: Array, decimals: Array) -> Array:
    """whole / 10**decimals, rounded as `float` would; NaN in the few cases where that is not certain."""
    values = whole / _TENS.take(decimals)  # one rounding, if both are exact
    if len(long := np.flatnonzero(whole > 2**53)):
        fives = _FIVES.take(decimals[long])
        quotient, remainder = np.divmod(whole[long], fives)
        low, high = (quotient + remainder / fives * slip for slip in (1 - 2**-51, 1 + 2**-51))
        values[long] = np.where((low == high) & (quotient < 2**53), low / 2.0 ** decimals[long], np.nan)
    return values


@lru_cache(10_000)
def read_cell(text: str) -> float | None:
    """NaN if it is blank, and None if it is text."""
    values, (style,), _ = read_cells([text])
    return None if style.is_text else float(values[0])


def is_blank(text: str) -> bool:
    return (text := text.lower()) in _MISSING or bool(_ERROR.fullmatch(text))


def is_value(text: str) -> bool:
    """Whether it is a number or a date, and so more likely data than a name."""
    return not is_blank(text) and (read_cell(text) is not None or bool(DATE.match(text[:60])))


def tidy(text: str) -> str:
    """A name without stray spaces or hidden characters, and short enough for a machine."""
    text = " ".join(re.sub(r"\x1b\[[\d;]*m|[\u200b\ufeff]", "", text[:300]).split())
    return unicodedata.normalize("NFC", text)[:80]


def quoted(text: str) -> str:
    text = "".join(character if character.isprintable() else " " for character in text[:41])
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"
