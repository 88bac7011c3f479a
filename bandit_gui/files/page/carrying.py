"""A page carries its challenge, so that its lines can be marked on any computer."""

import base64
import re
import zlib

import msgspec

from bandit_gui.casino.classroom.challenge import Challenge
from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import convert
from bandit_gui.files.storage import MEGABYTE

PAGE_SUFFIX = ".html"
MOST_PAGE_MEGABYTES = 20
_MOST_UNPACKED = 128 * MEGABYTE
_TAG = re.compile(rb'<meta name="bandit-challenge" content="([^"]*)"')


def challenge_tag(challenge: Challenge) -> str:
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(challenge))).decode()
    return f'<meta name="bandit-challenge" content="{packed}">'


def challenge_in_page(page: bytes) -> Challenge | None:
    """None for any other web page."""
    if (tag := _TAG.search(page)) is None:
        return None
    try:
        fields = msgspec.json.decode(
            zlib.decompressobj().decompress(base64.b64decode(tag[1]), _MOST_UNPACKED)
        )
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise InputError("It is a challenge's web page, but it is damaged.") from None
    return convert(fields, Challenge)
