"""Japanese words that tile their text, with names and figures kept whole."""

import re
import shlex
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import fugashi
import unidic_lite

SPACE = "空白"
LATIN = "名詞-英字"
FIGURE = "名詞-数量"
ROLE = "名詞-職種"
FACTS = (LATIN, FIGURE, ROLE, "名詞-固有名詞")

# MeCab's time is quadratic in an unbroken run, and it crashes on very long input.
_CHUNK = re.compile(r"[^\0\ud800-\udfff]{1,400}")
_NAME = re.compile(
    r"(?:\.(?=NET)|\d(?=[A-Z](?![A-Za-z]{2})))?[A-Za-zÀ-ÖØ-öø-ſ]"
    r"(?:[A-Za-zÀ-ÖØ-öø-ſ0-9]|[.&'_-](?=[A-Za-z0-9])| (?=[A-Za-z]))*(?:\+\+|#)?"
)
_NUMBER = re.compile(r"[0-9]+(?:[,.:][0-9]+|[万億兆千百]+[0-9]*|〜[0-9]+)*(?:%|(?:k?[mg]|cm|mm|t|h)(?![A-Za-z]))?")
_WHOLE = re.compile(f"(?P<figure>{_NUMBER.pattern})(?![A-Z])|{_NAME.pattern}")
_UNITS = frozenset("名 社 店舗 校 拠点 種類 種 品 棟 床 室 席 か国 カ国 ヶ国 世帯 部 便 連休 交替 交代 期".split())
_FUNCTION = ("助詞", "助動詞", "補助記号", "記号", SPACE)
_local = threading.local()


@dataclass(frozen=True, slots=True)
class Word:
    """A word and where it starts. `pos` is UniDic's part of speech, its levels joined by hyphens."""

    text: str
    start: int
    pos: str
    base: str
    conjugation: str = ""
    form: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_noun(self) -> bool:
        return self.pos.startswith(("名詞", "接尾辞-名詞的"))

    @property
    def is_symbol(self) -> bool:
        return not any(character.isalnum() for character in self.text)

    @property
    def is_function(self) -> bool:
        return self.pos.startswith(_FUNCTION)

    @property
    def is_content(self) -> bool:
        return self.pos.startswith(("名詞", "動詞-一般", "形容詞-一般", "形状詞-一般"))

    @property
    def is_fact(self) -> bool:
        """A name or a figure, which copy may take from its posting and from nowhere else."""
        return self.pos.startswith(FACTS)


def tag(text: str) -> tuple[Word, ...]:
    """Split text into words whose texts, joined, give the text back."""
    whole = {match.start(): match for match in _WHOLE.finditer(text)}
    words: list[Word] = []
    done = 0
    for word in morphemes(text):
        if word.end <= done:
            continue
        if word.start > done:
            words.append(Word(text[done : word.start], done, SPACE, " "))
        start = max(done, word.start)
        if match := whole.get(start):
            words.append(Word(match[0], start, FIGURE if match["figure"] else LATIN, match[0]))
        elif words and _takes_unit(words[-1], word):
            figure = text[words[-1].start : word.end]
            words[-1] = Word(figure, words[-1].start, FIGURE, figure)
        elif start == word.start:
            words.append(word)
        else:
            words.append(Word(text[start : word.end], start, word.pos, word.base))
        done = words[-1].end
    if done < len(text):
        words.append(Word(text[done:], done, SPACE, " "))
    return tuple(words)


def join(words: Iterable[Word]) -> str:
    return "".join(word.text for word in words)


def morphemes(text: str) -> Iterator[Word]:
    """UniDic's own words, without the spaces between them."""
    if not hasattr(_local, "tagger"):
        folder = Path(unidic_lite.DICDIR)
        _local.tagger = fugashi.GenericTagger(shlex.join(["-d", str(folder), "-r", str(folder / "mecabrc")]))
    for chunk in _CHUNK.finditer(text):
        position = chunk.start()
        # A node's features go stale at the tagger's next call, so all are read before any is yielded.
        for surface, features in [(node.surface, node.feature_raw) for node in _local.tagger(chunk[0])]:
            start = text.index(surface, position)
            position = start + len(surface)
            pos, base, conjugation, form = _features(features)
            yield Word(surface, start, pos, base or surface, conjugation, form)


def _takes_unit(figure: Word, word: Word) -> bool:
    if figure.pos != FIGURE:
        return False
    if figure.text[-1] in "0123456789万億兆千百":
        return "助数詞" in word.pos or word.pos.startswith("接尾辞-名詞的") or word.text in _UNITS
    return word.text in ("間", "目", "半")


@lru_cache(maxsize=65536)
def _features(raw: str) -> tuple[str, str, str, str]:
    fields = ["" if field == "*" else field for field in raw.split(",", 11)]
    return "-".join(filter(None, fields[:3])), fields[10] if len(fields) > 10 else "", fields[4], fields[5]
