"""Recovering the source from the generated copy: equations 1 to 4 of Misawa et al."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from models.encdec.settings import Reconstructing


def masked_mean(vectors: Tensor, valid: Tensor) -> Tensor:
    """Equations 2 and 4, Σ Emb(w) / T: [..., T, D] and [..., T] → [..., D]."""
    return (vectors * valid[..., None]).sum(-2) / valid.sum(-1, keepdim=True).clamp(min=1)


class Reconstruction(nn.Module):
    centre: Tensor

    def __init__(self, kind: Reconstructing, units: int, vocabulary: int) -> None:
        super().__init__()
        self.kind = kind
        self.layer = nn.Linear(vocabulary if kind == "bow" else units, units)
        self.attention = nn.Linear(units, 1, bias=False) if kind == "attention" else None
        # Means of frozen embeddings all point one way; without their centre the cosine is always near 1.
        self.register_buffer("centre", torch.zeros(units))

    def choose(self, log_probabilities: Tensor) -> Tensor:
        """Equation 1, ŷ = gumbel(d): one-hot forwards, soft backwards. [..., E] → [..., E]."""
        if self.kind == "softmax":
            return log_probabilities.exp()
        return F.gumbel_softmax(log_probabilities, hard=True)

    def recover(self, bags: Tensor, options: Tensor) -> Tensor:
        """Equations 2 and 3, D_out = f(Y): mean one-hots [B, R, E] and embeddings [B, E, D] → [B, R, D]."""
        if self.attention:
            # The paper's future work: a softmax over the copy's words takes the place of their mean.
            weights = bags * self.attention(options).float().mT.exp()
            bags = weights / weights.sum(-1, keepdim=True).clamp(min=1e-6)
        copy = bags[..., : self.layer.in_features] if self.kind == "bow" else bags @ options - self.centre
        recovered: Tensor = self.layer(copy.detach() if self.kind == "detached" else copy)
        return recovered

    def forward(self, log_probabilities: Tensor, valid: Tensor, options: Tensor, source: Tensor) -> Tensor:
        """L2 = 1 - cos(D_obj, D_out) for the source's mean embedding [B, D]: [B, R, T, E] → [B, R]."""
        recovered = self.recover(masked_mean(self.choose(log_probabilities), valid), options)
        target = (source.detach() if self.kind == "detached" else source) - self.centre
        return 1 - F.cosine_similarity(recovered.float(), target[:, None], dim=-1)
