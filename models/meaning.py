"""Whether a line keeps what its passage denies, hopes for or puts in the past."""

import re
from collections.abc import Iterator, Sequence

from models.words import FIGURE, Word, join

_DENIALS = frozenset(
    ("ない", "無い", "ず", "ぬ", "ん", "なし", "無し", "ナシ", "ゼロ", "不要", "不問", "不可", "禁止", "皆無")
)
_HEDGES = frozenset(("ほぼ", "ほとんど", "あまり", "原則", "基本", "めった", "滅多"))
_LIGHT = frozenset(("こと", "事", "もの", "わけ", "必要", "一切", "心配", "全く"))
_NOT_DENYING = re.compile(
    "ませんか|なければ|なくては|ないか|だけで[はも]?(?:な|あり)|のみならず|ゼロ(?:から|イチ|ベース)"
)
_BOAST = re.compile(r"No\.?1|ナンバーワン|[界本]一|トップ|上場|IPO|最大級", re.IGNORECASE)
_FRAMES = (
    (
        re.compile("目指|めざ|目標|予定|計画|べく|将来|ゆくゆく|年後"),
        re.compile("目指|めざ|目標|予定|計画|将来|年後|向け|挑|たい|へ"),
    ),
    (
        re.compile("以前は|かつて|昔は|当初|従来|でしたが|いましたが"),
        re.compile("以前|かつて|昔|当初|従来|から|た|を[0-9]"),
    ),
)


def keeps_meaning(line: Sequence[Word], passage: Sequence[Word]) -> bool:
    said = set(_stances(passage))
    known = {base for base, _ in said}
    for base, stance in _stances(line):
        if (base, stance) not in said and (base in known or stance != "stated"):
            return False
    text = join(line)
    for clause in _clauses(passage):
        claims = [word.text for word in clause if word.pos == FIGURE] + _BOAST.findall(join(clause))
        for frame, kept in _FRAMES:
            if frame.search(join(clause)) and any(claim in text for claim in claims) and not kept.search(text):
                return False
    return True


def _stances(words: Sequence[Word]) -> Iterator[tuple[str, str]]:
    """Each content word, as stated, denied or nearly denied (残業はほぼなし)."""
    text, offset = join(words), words[0].start if words else 0
    exempt = [range(match.start() + offset, match.end() + offset) for match in _NOT_DENYING.finditer(text)]
    stance = "stated"
    for word in reversed(words):
        if (word.base in _DENIALS or word.text in _DENIALS) and not word.pos.startswith("助詞"):
            stance = stance if any(word.start in span for span in exempt) else "denied"
        elif word.text in _HEDGES:
            stance = "nearly denied" if stance != "stated" else stance
        elif word.is_content and word.text not in _LIGHT:
            yield word.base, stance
            stance = "stated"
        elif word.text in "。！？":
            stance = "stated"


def _clauses(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Cut at full stops, and at commas that follow a predicate."""
    start = 0
    for index, word in enumerate(words):
        before = words[index - 1]
        if word.text in "。！？" or (word.text == "、" and (before.conjugation or "接続助詞" in before.pos)):
            yield words[start:index]
            start = index + 1
    yield words[start:]
