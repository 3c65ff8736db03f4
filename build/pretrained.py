"""The default network's start: XLM-R base, cut down to Japanese and common Latin pieces."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from models.encdec.lexicon import SPECIAL_PIECES, Entry, Lexicon
from models.encdec.network import EncDec
from models.encdec.settings import Settings

NAME = "FacebookAI/xlm-roberta-base"
LATIN_PIECES = 9000
_LAYER = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "output_norm": "output.LayerNorm",
}
_SINGLE = {"norm": "roberta.embeddings.LayerNorm", "predict.0": "lm_head.dense", "predict.2": "lm_head.layer_norm"}


def start(settings: Settings, vocabulary: Sequence[Entry]) -> EncDec:
    folder = Path(snapshot_download(NAME, allow_patterns=["model.safetensors", "tokenizer.json"]))
    pieces = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    kept = _kept([piece for piece, _ in pieces])
    network = EncDec(settings, Lexicon([pieces[index] for index in kept], vocabulary, subwords=True))

    theirs = load_file(folder / "model.safetensors")
    ours = network.body.state_dict()
    ours["pieces.weight"] = theirs["roberta.embeddings.word_embeddings.weight"][kept]
    # RoBERTa counts positions from 2, and adds one constant token type.
    places = theirs["roberta.embeddings.position_embeddings.weight"][2 : 2 + len(ours["places.weight"])]
    ours["places.weight"] = places + theirs["roberta.embeddings.token_type_embeddings.weight"]
    for kind in ("weight", "bias"):
        ours |= {f"{our}.{kind}": theirs[f"{their}.{kind}"] for our, their in _SINGLE.items()}
        for depth in range(settings.layers):
            layer = f"roberta.encoder.layer.{depth}"
            ours |= {f"layers.{depth}.{our}.{kind}": theirs[f"{layer}.{their}.{kind}"] for our, their in _LAYER.items()}
            projections = [theirs[f"{layer}.attention.self.{name}.{kind}"] for name in ("query", "key", "value")]
            ours[f"layers.{depth}.project.{kind}"] = torch.cat(projections)
        # The masked-word head is far too sure of itself to share a softmax with an untrained pointer.
        ours[f"predict.2.{kind}"] = ours[f"predict.2.{kind}"] / 4
    network.body.load_state_dict(ours)
    return network


def _kept(pieces: Sequence[str]) -> list[int]:
    """Pieces come commonest first."""
    kept, latin = list(range(len(SPECIAL_PIECES))), 0
    for index, piece in list(enumerate(pieces))[len(kept) :]:
        bare = piece.removeprefix("▁")
        if bare.isascii():
            latin += 1
            wanted = latin <= LATIN_PIECES or len(bare) == 1
        else:
            japanese = piece.encode("cp932", "ignore").decode("cp932") == piece or piece == "〜"
            wanted = japanese and (len(piece) == 1 or min(piece) >= "\u3000")
        if wanted:
            kept.append(index)
    return kept
