"""How well a line singles out its posting, from 0 to 100."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray

from models.document import Document
from models.encdec.batch import pad, pad_rows
from models.encdec.lexicon import PAD, UNKNOWN
from models.encdec.network import EncDec
from models.encdec.reconstruction import masked_mean
from models.headline.importance import Statistics, words_of
from models.rouge import rouge_l_table, tokens
from models.sentence import Sentence
from models.words import tag

MOST_POSTINGS, MOST_LINES = 800, 4000
RIVALS = 0.9
"""A line must suit its posting better than it suits this share of the others."""
NOVELTY_WEIGHT = 0.5
RARITY_WEIGHT, RARITY_SCALE = 1.5, 20
"""The reconstruction is a mean, in which the one word that only this posting has counts for little."""

type Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Distinctiveness:
    statistics: Statistics
    postings: Vectors
    """D_obj of other postings, at unit length."""
    known: list[str]
    ends: list[float]
    """The raw scores shown as 0 and 100: a typical title's for another posting, and the best titles' for theirs."""

    @classmethod
    def fit(cls, network: EncDec, statistics: Statistics, documents: Sequence[Document], lines: Sequence[str]) -> Self:
        documents = documents[:MOST_POSTINGS]
        postings = np.stack([posting_vector(network, document.sentences) for document in documents])
        titles = [document.title for document in documents]
        others = sorted(set(lines) - set(titles))
        unscaled = cls(statistics, postings, others[:: 1 + len(others) // MOST_LINES], [])
        words = [_spellings(document.sentences) for document in documents]
        raw = [
            unscaled._raw(network, titles, np.roll(postings, -shift, 0), words[shift:] + words[:shift])
            for shift in (0, len(postings) // 2)
        ]
        return replace(unscaled, ends=[float(np.median(raw[1])), float(np.percentile(raw[0], 98))])

    def __call__(self, network: EncDec, lines: Sequence[str], sentences: Sequence[Sentence]) -> list[int]:
        raw = self._raw(network, lines, posting_vector(network, sentences)[None], [_spellings(sentences)] * len(lines))
        return [round(score) for score in np.interp(raw, self.ends, (0, 100)).tolist()]

    def _raw(self, network: EncDec, lines: Sequence[str], own: Vectors, words: Sequence[set[str]]) -> Vectors:
        """cos(D_out, own D_obj) less that of rival postings, plus the rarity of the words that a line shares with its
        posting, plus its distance from the nearest known line.
        """
        recovered = reconstruct(network, lines)
        margin = (recovered * own).sum(1) - np.quantile(recovered @ self.postings.T, RIVALS, axis=1)
        nearest = self._likeness(lines).max(1, initial=0)
        shared = (
            {word.text for word in tag(line) if word.is_content} & posted
            for line, posted in zip(lines, words, strict=True)
        )
        rarity = np.tanh([math.fsum(map(self.statistics.idf, texts)) / RARITY_SCALE for texts in shared])
        return np.asarray(margin + RARITY_WEIGHT * rarity + NOVELTY_WEIGHT * (1 - nearest / 100), np.float32)

    def nearest(self, line: str) -> str:
        return self.known[int(self._likeness([line]).argmax())] if self.known else ""

    def _likeness(self, lines: Sequence[str]) -> Vectors:
        return rouge_l_table([tokens(line) for line in lines], self._known_tokens)

    @cached_property
    def _known_tokens(self) -> list[list[str]]:
        return [tokens(line) for line in self.known]


def _spellings(sentences: Sequence[Sentence]) -> set[str]:
    return {word.text for word in words_of(sentences)}


@torch.inference_mode()
def posting_vector(network: EncDec, sentences: Sequence[Sentence]) -> Vectors:
    """D_obj of a whole posting: [D]."""
    spellings = pad([network.lexicon.spell(word.text) for word in words_of(sentences)], PAD)
    mean = network.body.embed(spellings.to(network.device)).mean(0)
    return F.normalize(mean - network.reconstruction.centre, dim=0).cpu().numpy()


@torch.inference_mode()
def reconstruct(network: EncDec, lines: Sequence[str]) -> Vectors:
    """D_out of each line, at unit length: [lines, D]."""
    lexicon, reconstruction = network.lexicon, network.reconstruction
    texts = [[word.text for word in tag(line)] for line in lines]
    ids = pad([[lexicon.ids.get(text, UNKNOWN) for text in line] for line in texts], -1).to(network.device)
    spellings = pad_rows([[lexicon.spell(text) for text in line] for line in texts], PAD).to(network.device)
    # Each word of a line is an option of its own, except in a bag of words.
    places = ids.clamp(min=0) if reconstruction.kind == "bow" else torch.arange(ids.size(1), device=ids.device)
    width = len(lexicon.vocabulary) if reconstruction.kind == "bow" else ids.size(1)
    bags = masked_mean(F.one_hot(places, width).float(), ids >= 0)[:, None]
    return F.normalize(reconstruction.recover(bags, network.body.embed(spellings))[:, 0], dim=1).cpu().numpy()
