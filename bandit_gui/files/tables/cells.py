"""What one cell says: a number however it is written, nothing, a date, or text."""

import math
import re
import unicodedata
from typing import NamedTuple

NO_LABEL = {"", "na", "n/a", "#n/a", "nan", "null", "<na>"}
_MISSING = NO_LABEL | {"n.a.", "none", "nil", "missing", "-", "--", "–", "—", "?", ".", "\\n", "#nv"}
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/. ]{1,12}[!?]|#n/[abdv]|err:\d{3}")  # a formula's, in any language
_YES = ("true", "yes", "y", "t", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "win", "won", "success")
_NO = ("false", "no", "n", "f", "falsch", "nein", "faux", "non", "falso", "lose", "loss", "lost", "failure")
TRUTHS = dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0)
TRUTHS |= {"vero": 1.0, "verdadeiro": 1.0, "waar": 1.0, "onwaar": 0.0, "prawda": 1.0, "fałsz": 0.0}

_UNIT = r"%|(?:us|[acr])?\$|[¢£¥₠-₿]|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|sek|nok|dkk|pln|brl|kr\.?|zł|kč"
_NUMBER = re.compile(
    rf"(\()?([-+])? ?({_UNIT})? ?([-+(])?([\d.,][\d.,' ]*?)(e[-+]?\d+)?\)? ?({_UNIT})?([-)])?", re.ASCII
)
_ACCOUNTING_ZERO = re.compile(rf"(?:{_UNIT}) *-|- *(?:{_UNIT})")
_NO_CENTS = re.compile(r"(?<=\d[.,])--?(?!\d)")  # 5,- is a price of 5, where 5- is a loss
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([.,' ])\d\d\d?(?=\2))*([.,' ])\d{3})(?:([.,])(\d*))?")
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?:[a-z]+,? )?(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}\b|\d{{4}}-\d\d|\d\d?:\d\d"
    rf"|\d\d?[-. ]+{_MONTH}[- ]\d|{_MONTH}[- ]\d).*",
    re.IGNORECASE,
)
_TO_ASCII = str.maketrans("−–’\u00a0\u202f\u2009", "--'   ") | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}


class Number(NamedTuple):
    """The two values differ where a mark could stand for thousands or for decimals, as in 1,234."""

    with_point: float  # if the decimal mark is a point; NaN for a missing value
    with_comma: float
    mark: str = ""  # the decimal mark that the cell proves
    unit: str = ""


MISSING = Number(math.nan, math.nan)


def read_cell(text: str) -> Number | None:
    """None if it is no number."""
    text = (text if text.isascii() else text.translate(_TO_ASCII)).lower()
    if is_blank(text):
        return MISSING
    if text in TRUTHS:
        return Number(TRUTHS[text], TRUTHS[text])
    if "-" in text:
        text = _NO_CENTS.sub("00", text)
    if len(text) > 60 or not (match := _NUMBER.fullmatch(text.removeprefix("'"))):
        return Number(0.0, 0.0) if "%" not in text and _ACCOUNTING_ZERO.fullmatch(text) else None
    bracket, sign, before, inner_sign, digits, exponent, after, ending = match.groups("")
    signs = bracket + sign + inner_sign + ending.strip(")")
    if len(signs) > 1 or (before and after) or text.count("(") != text.count(")"):
        return None
    unit, sign = before or after, "" if signs in ("", "+") else "-"
    if unit == "%":
        exponent = f"e{int(exponent[1:] or 0) - 2}"  # exact, where dividing by 100 is not
    if not match[6] and AMBIGUOUS.fullmatch(digits):
        small = float(sign + digits.replace(",", ".") + exponent)
        large = float(sign + digits[:-4] + digits[-3:] + exponent)
        return Number(small, large, "", unit) if "." in digits else Number(large, small, "", unit)
    if _PLAIN.fullmatch(digits):
        mark = "." if "." in digits else "," if "," in digits else ""
    elif (groups := _GROUPED.fullmatch(digits)) and groups[2] in (None, groups[3]) and groups[3] != groups[4]:
        mark = groups[4] or {".": ",", ",": "."}.get(groups[3], "")
        digits = f"{groups[1].replace(groups[3], '')}.{groups[5] or ''}"
    else:
        return None
    value = float(sign + digits.replace(",", ".") + exponent)
    return Number(value, value, mark, unit)


def is_blank(text: str) -> bool:
    return (text := text.lower()) in _MISSING or bool(_ERROR.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text[:60]))


def is_value(text: str) -> bool:
    """Whether it is a number or a date, and so more likely data than a name."""
    return not is_blank(text) and (read_cell(text) is not None or is_date(text))


def tidy(text: str) -> str:
    """A name without stray spaces or hidden characters, and short enough for a machine."""
    text = " ".join(re.sub(r"\x1b\[[\d;]*m|[\u200b\ufeff]", "", text[:300]).split())
    return unicodedata.normalize("NFC", text)[:80]


def quoted(text: str) -> str:
    text = "".join(character if character.isprintable() else " " for character in text[:41])
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"
