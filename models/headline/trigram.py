"""A word trigram with interpolated Kneser-Ney smoothing, written as ARPA and queried through kenlm."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import kenlm

from models.inflection import word_class
from models.words import Word

ORDER = 3
FIXED_DISCOUNT = 0.75
KNOWN_WORDS = 1200
BEGIN, END, UNKNOWN = "<s>", "</s>", "<unk>"

type Gram = tuple[str, ...]


def estimate(sentences: Iterable[Sequence[str]]) -> str:
    """The ARPA text of P(w | h) = (c(hw) - D) / c(h) + γ(h) P(w | h'), where h' is h less its first word."""
    counts = _adjusted_counts(sentences)
    counts[0].setdefault((UNKNOWN,), 0)
    probabilities: dict[Gram, float] = {(): 1 / len(counts[0])}
    backoffs: dict[Gram, float] = {}
    for order in counts:
        discount = _discount(order)
        totals: defaultdict[Gram, int] = defaultdict(int)
        kinds: defaultdict[Gram, int] = defaultdict(int)
        for gram, count in order.items():
            totals[gram[:-1]] += count
            kinds[gram[:-1]] += count > 0
        backoffs |= {history: discount * kinds[history] / total for history, total in totals.items()}
        for gram, count in order.items():
            lower = backoffs[gram[:-1]] * probabilities[gram[1:]]
            probabilities[gram] = max(count - discount, 0) / totals[gram[:-1]] + lower

    probabilities[BEGIN,] = 1e-99
    counts[0][BEGIN,] = 0
    lines = ["\\data\\", *(f"ngram {size}={len(order)}" for size, order in enumerate(counts, 1))]
    for size, order in enumerate(counts, 1):
        lines += ["", f"\\{size}-grams:"]
        for gram in sorted(order):
            backoff = f"\t{math.log10(backoffs[gram]):.4f}" if gram in backoffs else ""
            lines.append(f"{math.log10(probabilities[gram]):.4f}\t{' '.join(gram)}{backoff}")
    return "\n".join([*lines, "", "\\end\\", ""])


def _adjusted_counts(sentences: Iterable[Sequence[str]]) -> list[Counter[Gram]]:
    """Below the top order, a gram counts the different words seen before it."""
    counts: list[Counter[Gram]] = [Counter() for _ in range(ORDER)]
    for sentence in sentences:
        tokens = (BEGIN, *sentence, END)
        for end in range(2, len(tokens) + 1):
            gram = tokens[max(0, end - ORDER) : end]
            counts[len(gram) - 1][gram] += 1
    for size in range(ORDER - 1, 0, -1):
        counts[size - 1].update(gram[1:] for gram in counts[size])
    return counts


def _discount(order: Counter[Gram]) -> float:
    """D = n1 / (n1 + 2 n2), or a fixed one where there is too little text to estimate it."""
    frequencies = Counter(order.values())
    once, twice = frequencies[1], frequencies[2]
    return once / (once + 2 * twice) if min(once, twice) >= 50 else FIXED_DISCOUNT


def _class_token(word: Word) -> str:
    return "<" + "_".join(word_class(word).split()) + ">"


def estimate_with_classes(sentences: Sequence[Sequence[Word]]) -> str:
    """Names, figures and rare words count as their class, so that an unseen name costs nothing."""
    counts = Counter(word.text for words in sentences for word in words if not word.is_fact)
    known = {text for text, count in counts.most_common(KNOWN_WORDS) if count > 1 and text.split() == [text]}
    return estimate([word.text if word.text in known else _class_token(word) for word in words] for words in sentences)


class Trigram:
    def __init__(self, arpa: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        self._model = kenlm.Model(str(arpa), config)
        self.start = kenlm.State()
        self._model.BeginSentenceWrite(self.start)

    def token(self, word: Word) -> str:
        return word.text if word.text in self._model else _class_token(word)

    def follow(self, state: kenlm.State, tokens: Iterable[str]) -> tuple[float, kenlm.State]:
        """The natural log of the tokens' probability after `state`, and the state after them."""
        total = 0.0
        for token in tokens:
            before, state = state, kenlm.State()
            total += self._model.BaseScore(before, token, state)
        return total * math.log(10), state
