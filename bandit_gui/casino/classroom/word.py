"""The teacher's word, which unlocks a sealed challenge. Words in use depend on all of this.

It follows from the challenge, so it can never be lost. That keeps it from a student who uses the app, and
not from one who reads its source.
"""

import hashlib
import unicodedata

_NOUNS = (
    "ACORN APPLE BADGE BAMBOO BANJO BASKET BRIDGE CABIN CACTUS CAMEL CANDLE CANOE CARROT CASTLE CHERRY CLOUD "
    "COMET CORAL DAISY DRAGON EAGLE FALCON FOREST GARDEN GINGER GRAPE GUITAR HAMMER HELMET HONEY ISLAND "
    "JACKET KETTLE KOALA LADDER LEMON MAGNET MANGO MAPLE MARBLE MEADOW MELON OCEAN OLIVE OTTER PARROT PEBBLE "
    "PENCIL PEPPER PIANO PLANET POCKET RIVER ROBOT ROCKET SADDLE SPIDER TIGER TULIP TURTLE VIOLIN WALNUT "
    "WINDOW ZEBRA"
)


def word_for(key: str) -> str:
    """Such as OTTER 47: one of 5,760, which is too many to try by hand."""
    lot, nouns = int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest()), _NOUNS.split()
    return f"{nouns[lot % len(nouns)]} {10 + lot // len(nouns) % 90}"


def plain_word(typed: str) -> str:
    """Case, spaces and punctuation are forgiven."""
    return "".join(c for c in unicodedata.normalize("NFKC", typed).upper() if c.isascii() and c.isalnum())
