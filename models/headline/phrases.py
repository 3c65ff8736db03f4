"""The default search space for headlines: phrases, joined only where the grammar holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from models.headline.channel import Unit, Weighted
from models.words import Word, join, tag

type Phrase = tuple[Weighted, ...]

ROLE_IMPORTANCE = 0.5
_OPENING = ("「", "『", "（", "“")
_VAGUE = frozenset("こと もの ため よう 方 とき 際 中 上 等 予定 必要 可能 場合 ところ 私 弊社 当社 今回 現在".split())
_WEAK_VERBS = frozenset(
    "思う 考える なる いる ある おる いく くる いう 言う いただく 頂く くださる よる おく 願う 感じる 申す".split()
)


@dataclass
class _Lattice:
    units: list[Unit] = field(default_factory=list)

    def add(
        self, words: Sequence[Weighted], successors: Sequence[int], *, opens: bool = False, closes: bool = False
    ) -> int:
        self.units.append(Unit(tuple(words), successors, opens, closes))
        return len(self.units) - 1


def phrase_lattice(sentences: Sequence[Sequence[Weighted]], role: str) -> list[Unit]:
    """A run of phrases from one sentence, ended on a noun or a plain verb, and perhaps the role after it.

    A run that ends on a noun may lead into a run of a later sentence, with a full stop between them.
    """
    lattice = _Lattice()
    call = [lattice.add(_weighted(f"{role}募集"), (), closes=True)] if role else []
    later: list[int] = []
    for sentence in reversed(sentences):
        stop = lattice.add(_weighted("。"), [*later, *call])
        parts = list(phrases(sentence))
        following: list[int] = []
        for index, phrase in reversed(list(enumerate(parts))):
            opens = _opens(phrase, parts[index - 1] if index else None)
            here = [lattice.add(phrase, following, opens=opens)]
            if noun := _as_noun(phrase, parts[index - 1] if index else None):
                here.append(lattice.add(noun, [stop], opens=opens, closes=True))
            if verb := _as_verb(phrase):
                here.append(lattice.add(verb, call, closes=True))
            later += here if opens else []
            following = (
                here + following if phrase[0][0].pos.startswith(("副詞", "接続詞")) and len(phrase) <= 2 else here
            )
    return lattice.units


def phrases(words: Sequence[Weighted]) -> Iterator[Phrase]:
    """Bunsetsu: a content word or compound with the function words that follow it."""
    start = 0
    for index in range(1, len(words)):
        left, right = words[index - 1][0], words[index][0]
        attaches = (right.is_function and right.text not in _OPENING) or right.pos.startswith("接尾辞")
        leads = left.pos == "接頭辞" or left.text in (*_OPENING, "・", "/", "×", "&")
        helps = "非自立" in right.pos and (left.is_content or left.text in ("て", "で"))
        if not (attaches or leads or helps or (left.is_noun and right.is_noun)):
            yield tuple(words[start:index])
            start = index
    yield tuple(words[start:])


def _opens(phrase: Phrase, before: Phrase | None) -> bool:
    """Whether a line can begin here without having lost a word that this phrase leans on."""
    first, last = phrase[0][0], [word for word, _ in phrase if word.text != "、"][-1:]
    nominal = first.is_noun or first.text in _OPENING or first.pos.startswith(("接頭辞", "形状詞-一般", "形容詞-一般"))
    if not nominal or first.text in _VAGUE or (last and last[0].text == "は"):
        return False
    return before is None or before[-1][0].text in ("、", "は", "て", " ", ":")


def _as_noun(phrase: Phrase, before: Phrase | None) -> Phrase:
    """The phrase without its particles, if it is a noun that can stand as the head of the clause before it."""
    end = max(
        (index for index, (word, _) in enumerate(phrase, 1) if not word.is_function or word.text in "」』）"), default=0
    )
    head = [word for word, _ in phrase[:end] if not word.is_symbol]
    if not head or not head[-1].is_noun or head[-1].text in _VAGUE:
        return ()
    rest = join(word for word, _ in phrase[end:])
    modified = before and before[-1][0].form.startswith("連体形")
    return (
        phrase[:end]
        if rest.rstrip("。！") in ("", "です") or (modified and not rest.startswith(("の", "な", "と", "や")))
        else ()
    )


def _as_verb(phrase: Phrase) -> Phrase:
    """The phrase up to its verb, in the plain form, unless an auxiliary changes who does what."""
    for index, (word, importance) in enumerate(phrase):
        if word.pos.startswith("動詞"):
            voiced = any(later.base in ("れる", "られる", "せる", "させる") for later, _ in phrase[index + 1 :])
            if voiced or word.base in _WEAK_VERBS or (word.base == "する" and not index):
                return ()
            return (*phrase[:index], (replace(word, text=word.base, form="終止形-一般"), importance))
    return ()


def _weighted(text: str) -> list[tuple[Word, float]]:
    return [(word, ROLE_IMPORTANCE) for word in tag(text)]
