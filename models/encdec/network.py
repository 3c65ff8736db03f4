"""The EncDec: a body, a pointer, a reconstruction layer and a critic."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from models.copy import Style
from models.encdec.batch import Sources, pad
from models.encdec.body import Body, State
from models.encdec.critic import Critic
from models.encdec.gru import Gru
from models.encdec.lexicon import PAD, Lexicon
from models.encdec.pointer import Pointer
from models.encdec.reconstruction import Reconstruction, masked_mean
from models.encdec.settings import Settings
from models.encdec.source import Source, read
from models.encdec.transformer import Transformer

NOTHING = -1
"""The option before the first word."""
LENGTH_STEP, LENGTHS = 6, 9


@dataclass(frozen=True)
class Prompt:
    """What to write: a style, and about how many characters (0 for any)."""

    style: Style
    length: int = 0

    @property
    def codes(self) -> tuple[int, int]:
        return list(Style).index(self.style), min(-(-self.length // LENGTH_STEP), LENGTHS - 1)


@dataclass(frozen=True)
class Memory:
    """All that stays the same while a batch of sources is decoded."""

    sources: Sources
    options: Tensor
    """[B, E, D], Emb of every option."""
    mean: Tensor
    """[B, D], the mean Emb of the source's words (equation 4)."""
    gist: Tensor
    """[B, D], the mean state of the source's words."""
    slots: tuple[Tensor, Tensor] | None
    start: State

    def select(self, sources: Tensor) -> Memory:
        slots = self.slots and (self.slots[0][sources], self.slots[1][sources])
        vectors = self.options[sources], self.mean[sources], self.gist[sources]
        return Memory(self.sources.select(sources), *vectors, slots, self.start.select(sources))


class EncDec(nn.Module):
    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        super().__init__()
        self.settings = settings
        self.lexicon = lexicon
        units, pieces, words = settings.units, len(lexicon.pieces), len(lexicon.vocabulary)
        recurrent = settings.body == "gru"
        self.body: Body[Any] = Gru(settings, pieces, words) if recurrent else Transformer(settings, pieces)
        self.pointer = Pointer(units) if settings.copying else None
        self.critic = None if recurrent else Critic(units)
        self.reconstruction = Reconstruction(settings.reconstruction, units, words)
        self.styles = nn.Embedding(len(Style), units)
        self.lengths = nn.Embedding(LENGTHS, units)
        for prompt in (self.styles, self.lengths):
            nn.init.normal_(prompt.weight, std=0.1)
        self._spellings = pad([lexicon.spell(entry.text) for entry in lexicon.vocabulary], PAD)

    @property
    def device(self) -> torch.device:
        return self.styles.weight.device

    def read(self, role: str, passage: str, opening: str = "") -> Source:
        return read(role, passage, self.lexicon, self.settings, opening)

    def options(self, sources: Sources) -> Tensor:
        """Emb of every option: [B, E, D]."""
        vocabulary = self.body.embed(self._spellings.to(self.device))
        return torch.cat((vocabulary.expand(len(sources.pieces), -1, -1), self.body.embed(sources.extras)), 1)

    def source_mean(self, sources: Sources) -> Tensor:
        """Equation 4, D_obj: [B, D]."""
        return masked_mean(sources.pooling @ self.body.pieces(sources.pieces), sources.pooling.any(-1))

    def encode(self, sources: Sources) -> Memory:
        sources = sources.to(self.device)
        states, start = self.body.encode(sources.pieces)
        options = self.options(sources)
        words = sources.pooling @ states
        slots = self.pointer.slots(words, options, sources) if self.pointer else None
        gist = masked_mean(words, sources.pooling.any(-1))
        return Memory(sources, options, self.source_mean(sources), gist, slots, start)

    def decode(
        self, memory: Memory, prompts: Tensor, recent: Tensor, valid: Tensor, state: State
    ) -> tuple[Tensor, State]:
        """Log probabilities of the next option [B, R, T, E].

        `prompts` [B, R, 2] are codes, and `recent` [B, R, T, 2] the last two options at each step, newest first.
        """
        shape, recent = valid.shape, recent.flatten(1, 2)
        last = recent[..., 0]
        inputs = memory.options.take_along_dim(last.clamp(min=0)[..., None], 1) * (last != NOTHING)[..., None]
        if self.pointer and memory.slots:
            inputs = inputs + self.pointer.read(last, memory.slots[1], memory.sources)
        prompt = self.styles(prompts[..., 0]) + self.lengths(prompts[..., 1])
        # The prompt opens the line, and a little of it stays with every word.
        inputs = inputs.unflatten(1, shape[1:]) + prompt[:, :, None] * torch.where(last == NOTHING, 1.0, 0.2).view(
            *shape, 1
        )
        hidden, state = self.body.decode(inputs, valid, state)
        hidden = hidden.flatten(1, 2)

        words = len(self.lexicon.vocabulary)
        logits = self.body.logits(hidden, memory.options[0, :words]).float()
        if self.pointer and memory.slots:
            logits = torch.cat((logits, self.pointer(hidden, recent, memory.slots[0], memory.sources)), -1)
        shares = logits.softmax(-1)
        total = nn.functional.pad(shares[..., :words], (0, memory.options.size(1) - words))
        if self.pointer:
            spelled = memory.sources.options.clamp(min=0)[:, None].expand(-1, total.size(1), -1)
            total = total.scatter_add(-1, spelled, shares[..., words:])
        return (total + 1e-20).log().unflatten(1, shape[1:]), state

    def follow(self, memory: Memory, prompts: Tensor, paths: Tensor) -> tuple[Tensor, State]:
        """Teacher forcing: log probabilities [B, R, T, E] along paths [B, R, T] padded with NOTHING."""
        shifted = nn.functional.pad(paths, (2, 0), value=NOTHING)
        recent = torch.stack((shifted[..., 1:-1], shifted[..., :-2]), -1)
        rows = torch.zeros_like(paths[..., 0])
        return self.decode(memory, prompts, recent, paths != NOTHING, memory.start.reorder(rows))
