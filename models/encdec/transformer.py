"""The default network: one pretrained stack that reads the source both ways and writes left to right.

All rows of a source share one cache of keys and values, and a mask says which entries each row has
written. So a source is encoded once for every style and beam, and beams reorder only the mask.
"""

from dataclasses import dataclass, replace
from typing import Self, override

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from models.encdec.body import Body
from models.encdec.lexicon import PAD
from models.encdec.settings import Settings
from models.encdec.source import LONGEST_SOURCE

LONGEST_TARGET = 72


@dataclass(frozen=True)
class Cache:
    layers: tuple[Tensor, ...]
    """For each layer, keys and values [2, B, heads, C or more, D / heads]."""
    visible: Tensor
    """[B, R, C]"""
    position: int

    def reorder(self, parents: Tensor) -> Self:
        return replace(self, visible=self.visible.take_along_dim(parents[..., None], 1))

    def select(self, sources: Tensor) -> Self:
        return type(self)(tuple(layer[:, sources] for layer in self.layers), self.visible[sources], self.position)


def _append(past: Tensor, used: int, new: Tensor) -> Tensor:
    """Keys and values after the `used` first. A search gets room to grow, or copying would be half its time."""
    if past.size(3) < (needed := used + new.size(3)):
        if torch.is_grad_enabled():
            return torch.cat((past, new), 3)
        room = past.new_empty(*past.shape[:3], needed + min(15 * new.size(3), 320), past.size(4))
        room[:, :, :, :used], past = past[:, :, :, :used], room
    past[:, :, :, used:needed] = new
    return past


def _attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    if query.is_cuda or not query.requires_grad:
        return F.scaled_dot_product_attention(query, key, value, mask)
    # The fused kernel's backward pass is slow on a CPU at these lengths.
    scores = (query * key.size(-1) ** -0.5) @ key.mT
    return torch.softmax(scores + mask.to(scores.dtype), -1) @ value


class Layer(nn.Module):
    """A post-norm transformer layer, computed on the valid positions alone."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        units = settings.units
        self.heads = settings.heads
        self.project = nn.Linear(units, 3 * units)
        self.merge = nn.Linear(units, units)
        self.attention_norm = nn.LayerNorm(units)
        self.expand = nn.Linear(units, 4 * units)
        self.shrink = nn.Linear(4 * units, units)
        self.output_norm = nn.LayerNorm(units)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, x: Tensor, where: Tensor, mask: Tensor, past: Tensor | None) -> tuple[Tensor, Tensor]:
        """x [n, D] stands at `where` [n] of a flat [B, Q] grid; mask [B, 1, Q, C + Q] is added to the scores."""
        batch, _, queries, _ = mask.shape
        projected = self.project(x)
        grid = projected.new_zeros(batch * queries, projected.size(1)).index_copy_(0, where, projected)
        query, present = grid.view(batch, queries, 3, self.heads, -1).permute(2, 0, 3, 1, 4).split([1, 2])
        if past is not None:
            present = _append(past, mask.size(3) - queries, present)
        key, value = present[:, :, :, : mask.size(3)].unbind()
        attended = _attend(query.squeeze(0), key, value, mask)
        attended = attended.transpose(1, 2).reshape(batch * queries, -1).index_select(0, where)
        x = self.attention_norm(x + self.dropout(self.merge(attended)))
        return self.output_norm(x + self.dropout(self.shrink(F.gelu(self.expand(x))))), present


class Transformer(Body[Cache]):
    def __init__(self, settings: Settings, pieces: int) -> None:
        super().__init__()
        units = settings.units
        self.pieces = nn.Embedding(pieces, units, padding_idx=PAD).requires_grad_(False)
        self.places = nn.Embedding(LONGEST_SOURCE + LONGEST_TARGET, units)
        self.norm = nn.LayerNorm(units)
        self.layers = nn.ModuleList(Layer(settings) for _ in range(settings.layers))
        self.predict = nn.Sequential(nn.Linear(units, units), nn.GELU(), nn.LayerNorm(units))
        self.prior = nn.Linear(units, 1, bias=False)

    def run(self, inputs: Tensor, valid: Tensor, cache: Cache, *, causal: bool) -> tuple[Tensor, Cache]:
        """Each row of inputs [B, R, T, D] attends to itself and to what it sees of the cache."""
        batch, rows, steps = valid.shape
        index = torch.arange(rows * steps, device=valid.device)
        own = index[:, None] // steps == index // steps
        if causal:
            own &= index[:, None] >= index
        own = own & valid.view(batch, 1, -1) | (index[:, None] == index)
        seen = torch.cat((cache.visible.expand(-1, rows, -1).repeat_interleave(steps, 1), own), -1)
        mask = torch.where(seen, 0.0, -torch.inf)[:, None]

        where = valid.flatten().nonzero().squeeze(1)
        placed = inputs + self.places.weight[cache.position : cache.position + steps]
        x = self.norm(placed.flatten(0, 2).index_select(0, where))
        layers = []
        for depth, layer in enumerate(self.layers):
            x, present = layer(x, where, mask, cache.layers[depth] if cache.layers else None)
            layers.append(present)
        hidden = x.new_zeros(valid.numel(), x.size(1)).index_copy_(0, where, x).view(batch, rows, steps, -1)
        return hidden, Cache(tuple(layers), seen[:, steps - 1 :: steps], cache.position + steps)

    @override
    def encode(self, pieces: Tensor) -> tuple[Tensor, Cache]:
        valid = (pieces != PAD)[:, None]
        hidden, cache = self.run(self.pieces(pieces)[:, None], valid, Cache((), valid[..., :0], 0), causal=False)
        return hidden[:, 0], Cache(cache.layers, valid, LONGEST_SOURCE)

    @override
    def decode(self, inputs: Tensor, valid: Tensor, state: Cache) -> tuple[Tensor, Cache]:
        return self.run(inputs, valid, state, causal=True)

    @override
    def logits(self, hidden: Tensor, vocabulary: Tensor) -> Tensor:
        """Tied to the pieces' embeddings, so that no weight belongs to one word of the vocabulary."""
        return F.linear(self.predict(hidden), vocabulary - vocabulary.mean(0), self.prior(vocabulary).squeeze(-1))
