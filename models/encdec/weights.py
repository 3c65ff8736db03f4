"""An EncDec on disk: JSON, and safetensors shards whose large matrices are int8."""

import json
from dataclasses import asdict, astuple
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from models.encdec.lexicon import Entry, Lexicon
from models.encdec.network import EncDec
from models.encdec.precision import Int8Linear, has_fast_int8, quantise
from models.encdec.settings import Settings

SHARD_BYTES = 60_000_000
LARGE = 250_000
_SCALE = "/scale"


def save(network: EncDec, folder: Path) -> None:
    shards: list[dict[str, Tensor]] = [{}]
    for name, value in network.state_dict().items():
        tensors = {name: value.cpu()}
        if value.dim() == 2 and value.numel() >= LARGE:
            tensors[name], tensors[name + _SCALE] = quantise(tensors[name])
        if sum(tensor.nbytes for tensor in (*shards[-1].values(), *tensors.values())) > SHARD_BYTES:
            shards.append({})
        shards[-1] |= tensors
    for number, shard in enumerate(shards):
        save_file(shard, folder / f"encdec-{number}.safetensors")
    lexicon = network.lexicon
    description = {
        "settings": asdict(network.settings),
        "shards": len(shards),
        "subwords": lexicon.subwords,
        "vocabulary": [astuple(entry) for entry in lexicon.vocabulary],
        "pieces": [(piece, round(score, 4)) for piece, score in lexicon.pieces],
    }
    (folder / "encdec.json").write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")


def load(folder: Path, *, trainable: bool = False) -> EncDec:
    description = json.loads((folder / "encdec.json").read_bytes())
    vocabulary = [Entry(*entry) for entry in description["vocabulary"]]
    lexicon = Lexicon(description["pieces"], vocabulary, subwords=description["subwords"])
    tensors: dict[str, Tensor] = {}
    for number in range(description["shards"]):
        tensors |= load_file(folder / f"encdec-{number}.safetensors")
    with torch.device("meta"):
        network = EncDec(Settings(**description["settings"]), lexicon)
    for name in [name for name in tensors if name + _SCALE in tensors]:
        weight, scale = tensors.pop(name), tensors.pop(name + _SCALE)
        if name.startswith("body.layers") and has_fast_int8() and not trainable:
            layer = name.removesuffix(".weight")
            network.set_submodule(layer, Int8Linear(weight, scale, tensors.pop(f"{layer}.bias")))
        else:
            tensors[name] = weight * scale
    network.load_state_dict(tensors, assign=True)
    return network.eval()
