"""The paper's network: a bidirectional GRU encoder and a GRU decoder with additive attention."""

from dataclasses import dataclass, replace
from typing import Self, override

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from models.encdec.body import Body
from models.encdec.lexicon import PAD
from models.encdec.settings import Settings


@dataclass(frozen=True)
class GruState:
    memory: Tensor
    """[B, L, 2D]"""
    keys: Tensor
    """[B, L, D]"""
    padding: Tensor
    """[B, L]"""
    hidden: Tensor
    """[B, R, D]"""
    covered: Tensor
    """[B, R, L], the attention paid so far."""
    overlap: Tensor | float = 0.0

    def reorder(self, parents: Tensor) -> Self:
        rows = parents[..., None]
        return replace(self, hidden=self.hidden.take_along_dim(rows, 1), covered=self.covered.take_along_dim(rows, 1))

    def select(self, sources: Tensor) -> Self:
        return type(self)(
            *(part[sources] for part in (self.memory, self.keys, self.padding, self.hidden, self.covered))
        )


class Gru(Body[GruState]):
    def __init__(self, settings: Settings, pieces: int, vocabulary: int) -> None:
        super().__init__()
        units = settings.units
        self.pieces = nn.Embedding(pieces, units, padding_idx=PAD)
        self.encoder = nn.GRU(units, units, batch_first=True, bidirectional=True)
        self.bridge = nn.Linear(2 * units, units)
        self.key = nn.Linear(2 * units, units)
        self.query = nn.Linear(units, units, bias=False)
        self.coverage = nn.Linear(1, units, bias=False) if settings.coverage else None
        self.energy = nn.Linear(units, 1, bias=False)
        self.cell = nn.GRUCell(3 * units, units)
        self.mix = nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(3 * units, units), nn.Tanh())
        self.output = nn.Linear(units, vocabulary)

    @override
    def encode(self, pieces: Tensor) -> tuple[Tensor, GruState]:
        padding = pieces == PAD
        lengths = (~padding).sum(1).cpu()
        packed, last = self.encoder(pack_padded_sequence(self.pieces(pieces), lengths, True, enforce_sorted=False))
        memory, _ = pad_packed_sequence(packed, batch_first=True, total_length=pieces.size(1))
        hidden = self.bridge(torch.cat(tuple(last), -1)).tanh()[:, None]
        keys = self.key(memory)
        return keys, GruState(memory, keys, padding, hidden, torch.zeros_like(padding, dtype=torch.float)[:, None])

    def attend(self, state: GruState) -> Tensor:
        """a = softmax(v · tanh(W s + U h + w c)), with the coverage c as in See et al.: [B, R, L]."""
        features = state.keys[:, None] + self.query(state.hidden)[:, :, None]
        if self.coverage:
            features = features + self.coverage(state.covered[..., None])
        energy: Tensor = self.energy(features.tanh()).squeeze(-1)
        return energy.masked_fill(state.padding[:, None], -torch.inf).softmax(-1)

    @override
    def decode(self, inputs: Tensor, valid: Tensor, state: GruState) -> tuple[Tensor, GruState]:
        outputs = []
        for words, live in zip(inputs.unbind(2), valid.unbind(2), strict=True):
            attention = self.attend(state)
            context = attention @ state.memory
            hidden = self.cell(torch.cat((words, context), -1).flatten(0, 1), state.hidden.flatten(0, 1)).view_as(words)
            overlap = state.overlap + torch.minimum(attention, state.covered)[live].sum() if self.coverage else 0.0
            state = replace(state, hidden=hidden, covered=state.covered + attention, overlap=overlap)
            outputs.append(torch.cat((hidden, context), -1))
        return self.mix(torch.stack(outputs, 2)), state

    @override
    def logits(self, hidden: Tensor, vocabulary: Tensor) -> Tensor:
        scores: Tensor = self.output(hidden)
        return scores

    @override
    def penalty(self, state: GruState) -> Tensor | float:
        """The coverage loss, Σ min(a, c)."""
        return state.overlap
