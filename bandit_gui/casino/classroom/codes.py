"""A whole number as eight characters that survive a whiteboard. Codes in use depend on all of this."""

import unicodedata

from bandit_gui.core.errors import InputError

ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_BASE, _LENGTH = len(ALPHABET), 8
NUMBERS: int = _BASE ** (_LENGTH - 1)


def code_for(number: int) -> str:
    digits = [number // _BASE**power % _BASE for power in reversed(range(_LENGTH - 1))]
    text = "".join(ALPHABET[digit] for digit in (*digits, _check(digits)))
    return f"{text[:4]}-{text[4:]}"


def as_meant(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)


def number_in(typed: str) -> int:
    """Case, spaces, dashes and look-alike letters are forgiven."""
    text = [character for character in as_meant(typed) if character.isalnum()]
    if strangers := [character for character in text if character not in ALPHABET]:
        raise InputError(f"A code has only the letters A to Z and digits, and this has “{strangers[0]}”.")
    if len(text) != _LENGTH:
        raise InputError(f"A code has {_LENGTH} letters and digits, and this has {len(text)}.")
    *digits, check = map(ALPHABET.index, text)
    if check != _check(digits):
        raise InputError("That code has a slip in it. Check each character, and their order.")
    return sum(digit * _BASE**power for power, digit in enumerate(reversed(digits)))


def _check(digits: list[int]) -> int:
    """The base is prime and no two weights are alike, so any one wrong digit or any swap shows."""
    return sum(weight * digit for weight, digit in enumerate(digits, 1)) % _BASE
