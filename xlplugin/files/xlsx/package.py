"""A workbook's zip, opened within limits."""

import io
import zipfile
import zlib
from collections.abc import Mapping

import zipremove

from xlplugin.errors import InputError

MOST_EXPANDED = 600 * 2**20
MOST_RATIO = 150
"""Sheets shrink some 10 to 40 times; only a file made to do harm shrinks this much."""
_ALWAYS_ALLOWED = 20 * 2**20
_MOST_PARTS = 10_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"

Parts = dict[str, bytes]
DAMAGED = "It is damaged, or is not a workbook. Open it in a spreadsheet program and save it again."


def read_parts(content: bytes) -> Parts:
    if content.startswith(_COMPOUND_FILE):
        raise InputError(
            "It has a password, or is an old .xls. Save it as .xlsx without a password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = archive.infolist()
            size = sum(entry.file_size for entry in entries)
            limit = min(MOST_EXPANDED, max(_ALWAYS_ALLOWED, MOST_RATIO * len(content)))
            if size > limit or len(entries) > _MOST_PARTS:
                raise InputError(
                    f"It expands to {size // 2**20:,} MB in {len(entries):,} parts. The limit is "
                    f"{MOST_EXPANDED // 2**20} MB, {MOST_RATIO} times the file's size and "
                    f"{_MOST_PARTS:,} parts."
                )
            if any(
                e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries
            ):
                raise InputError(DAMAGED)
            # Asking for the stated size keeps an entry that lies about it within the limit.
            parts = {e.filename: archive.open(e).read(e.file_size + 1) for e in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError):
        raise InputError(DAMAGED) from None
    if len(parts) < len(entries):
        raise InputError(DAMAGED)
    return parts


def uncompressed(parts: Mapping[str, bytes]) -> bytes:
    """A zip to hand to a library, quick to make and to read."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def with_parts(content: bytes, changed: Mapping[str, bytes]) -> bytes:
    """The zip with some parts replaced. The others are not even compressed again."""
    copy = io.BytesIO(content)
    try:
        with zipremove.ZipFile(copy, "a") as archive:
            old = [archive.remove(name) for name in changed]
            archive.repack(old)
            for entry, part in zip(old, changed.values(), strict=True):
                renewed = zipfile.ZipInfo(entry.filename, entry.date_time)
                renewed.external_attr = entry.external_attr
                archive.writestr(renewed, part, zipfile.ZIP_DEFLATED)
    except zipfile.BadZipFile:
        raise InputError(DAMAGED) from None
    return copy.getvalue()
