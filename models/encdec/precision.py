"""Faster arithmetic where the hardware has it."""

import torch
from torch import Tensor, nn

from models.encdec.network import EncDec

LEVELS = 127
"""Seven bits: with eight, AVX2's sums of two products overflow."""
LOUD_COLUMNS = 24
"""XLM-R has a few inputs twenty times the size of the rest. Quantised with them, its states are 40% off."""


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
    return bool(torch.cpu.get_capabilities().get("avx2"))


class Int8Linear(nn.Module):
    """A stored layer run as it is stored, on inputs quantised row by row. It cannot be trained."""

    def __init__(self, weight: Tensor, scale: Tensor, bias: Tensor) -> None:
        super().__init__()
        self._columns, self._scale = weight.T.contiguous(), scale.squeeze(1)
        self._packed = torch.ops.onednn.qlinear_prepack(weight, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._constants = torch.stack((weight.sum(1) * self._scale, bias))

    def forward(self, x: Tensor) -> Tensor:
        x = x.float()
        loud = x.abs().amax(0).topk(min(LOUD_COLUMNS, x.size(1))).indices
        quiet = x.index_fill(1, loud, 0)
        low, high = quiet.amin(1, keepdim=True), quiet.amax(1, keepdim=True)
        step = (high - low).clamp(min=1e-8) / LEVELS
        levels = torch.addcdiv(0.5 - low / step, quiet, step, out=quiet).to(torch.uint8)
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 0, self._packed, self._scale, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        rest = torch.cat((x[:, loud], low, torch.ones_like(low)), 1)
        return product.mul_(step).addmm_(rest, torch.cat((self._columns[loud] * self._scale, self._constants)))
