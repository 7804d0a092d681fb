"""From bytes to characters, as a browser would, and also where the label is wrong."""

import codecs
import re
from collections.abc import Iterable

import webencodings

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARSET = re.compile(r"""(?:charset|encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\s[^<>]{0,300}>", re.IGNORECASE)
_SAMPLE_BYTES = 65_536
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_EAST_ASIAN = {"gbk", "gb18030", "big5", "shift_jis", "euc-jp"}
_REPLACED = "\ufffd"


def decode(data: bytes, content_type: str | None = None) -> str | None:
    """The characters, or None where the bytes are not text."""
    codec = next((codec for mark, codec in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if codec in (None, "utf-8-sig") and _is_binary(data[:_SAMPLE_BYTES].decode("latin-1")):
        return None
    text = data.decode(codec, "replace") if codec else _decode_unmarked(data, content_type)
    return None if _is_binary(text[:_SAMPLE_BYTES]) else text


def _is_binary(sample: str) -> bool:
    """A stray control character does not make a text binary, nor does padding at its end."""
    return len(_CONTROL.findall(sample.rstrip("\x00"))) > max(2, len(sample) // 50)


def _unmarked_utf16(data: bytes) -> str | None:
    """Spaces are common in any text, and in UTF-16 each has a zero byte on one side."""
    sample = data[:_SAMPLE_BYTES]
    if b"\x00" not in sample:
        return None
    for codec in ("utf-16-le", "utf-16-be"):
        text = sample.decode(codec, "replace")
        if len(text) < 30 * (text.count(" ") + text.count("\n")) and text.count(_REPLACED) <= 1:
            return codec
    return None


def _decode_unmarked(data: bytes, content_type: str | None) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    # The bytes outrank the labels: other encodings are hardly ever valid UTF-8 by chance.
    text = data.decode(errors="replace")
    if _share_replaced(text) < 0.25:
        return text
    labelled = list(_labelled(data, content_type))
    for encoding in labelled:
        if encoding.name in _EAST_ASIAN:
            text = data.decode("gb18030" if encoding.name == "gbk" else encoding.codec_info.name, "replace")
            if _share_replaced(text) < 0.02:
                return text
    text = data.decode("cp949", "replace")
    if _is_korean(text, labelled=any(encoding.name == "euc-kr" for encoding in labelled)):
        return text
    for encoding in labelled:
        if encoding.name.startswith(("windows-", "iso-8859-", "koi8-", "mac", "ibm")):
            return data.decode(encoding.codec_info.name, "replace")
    return _guess(data)


def _labelled(data: bytes, content_type: str | None) -> Iterable[webencodings.Encoding]:
    """The encodings that the header and then the document name, by the labels that browsers know."""
    tags = (tag.decode("latin-1") for tag in _DECLARATION.findall(data[:_SAMPLE_BYTES]))
    for place in (content_type or "", *tags):
        if (label := _CHARSET.search(place)) and (encoding := webencodings.lookup(label[1])):
            yield encoding


def _share_replaced(text: str) -> float:
    return text.count(_REPLACED) / max(1, len(text) - len(text.encode("ascii", "ignore")))


def _is_korean(text: str, *, labelled: bool) -> bool:
    """Western text read as CP949 gives only the rare syllables that lie outside KS X 1001."""
    sample = _NOT_ASCII.findall(text[: 16 * _SAMPLE_BYTES])
    common = sum("가" <= letter <= "힣" and len(letter.encode("euc_kr")) == 2 for letter in sample)
    replaced = _share_replaced(text)
    if labelled:
        return replaced == 0 or (replaced < 0.1 and common > 0.3 * len(sample))
    return replaced < 0.1 and common > 0.7 * len(sample)


def _guess(data: bytes) -> str:
    """Accents and curly quotes stand alone among ASCII letters. Other scripts come in long runs."""
    runs = _HIGH_BYTES.findall(data[: 16 * _SAMPLE_BYTES])
    if sum(map(len, runs)) > 2.5 * len(runs):
        from charset_normalizer import from_bytes

        if best := from_bytes(data[:_SAMPLE_BYTES]).best():
            return data.decode(best.encoding, "replace")
    return data.decode("cp1252", "replace")
