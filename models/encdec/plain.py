"""The network's own best line for each lesson, as the paper writes it: with no rules and no ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import batched

import torch

from models.copy import Lesson, Style
from models.encdec.batch import collate
from models.encdec.beam import search
from models.encdec.lexicon import END, UNKNOWN
from models.encdec.network import EncDec, Prompt
from models.encdec.precision import reduced_precision

STEPS = 40
SOURCES_AT_ONCE = 24


@dataclass(frozen=True)
class Anything:
    """Rules that allow any line of known words. Their state is the text so far."""

    words: Sequence[str]
    start: str = ""
    forced: Sequence[int] = ()
    bonuses: dict[int, float] = field(default_factory=dict)

    def step(self, text: str, option: int, /) -> str | None:
        if option == END:
            return text or None
        return None if option == UNKNOWN or option >= len(self.words) else text + self.words[option]

    def idea(self, text: str, /) -> str:
        return text


def commonest_style(lessons: Sequence[Lesson]) -> Style:
    return Counter(copy.style for lesson in lessons for copy in lesson.copies).most_common(1)[0][0]


@torch.inference_mode()
def write_plainly(network: EncDec, lessons: Sequence[Lesson], style: Style) -> list[str]:
    """Of each beam's lines the likeliest for each word, or nothing if none ended."""
    lines, vocabulary = [], [entry.text for entry in network.lexicon.vocabulary]
    for batch in batched(lessons, SOURCES_AT_ONCE, strict=False):
        sources = [network.read(lesson.role, lesson.passage) for lesson in batch]
        rules = [Anything(vocabulary + [entry.text for entry in source.extras]) for source in sources]
        with reduced_precision(network):
            memory = network.encode(collate(sources, network.lexicon))
            found = search(network, memory, [[Prompt(style)]] * len(batch), rules, network.settings.beam, STEPS)
        lines += [max(own, key=lambda line: line.score / len(line.path)).state if own else "" for [own] in found]
    return lines
