from itertools import product

import pytest
import torch

from models.copy import Style
from models.encdec.batch import collate, pad
from models.encdec.beam import search
from models.encdec.lexicon import END, SPECIAL_PIECES, SPECIAL_WORDS, Entry, Lexicon
from models.encdec.network import NOTHING, Prompt

LEXICON = Lexicon(
    [(piece, 0.0) for piece in (*SPECIAL_PIECES, "犬", "と", "猫")],
    [Entry(text, text, "") for text in (*SPECIAL_WORDS, "と")],
    subwords=False,
)
PROMPTS = [Prompt(Style.SLOGAN), Prompt(Style.QUESTION, 20)]
STEPS = 4


class Allowing:
    start = ()

    def __init__(self, options, forced=()):
        self.options, self.forced, self.bonuses = options, forced, {}

    def step(self, state, option):
        return (*state, option) if option in self.options else None

    def idea(self, state):
        return state


def encode(network, passages):
    return network.encode(collate([network.read("", passage) for passage in passages], LEXICON))


@pytest.mark.parametrize("kind", ["paper", "coverage", "copying", "transformer"])
@torch.no_grad()
def test_a_wide_beam_equals_exhaustive_search(build, kind):
    network, passages = build(kind, LEXICON), ["犬と猫と犬", "猫"]
    options = [range(len(LEXICON.vocabulary) + len(network.read("", one).extras)) for one in passages]
    found = search(network, encode(network, passages), [PROMPTS] * 2, list(map(Allowing, options)), 350, STEPS)
    for passage, own, beams in zip(passages, options, found, strict=True):
        every = [(*words, END) for length in range(STEPS) for words in product(own[1:], repeat=length)]
        paths = pad(every, NOTHING)[None]
        for prompt, lines in zip(PROMPTS, beams, strict=True):
            codes = torch.tensor(prompt.codes).expand(1, len(every), 2)
            steps, _ = network.follow(encode(network, [passage]), codes, paths)
            scores = (steps.gather(-1, paths.clamp(min=0)[..., None])[..., 0] * (paths != NOTHING)).sum(-1)[0]
            exact = dict(zip(every, scores.tolist(), strict=True))
            assert {line.path: line.score for line in lines} == pytest.approx(exact, abs=1e-3)
            assert [line.score for line in lines] == pytest.approx(sorted(exact.values(), reverse=True), abs=1e-3)


@torch.no_grad()
def test_the_rules_decide_what_is_written(build):
    network = build("transformer", LEXICON)
    [[lines]] = search(network, encode(network, ["犬と猫"]), [PROMPTS[:1]], [Allowing({END, 2, 4}, [4, 2])], 20, 5)
    assert len(lines) == 7
    assert all(line.path[:2] == (4, 2) and set(line.path) <= {END, 2, 4} for line in lines)


@torch.no_grad()
def test_a_beam_holds_each_idea_once(build):
    network, rules = build("transformer", LEXICON), Allowing({END, 2, 3, 4})
    rules.idea = lambda state: state[0]
    [[lines]] = search(network, encode(network, ["犬と猫"]), [PROMPTS[:1]], [rules], 20, 30)
    assert 1 < len(lines) == len({line.path[0] for line in lines})
