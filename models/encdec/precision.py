"""Faster arithmetic where the hardware has it."""

import torch
from torch import Tensor, nn

from models.encdec.network import EncDec


def best_device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    # cuDNN's attention builds a plan for each new shape, and nearly every batch here has one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return torch.device("cuda")


def reduced_precision(network: EncDec) -> torch.autocast:
    """bfloat16 for the transformer, where it is native. Emulated, it is slower than float32."""
    kind = network.device.type
    if kind == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = kind == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(kind, torch.bfloat16, enabled=native and network.settings.body == "transformer")


def quantise(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """[rows, columns] ≈ int8 [rows, columns] * scale [rows, 1]."""
    scale = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (matrix / scale).round_().to(torch.int8), scale


def has_fast_int8() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


class Int8Linear(nn.Module):
    """A stored layer run as it is stored, on inputs quantised row by row. It cannot be trained."""

    def __init__(self, weight: Tensor, scale: Tensor, bias: Tensor) -> None:
        super().__init__()
        self._weight, self._scale, self._bias = weight.T, scale.T, bias

    def forward(self, x: Tensor) -> Tensor:
        rows, scale = quantise(x.float())
        return torch._int_mm(rows, self._weight).float().mul_(scale).mul_(self._scale).add_(self._bias)
