"""The interface that the GRU and the pretrained transformer share."""

from abc import ABC, abstractmethod
from typing import Protocol, Self

import torch.nn.functional as F
from torch import Tensor, nn

from models.encdec.lexicon import PAD


class State(Protocol):
    """What a decoder remembers of its source and of the words so far."""

    def reorder(self, parents: Tensor) -> Self:
        """The state in which row r continues row `parents[b, r]`."""

    def select(self, sources: Tensor) -> Self:
        """The state of some of the sources."""


class Body[S: State](nn.Module, ABC):
    pieces: nn.Embedding

    def embed(self, spellings: Tensor) -> Tensor:
        """Emb(word), the mean of its pieces: [..., P] → [..., D]."""
        vectors = F.embedding_bag(spellings.flatten(0, -2), self.pieces.weight, padding_idx=PAD)
        return vectors.view(*spellings.shape[:-1], -1)

    @abstractmethod
    def encode(self, pieces: Tensor) -> tuple[Tensor, S]:
        """[B, L] → the pieces' states [B, L, D] and the decoder's start, with one row."""

    @abstractmethod
    def decode(self, inputs: Tensor, valid: Tensor, state: S) -> tuple[Tensor, S]:
        """Inputs [B, R, T, D] and their mask [B, R, T] → hidden states [B, R, T, D] and the next state."""

    @abstractmethod
    def logits(self, hidden: Tensor, vocabulary: Tensor) -> Tensor:
        """Hidden states [..., D] and the vocabulary's embeddings [V, D] → [..., V]."""

    def penalty(self, state: S) -> Tensor | float:
        """A loss of the body's own, summed over all that `state` has decoded."""
        return 0.0
