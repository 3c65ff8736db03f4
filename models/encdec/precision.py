"""Faster arithmetic where the hardware has it."""

import torch
from torch import Tensor, nn

from models.encdec.network import EncDec
from models.encdec.transformer import Transformer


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


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, scale = quantise(linear.weight.detach())
        self.scale, self.bias = scale.T, linear.bias.detach()

    def forward(self, x: Tensor) -> Tensor:
        rows, scale = quantise(x.float())
        return torch.addcmul(self.bias, torch._int_mm(rows, self.weight.T).float().mul_(self.scale), scale).bfloat16()


def freeze(network: EncDec) -> None:
    if isinstance(network.body, Transformer):
        for layer in network.body.layers:
            for name in NAMES:
                setattr(layer, name, Int8Linear(getattr(layer, name)))
NAMES=("project","merge","expand","shrink")
