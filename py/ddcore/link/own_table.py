"""A user's table is named and never copied: its rows may be many, or private."""

import zlib

from ddcore.data.dataset import WrittenTable
from ddcore.data.series import SERIES


def is_own_table(value: object) -> bool:
    return isinstance(value, WrittenTable) and value.written not in SERIES


def checksum(written: str) -> str:
    """Eight hexadecimal digits that tell one long value from another."""
    return f"{zlib.crc32(written.encode(errors='replace')):08x}"
