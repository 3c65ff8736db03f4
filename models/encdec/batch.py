"""Sources as padded tensors.

Shapes throughout this package: B sources, L pieces, S words, N slots, V vocabulary words, K extras,
E = V + K options, R rows (copies of one source), T steps, P pieces of one word, D units.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from models.encdec.lexicon import PAD, Lexicon
from models.encdec.source import Source


@dataclass(frozen=True)
class Sources:
    pieces: Tensor
    """[B, L]"""
    pooling: Tensor
    """[B, S, L], which averages each word's pieces."""
    extras: Tensor
    """[B, K, P]"""
    positions: Tensor
    """[B, N]"""
    forms: Tensor
    """[B, N]"""
    options: Tensor
    """[B, N], -1 for padding."""
    before: Tensor
    """[B, N, 2], the options of the two source words before each slot."""

    def to(self, device: torch.device) -> Sources:
        return Sources(*(tensor.to(device) for tensor in vars(self).values()))

    def select(self, sources: Tensor) -> Sources:
        return Sources(*(tensor[sources] for tensor in vars(self).values()))


def collate(sources: Sequence[Source], lexicon: Lexicon) -> Sources:
    owners = pad([source.owners for source in sources], -1)
    owned = owners[:, None, :] == torch.arange(int(owners.max()) + 1)[None, :, None]
    before = [
        [
            [source.written[slot.position - back] if slot.position >= back else -2 for back in (1, 2)]
            for slot in source.slots
        ]
        for source in sources
    ]
    return Sources(
        pad([source.pieces for source in sources], PAD),
        owned / owned.sum(-1, keepdim=True).clamp(min=1),
        pad_rows([[lexicon.spell(entry.text) for entry in source.extras] for source in sources], PAD),
        pad([[slot.position for slot in source.slots] for source in sources], 0),
        pad([[slot.form for slot in source.slots] for source in sources], 0),
        pad([[slot.option for slot in source.slots] for source in sources], -1),
        pad_rows(before, -2),
    )


def pad(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    return pad_rows([rows], filler)[0]


def pad_rows(groups: Sequence[Sequence[Sequence[int]]], filler: int) -> Tensor:
    """[groups, most rows, longest row], at least one each way."""
    longest = max((len(row) for rows in groups for row in rows), default=0)
    table = np.full((len(groups), max(1, *map(len, groups)), max(1, longest)), filler, dtype=np.int64)
    for group, rows in enumerate(groups):
        for index, row in enumerate(rows):
            table[group, index, : len(row)] = row
    return torch.from_numpy(table)
