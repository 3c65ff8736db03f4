"""What the engine can say about a posting and a line without writing anything."""

from core.model import Model
from core.posting import Posting
from core.request import Measure
from core.text import normalise

type Shade = tuple[int, int, float]


def measure(model: Model, posting: Posting, line: str) -> Measure:
    line = normalise(line)
    [score] = model.distinctiveness(model.network, [line], posting.sentences)
    return Measure(score, model.distinctiveness.nearest(line))


def shades(model: Model, posting: Posting) -> list[Shade]:
    """Each content word's span in the user's text, and its importance over the posting's highest."""
    importance = model.importance(posting.sentences)
    values = iter((importance / importance.max(initial=1e-9)).tolist())
    found = []
    for sentence in posting.sentences:
        position = sentence.start
        for word, value in zip(sentence.words, values, strict=False):
            if value and (start := posting.text.find(word.text, position, sentence.end)) >= 0:
                position = start + len(word.text)
                found.append((posting.starts[start], posting.ends[position - 1], value))
    return found
