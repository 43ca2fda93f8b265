"""However a file was packed, encoded and ended its lines, make it plain UTF-8."""

import codecs
import re
import zlib

from corefscore.errors import InputError, UnknownFormatError
from corefscore.support.limits import check_unpacked_size
from corefscore.support.messages import Place, quote

_PIECE = 2**14
_UNPACKED_AT_ONCE = 2**22
_XML_DECLARATION = rb"""\s*<\?xml\s[^>]{0,100}encoding\s*=\s*["']([A-Za-z][\w.-]{0,40})["']"""
_READ_AS_WINDOWS_1252 = ("ascii", "iso8859-1", "cp1252", "utf-8", "utf-16", "utf-32")
"""What tools declare whatever they write, and the encodings of which it is a superset."""
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_GZIP_MARK = b"\x1f\x8b"
MARKS_BEFORE_THE_TEXT = (_GZIP_MARK, codecs.BOM_UTF8, *_BYTE_ORDER_MARKS)


def as_plain_utf8(data: bytes, source: str) -> bytes:
    """A file's content as UTF-8 with plain line ends, however it was saved."""
    data = with_plain_line_ends(as_utf8(data, source))
    return data if data.endswith(b"\n") else data + b"\n"


def with_plain_line_ends(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def as_utf8(data: bytes, source: str) -> bytes:
    if data.startswith(_GZIP_MARK):
        data = _unpacked(data, source)
    data = _recoded(_missing_mark(data) + data, source)
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise UnknownFormatError(f"{Place(source, line)}: this is binary data, not text")
    return data


def _missing_mark(data: bytes) -> bytes:
    """UTF-16 without its mark shows by a zero in most of its even, or of its odd, bytes."""
    sample = data[:256]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) / 4 or min(even, odd) > len(sample) / 32:
        return b""
    if data.startswith(MARKS_BEFORE_THE_TEXT):
        return b""
    return codecs.BOM_UTF16_BE if even > odd else codecs.BOM_UTF16_LE


def _unpacked(data: bytes, source: str) -> bytes:
    import gzip
    import io

    pieces, size = [], 0
    try:
        file = gzip.GzipFile(fileobj=io.BytesIO(data))
        while piece := file.read(_UNPACKED_AT_ONCE):
            size += len(piece)
            check_unpacked_size(size, len(data), source)
            pieces.append(piece)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source}: the gzip file is damaged or cut short: {error}") from None
    return b"".join(pieces)


def _recoded(data: bytes, source: str) -> bytes:
    if data.isascii():
        return data
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            try:
                data = data.decode(encoding).encode()
            except UnicodeDecodeError:
                raise InputError(f"{source}: the {encoding} text is damaged or cut short") from None
            break
    # Files joined with `cat` have a mark at the start of each.
    if codecs.BOM_UTF8[0] in data:
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    valid = _length_of_valid_utf8(data)
    if valid == len(data):
        return data
    if encoding := _declared_encoding(data, source):
        return _from_declared(data, encoding, source)
    if not data[:valid].isascii() or _is_mostly_utf8(data):
        line = data.count(b"\n", 0, valid) + 1
        raise InputError(
            f"{Place(source, line)}: a byte is not valid UTF-8, though other text in the file is; "
            "save the file in one encoding"
        )
    return data.decode("cp1252", errors="replace").encode()


def _declared_encoding(data: bytes, source: str) -> str:
    """That of an XML declaration. Empty if there is none, or if it says nothing new."""
    declaration = re.match(_XML_DECLARATION, data)
    if not declaration:
        return ""
    name = declaration[1].decode()
    try:
        encoding = codecs.lookup(name).name
    except LookupError:
        raise InputError(
            f"{source}:1: the encoding {quote(name)} is unknown; save the file as UTF-8"
        ) from None
    return "" if encoding in _READ_AS_WINDOWS_1252 else encoding


def _from_declared(data: bytes, encoding: str, source: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except (UnicodeError, LookupError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{Place(source, line)}: this is not {encoding} text, as the file declares; "
            "save it as UTF-8"
        ) from None


def _is_mostly_utf8(data: bytes) -> bool:
    """In Windows-1252, letters seldom happen to form a character of UTF-8."""
    valid = data.decode(errors="ignore")
    characters_beyond_ascii = len(valid) - len(valid.encode("ascii", errors="ignore"))
    invalid_bytes = len(data) - len(valid.encode())
    return characters_beyond_ascii > invalid_bytes


def _length_of_valid_utf8(data: bytes) -> int:
    """Piece by piece, which is much faster than building one large string."""
    start, view = 0, memoryview(data)
    while start < len(data):
        stop = start + _PIECE
        try:
            start += codecs.utf_8_decode(view[start:stop], "strict", stop >= len(data))[1]
        except UnicodeDecodeError as error:
            return start + error.start
    return start
