"""Copying: scores for the source's words, and the source state of the word just written."""

import torch
from torch import Tensor, nn

from models.encdec.batch import Sources
from models.inflection import FORMS

WIDTH = 256
IMPOSSIBLE = -1e4


class Pointer(nn.Module):
    def __init__(self, units: int) -> None:
        super().__init__()
        self.key = nn.Linear(units, WIDTH)
        self.spelling = nn.Linear(units, WIDTH, bias=False)
        self.form = nn.Embedding(len(FORMS), WIDTH)
        self.query = nn.Linear(units, WIDTH)
        self.gates = nn.Linear(units, 3)
        self.feed = nn.Linear(units, units, bias=False)
        # Zero, so that a pretrained body first sees only the inputs that it knows.
        nn.init.zeros_(self.feed.weight)

    def slots(self, words: Tensor, options: Tensor, sources: Sources) -> tuple[Tensor, Tensor]:
        """Word states [B, S, D] and option embeddings [B, E, D] → keys [B, N, WIDTH] and feeds [B, N, D]."""
        at = sources.positions[..., None]
        spelled = options.take_along_dim(sources.options.clamp(min=0)[..., None], 1)
        keys = self.key(words).take_along_dim(at, 1) + self.spelling(spelled) + self.form(sources.forms)
        return keys, self.feed(words).take_along_dim(at, 1) / 10

    def read(self, written: Tensor, feeds: Tensor, sources: Sources) -> Tensor:
        """The mean feed of the slots that spell each written option: [B, Q] → [B, Q, D]."""
        matches = (written[..., None] == sources.options[:, None]) & (written[..., None] >= 0)
        return (matches / matches.sum(-1, keepdim=True).clamp(min=1)).to(feeds.dtype) @ feeds

    def forward(self, hidden: Tensor, recent: Tensor, keys: Tensor, sources: Sources) -> Tensor:
        """Hidden states [B, Q, D] and the last two options [B, Q, 2] → logits [B, Q, N].

        Gates raise all slots, those that continue the last word, and those that continue the last two.
        """
        follows = (recent[:, :, None] == sources.before[:, None]).cumprod(-1)
        gates = self.gates(hidden).float()
        logits = (self.query(hidden) @ keys.mT).float() / WIDTH**0.5 + gates[..., :1] + 4
        logits = logits + (follows * (gates[:, :, None, 1:] + 1)).sum(-1)
        return torch.where(sources.options[:, None] >= 0, logits, IMPOSSIBLE)
