"""Finding a GPU to train on."""

import torch


def best_device() -> torch.device:
    if torch.cuda.is_available() and _works("cuda"):
        # cuDNN's attention builds a plan for each new shape, and nearly every batch here has one.
        torch.backends.cuda.enable_cudnn_sdp(False)
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() and _works("mps") else "cpu")


def describe(device: torch.device) -> tuple[str, str]:
    """The device's name, and for the CPU why no GPU is used: "failed", "absent" or "build"."""
    if device.type != "cpu":
        return torch.cuda.get_device_name(device) if device.type == "cuda" else "Apple GPU (MPS)", ""
    if torch.cuda.is_available() or torch.backends.mps.is_available():
        return "CPU", "failed"
    return "CPU", "absent" if torch.version.cuda or torch.backends.mps.is_built() else "build"


def is_out_of_memory(error: RuntimeError) -> bool:
    """MPS has no error class of its own for it."""
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)


def _works(kind: str) -> bool:
    """A card can be found and still be too old for this build, or full."""
    try:
        return torch.ones(2, device=kind).sum().item() == 2
    except RuntimeError:
        return False
