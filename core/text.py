"""One spelling for text that looks the same."""

import re
import unicodedata
from functools import lru_cache

_CLUSTER = re.compile(r"\r\n|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)
_JAPANESE_PUNCTUATION = str.maketrans("!?()~", "！？（）〜")
# PDFs spell some kanji as radicals. NFKC leaves these, or gives their Chinese forms.
_RADICALS = str.maketrans("⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾⿊", "民虎西角長青食骨鬼麦黄斉歯竜亀戸黒")
# NFKC would turn these into digits and full stops that read as something else.
_KEPT = re.compile("[…‥①-⑳❶-❿™℃㎡]")


def normalise(text: str) -> str:
    return "".join(map(_fold, _CLUSTER.findall(text)))


def normalise_with_offsets(text: str) -> tuple[str, list[int]]:
    """The normal text, and where each of its characters, and its end, is in the original."""
    folded, offsets = [], []
    for cluster in _CLUSTER.finditer(text):
        folded.append(_fold(cluster[0]))
        offsets += [cluster.start()] * len(folded[-1])
    return "".join(folded), [*offsets, len(text)]


@lru_cache(maxsize=16384)
def _fold(cluster: str) -> str:
    if cluster.splitlines() != [cluster]:
        return "\n"
    if cluster.isspace():
        return " "
    if unicodedata.category(cluster[0]) in ("Cc", "Cf", "Cs") or "\ufe00" <= cluster[0] <= "\ufe0f":
        return ""
    if _KEPT.match(cluster):
        return cluster
    return unicodedata.normalize("NFKC", cluster.translate(_RADICALS)).translate(_JAPANESE_PUNCTUATION)
