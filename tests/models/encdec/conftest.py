from dataclasses import replace

import pytest
import torch

from core.vocabulary import word_lexicon
from models.encdec.network import EncDec
from models.encdec.settings import PRESETS, Settings

KINDS = PRESETS | {"transformer": Settings(layers=2, heads=2, dropout=0.0)}


@pytest.fixture
def build(lessons):
    def untrained(kind, lexicon=None, **changes):
        settings = replace(KINDS[kind], units=16, **changes)
        torch.manual_seed(0)
        return EncDec(settings, lexicon or word_lexicon(lessons[:40], settings)).eval()

    return untrained
