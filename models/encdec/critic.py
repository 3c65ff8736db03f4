"""A grader of copy that shares the transformer's weights and its reading of the source."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from models.copy import GRADES
from models.encdec.batch import pad_rows
from models.encdec.lexicon import BEGIN, PAD, SEPARATOR, Lexicon
from models.encdec.reconstruction import masked_mean
from models.encdec.source import Source, segment
from models.encdec.transformer import LONGEST_TARGET, Cache, Transformer

EDGE, NEW, INFLECTED, JUMPS, CONTINUES = range(5)

type Marked = tuple[list[int], list[int]]


def mark(text: str, source: Source, lexicon: Lexicon) -> Marked:
    """The line's pieces, and for each how its word relates to the source. Faults gather at the seams."""
    texts = {word.text for word in source.words}
    bases = {word.base for word in source.words}
    pairs = set(pairwise(word.text for word in source.words))
    pieces, marks, previous = [BEGIN], [EDGE], ""
    for word in segment(text, source.words):
        if word.text in texts:
            relation = CONTINUES if (previous, word.text) in pairs else JUMPS
        else:
            relation = INFLECTED if word.base in bases else NEW
        spelling = lexicon.spell(word.text)
        pieces += spelling
        marks += [relation] + [CONTINUES if relation == JUMPS else relation] * (len(spelling) - 1)
        previous = word.text
    return [*pieces[: LONGEST_TARGET - 1], SEPARATOR], [*marks[: LONGEST_TARGET - 1], EDGE]


def stack(lines: Sequence[Sequence[Marked]]) -> Tensor:
    """Each source's lines as pieces and marks: [2, B, R, T]."""
    pieces = pad_rows([[line[0] for line in group] for group in lines], PAD)
    return torch.stack((pieces, pad_rows([[line[1] for line in group] for group in lines], EDGE)))


class Critic(nn.Module):
    def __init__(self, units: int) -> None:
        super().__init__()
        self.marks = nn.Embedding(CONTINUES + 1, units)
        self.detect = nn.Sequential(nn.Linear(units, 256), nn.GELU())
        self.grade = nn.Linear(2 * 256, len(GRADES))
        self.appeal = nn.Sequential(nn.Linear(units, 256), nn.GELU(), nn.Linear(256, 3))
        nn.init.normal_(self.marks.weight, std=0.02)

    def forward(self, body: Transformer, cache: Cache, lines: Tensor) -> Tensor:
        """Logits of the grades for stacked lines: [B, R, 4]."""
        pieces, marks = lines.to(self.marks.weight.device)
        valid = pieces != PAD
        hidden, _ = body.run(body.pieces(pieces) + self.marks(marks), valid, cache, causal=False)
        signs = self.detect(hidden)
        # One bad word spoils a line, so the strongest sign counts beside the mean.
        strongest = signs.masked_fill(~valid[..., None], -1).amax(2)
        logits: Tensor = self.grade(torch.cat((masked_mean(signs, valid), strongest), -1))
        return logits.float()
