"""A linear grader of the seams where a line departs from its passage. It errs in other ways than the critic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Self

from models.copy import Lesson, style_of
from models.linear import Features, Logistic
from models.words import ROLE, Word, join, tag

PENALTY = 10.0
_CASES = frozenset("を が に で と へ は も から まで".split())
_EDGE = Word("$", 0, "$", "$")
_STAND_IN = "〓"


@dataclass(frozen=True)
class Seams:
    model: Logistic

    @classmethod
    def fit(cls, lessons: Sequence[Lesson]) -> Self:
        rows = [_features(line.text, one.role, tag(one.passage)) for one in lessons for line in one.graded]
        return cls(Logistic.fit(rows, [line.grade == "A" for one in lessons for line in one.graded], PENALTY))

    def __call__(self, line: str, role: str, passage: Sequence[Word]) -> float:
        """The log odds that a line is usable."""
        return self.model.logit(_features(line, role, passage))


def _features(text: str, role: str, passage: Sequence[Word]) -> Features:
    words = tag(text.replace(role, _STAND_IN) if role else text)
    line = [Word(role, word.start, ROLE, ROLE) if word.text == _STAND_IN else word for word in words]
    shapes = ["^", *map(_shape, line), "$"]
    names = [
        f"style {style_of(text)}",
        f"length {sum(len(word.text) for word in words) // 4}",
        f"nouns {sum(word.is_noun for word in line)}",
        f"ends {join(words)[-4:]}",
        f"passage ends {join(passage)[-5:]}",
        *(f"shape {left} {right}" for left, right in pairwise(shapes)),
        *(f"word {word.base}" for word in line if not word.is_function),
        *_cuts(line, passage),
        *_arguments(line, passage),
    ]
    own, given = ({word.base for word in some if word.is_content} for some in (line, passage))
    amounts = {"covers": 3 * len(own & given) / max(1, len(given)), "shares": len(own & given) / 2}
    amounts |= {"new": len(own - given - {"募集"}), "passage": len(passage) / 24}
    # What a passage is about, and how it ends, tell whether any line about it can be usable.
    return {f"about {word.base}": 0.3 for word in passage} | amounts | dict.fromkeys(names, 1.0)


def _cuts(line: Sequence[Word], passage: Sequence[Word]) -> Iterator[str]:
    """What stands at each end of the runs that the line takes from the passage, there and here."""
    matcher = SequenceMatcher(None, [word.base for word in passage], [word.base for word in line], autojunk=False)
    runs = [run for run in matcher.get_matching_blocks() if any(word.is_content for word in line[run.b :][: run.size])]
    yield f"runs {len(runs)}"
    yield f"longest {min(max((run.size for run in runs), default=0) // 2, 6)}"
    for there, here, size in runs:
        before, after = _at(passage, there - 1), _at(passage, there + size)
        yield f"starts after {_shape(before)} {bool(here)}"
        yield f"stops {_shape(line[here + size - 1])} before {_shape(after)}"
        yield f"swaps {_shape(after)} for {_shape(_at(line, here + size))}"
    for left, right in pairwise(runs):
        dropped = passage[left.a + left.size : right.a]
        yield f"drops {min(len(dropped), 12) // 3} {any(word.conjugation for word in dropped)}"
        yield from (f"drops {word.text}" for word in dropped if word.is_function)
    known = {word.base for word in passage}
    yield from (f"adds {word.base}" for word in line if word.base not in known and not word.is_function)


def _arguments(line: Sequence[Word], passage: Sequence[Word]) -> Iterator[str]:
    """Whether each noun keeps the particle and the verb that the passage gives it."""
    frames, known = list(_frames(passage)), {word.base for word in passage}
    for noun, particle, verb in _frames(line):
        own = [(other, head) for word, other, head in frames if word == noun]
        same = verb in (head for _, head in own)
        yield f"case {particle} was {own[0][0] if own else noun in known} {same} {bool(verb)} {verb in known}"
        yield f"case {particle} {verb}"


def _frames(words: Sequence[Word]) -> Iterator[tuple[str, str, str]]:
    """Each noun with a case particle, that particle, and the next verb."""
    for index, (noun, particle) in enumerate(pairwise(words), 2):
        if particle.text in _CASES and not noun.conjugation:
            verbs = (
                before.base if word.base in ("する", "できる") and before.is_noun else word.base
                for before, word in pairwise(words[index - 1 :])
                if word.pos.startswith("動詞")
            )
            yield noun.base, particle.text, next(verbs, "")


def _at(words: Sequence[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else _EDGE


def _shape(word: Word) -> str:
    if word.is_function or word.pos == ROLE:
        return word.base
    return word.pos.partition("-")[0] + word.form[:2] + "fact" * word.is_fact
