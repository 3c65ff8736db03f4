"""Pretrained starts that share XLM-R's pieces, cut down to Japanese and common Latin pieces."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from models.encdec.lexicon import SPECIAL_PIECES, Entry, Lexicon
from models.encdec.network import EncDec
from models.encdec.settings import Settings

BASE = "FacebookAI/xlm-roberta-base"
SMALL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""A quarter of the arithmetic, for experiments: `Stage(start=SMALL)`."""
LATIN_PIECES = 9000
_LAYER = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "output_norm": "output.LayerNorm",
}
_HEAD = {"predict.0": "lm_head.dense", "predict.2": "lm_head.layer_norm"}


def start(name: str, settings: Settings, vocabulary: Sequence[Entry]) -> EncDec:
    folder = Path(snapshot_download(name, allow_patterns=["model.safetensors", "tokenizer.json", "config.json"]))
    config = json.loads((folder / "config.json").read_bytes())
    settings = replace(
        settings, units=config["hidden_size"], layers=config["num_hidden_layers"], heads=config["num_attention_heads"]
    )
    pieces = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    kept = _kept([piece for piece, _ in pieces])
    network = EncDec(settings, Lexicon([pieces[index] for index in kept], vocabulary, subwords=True))

    theirs = {key.removeprefix("roberta."): value for key, value in load_file(folder / "model.safetensors").items()}
    ours = network.body.state_dict()
    ours["pieces.weight"] = theirs["embeddings.word_embeddings.weight"][kept]
    # RoBERTa counts positions from 2, and adds one constant token type.
    first = 0 if config["model_type"] == "bert" else 2
    places = theirs["embeddings.position_embeddings.weight"][first : first + len(ours["places.weight"])]
    ours["places.weight"] = places + theirs["embeddings.token_type_embeddings.weight"][0]
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
        if "lm_head.dense.weight" in theirs:
            ours |= {f"{our}.{kind}": theirs[f"{their}.{kind}"] for our, their in _HEAD.items()}
        for depth in range(settings.layers):
            layer = f"encoder.layer.{depth}"
            ours |= {f"layers.{depth}.{our}.{kind}": theirs[f"{layer}.{their}.{kind}"] for our, their in _LAYER.items()}
            projections = [theirs[f"{layer}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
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
