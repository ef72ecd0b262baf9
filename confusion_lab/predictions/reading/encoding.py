"""Text in whatever encoding it was saved -> UTF-8."""

import codecs
import re

import numpy as np
import pyarrow as pa

from confusion_lab.predictions.notices import InputError

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\x0c\x1a\x1b"))
BLOCK = 2**20
SAMPLE = 2**16


def to_utf8(data: bytes) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it was in."""
    encoding = _declared(data) or _wide(data[:SAMPLE])
    if encoding is None:
        _refuse_binary(data[:SAMPLE])
    if encoding in (None, "utf-8") and _is_utf8(data):
        return data, "utf-8"
    encoding = encoding or _legacy(data)
    return _transcoded(data, encoding), encoding


def _declared(data: bytes) -> str | None:
    return next((name for mark, name in MARKS.items() if data.startswith(mark)), None)


def _wide(head: bytes) -> str | None:
    """UTF-16 without a mark shows in its zero bytes, all on one side."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 10 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _refuse_binary(head: bytes) -> None:
    controls = len(head) - len(head.translate(None, CONTROLS))
    padding = head.count(0) if b"\n" in head[:1000] else 0  # fixed-width exports pad with NULs
    if controls - padding > len(head) / 25 or controls > len(head) / 2:
        raise InputError("binary")


def _is_utf8(data: bytes) -> bool:
    offsets = pa.py_buffer(np.array([0, len(data)], dtype=np.int64))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(data)])
    try:
        whole.cast(pa.large_string())
    except pa.ArrowInvalid:
        return False
    return True


def _legacy(data: bytes) -> str:
    """A few short labels are too little for a general detector, so the likely ones come first."""
    blocks = (data[start : start + SAMPLE] for start in range(0, len(data), SAMPLE))
    start = SAMPLE * next(place for place, block in enumerate(blocks) if not block.isascii())
    lines = data[max(start - 100, 0) : start + 2 * SAMPLE].splitlines()
    sample = b"\n".join(line for line in lines if not line.isascii())
    as_utf8 = _beyond_ascii(sample, "utf-8")
    if as_utf8.count("\ufffd") < len(as_utf8) / 3:
        return "utf-8"  # damaged, and transcoding will say where
    as_korean = _beyond_ascii(sample, "cp949")
    common = sum("가" <= sign <= "힣" and len(sign.encode("euc_kr")) == 2 for sign in as_korean)
    if common >= 0.8 * len(as_korean):
        return "cp949"
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if sum(map(len, runs)) < 2 * len(runs) and "\ufffd" not in _beyond_ascii(sample, "cp1252"):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_exclusion=["utf_16", "utf_16_le", "utf_16_be"]).best()
    return best.encoding if best and "a,\n".encode(best.encoding) == b"a,\n" else "cp1252"


def _beyond_ascii(sample: bytes, encoding: str) -> str:
    return re.sub(r"[\x00-\x7f]+", "", sample.decode(encoding, errors="replace"))


def _transcoded(data: bytes, encoding: str) -> bytes:
    """In blocks, so that other threads run in between."""
    decoder, pieces = codecs.getincrementaldecoder(encoding)(), []
    for start in range(0, len(data), BLOCK):
        try:
            text = decoder.decode(data[start : start + BLOCK], final=start + BLOCK >= len(data))
        except UnicodeError as error:
            before = data[: start + getattr(error, "start", 0)].decode(encoding, errors="replace")
            raise InputError("encoding", line=before.count("\n") + 1, encoding=encoding) from None
        pieces.append(text.encode())
    return b"".join(pieces)
