"""Faster arithmetic where the hardware has it."""

import torch

from models.encdec.network import EncDec


def reduced_precision(network: EncDec) -> torch.autocast:
    """bfloat16 for the transformer, where it is native. Emulated, it is slower than float32."""
    kind = network.device.type
    if kind == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = kind == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(kind, torch.bfloat16, enabled=native and network.settings.body == "transformer")
