"""A user's file as text."""

from ddcore.app.text import Catalogue, InputError, excerpt

text = Catalogue("data")

# Among all encodings, a header of a few letters is too little to go on.
ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949", "cp1252",
)  # fmt: skip
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"PAR1", b"\x93NUMPY")


def decode(payload: bytes, encoding: str | None = None) -> str:
    """In the encoding given, or else the one detected. Raises InputError if it is not text."""
    import chardet

    if not encoding:
        found = chardet.detect(payload, include_encodings=ENCODINGS, max_bytes=len(payload) + 1)
        encoding = found["encoding"]
    if not encoding or payload.startswith(_OTHER_FILES):
        raise InputError(text("not_text"))
    try:
        return payload.decode(encoding).lstrip("\ufeff")
    except (UnicodeError, LookupError):
        raise InputError(text("not_in_encoding", encoding=excerpt(encoding))) from None
