"""From bytes to clean text."""

import codecs
import html
import re
import unicodedata
from functools import lru_cache
from itertools import islice

from dorms_desktop.errors import DormsError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 2_000
_NEAR_HIGH = rb"[A-Za-z]?[\x80-\xff][^\r\n]{0,200}"
_OTHER_SCRIPTS = ["cp1251", "cp932", "gb18030", "cp949", "big5", "koi8_r", "cp1253", "cp1255"]
# What Western text holds beyond ASCII. The first of these code pages that fits best is taken.
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp1250")
_LETTERS = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœąćęłńśźżčďěňřšťůýžőű"
_ODD = re.compile(
    f"[^\\x00-\\x7f{_LETTERS}{_LETTERS.upper()}‘’“”„«»–—…•·×½¼¾†‡°€£§©®™\\xa0¿¡µ]"
    f"|(?<=[a-z])[{_LETTERS.replace('ß', '').upper()}]"
    "|(?<=[a-z])[‘“”„«»…•·½¼¾†‡°€£§©®™¿¡µ](?=[a-z])"
)
_FOREIGN_WORD = rb"[\x80-\xff]{4,}|(?<![a-z])[\x80-\xff]{3}(?![a-z])"
_UNSEEN = re.compile(
    r"\x1b\[[0-9;]*m|_x000D_|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_FENCE = re.compile(r"\A\s*```[\w-]*[ \t]*(?=\n)|\n```\s*\Z")
_SIGNS = str.maketrans("−–—‐‑‒⁄✕’′”″\u202f", "------/×''\"\" ")
_BREAKING_TAG = re.compile(r"</?(?:p|br|hr|li|tr|div|h[1-6])\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a notice if its encoding had to be guessed."""
    encoding, notices = _marked_encoding(data), []
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        encoding = encoding or _guessed_encoding(data)
        text = data.decode(encoding, errors="replace")
        damaged = " Some letters could not be read." if "\ufffd" in text else ""
        notices.append(f"The file is not clean UTF-8, and was read as {encoding}.{damaged}")
    start = text[:2000]
    if len(_UNSEEN.findall(start)) > 4 + len(start) // 20:
        raise DormsError("This is not a text file or an XLSX workbook.")
    return text, notices


def as_saved(text: str) -> str:
    """With plain line ends, and without the fence that a copy from a chat brings along."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub("", text) if "```" in text[:100] else text


def _marked_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) // 3 > start[1 - offset :: 2].count(0) * 4:
            return encoding
    return None


def _guessed_encoding(data: bytes) -> str:
    lines = b"\n".join(near[0] for near in islice(re.finditer(_NEAR_HIGH, data), _SAMPLE))
    high = len(lines) - len(lines.decode("ascii", errors="ignore"))
    if lines.decode("utf-8", errors="replace").count("\ufffd") * 10 < high:
        return "utf-8"
    # Western text has an accent here and there; other scripts fill whole words with such bytes.
    if sum(map(len, re.findall(_FOREIGN_WORD, lines))) * 2 > high:
        from charset_normalizer import from_bytes

        words = b" ".join(re.findall(rb"(?:[\x80-\xff]+[@-~]?)+", lines))
        if best := from_bytes(words, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    return min(_WESTERN, key=lambda name: len(_ODD.findall(lines.decode(name, errors="replace"))))


def clean(text: str) -> str:
    """Without stray spaces and unseen characters. Line breaks within it stay."""
    if text.isascii() and text.isprintable() and "_x" not in text:
        return text.strip()
    text = _UNSEEN.sub("", _LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", text.replace("\xa0", " ")).strip()


def one_line(text: str) -> str:
    return " ".join(text.split())


def plain(text: str) -> str:
    """One line with typographic signs, fractions and wide digits as a keyboard has them."""
    if not text.isascii():
        text = re.sub(r"(?<=[0-9])(?=[½¼¾⅓⅛])", " ", text).translate(_SIGNS)
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return one_line(text)


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    """For comparing names: letters and digits only, in one case."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def quoted(text: str) -> str:
    line = one_line(text[:200])
    return f"“{line if len(line) <= 60 else line[:59] + '…'}”"


def without_html(markup: str) -> str:
    text = re.sub(r"</t[dh]>\s{0,40}<t[dh]\b[^<>]{0,500}>", ": ", one_line(markup))
    text = html.unescape(_TAG.sub("", _BREAKING_TAG.sub("\n", text)))
    return "\n".join(filter(None, map(one_line, clean(text).split("\n"))))


def led_by(lead: str, error: DormsError) -> DormsError:
    """The error as one sentence with what it stopped."""
    cause = str(error)
    return DormsError(f"{lead}: {cause[:1].lower()}{cause[1:]}")
