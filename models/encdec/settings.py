"""What an EncDec is and how it trains. The paper's variants are values of these."""

from dataclasses import dataclass, replace
from typing import Literal

type Reconstructing = Literal["gumbel", "softmax", "bow", "detached", "attention"]


@dataclass(frozen=True)
class Settings:
    body: Literal["gru", "transformer"] = "transformer"
    units: int = 768
    layers: int = 12
    heads: int = 12
    dropout: float = 0.1
    copying: bool = True
    coverage: bool = False
    reconstruction: Reconstructing = "gumbel"
    reconstruction_weight: float = 4.0
    preference: float = 0.0
    """The weight of the loss that makes better graded lines likelier than worse ones."""
    critic_learns: bool = True
    source_words: int = 110
    reads_opening: bool = False
    """Whether the source is the start of the posting, as in the paper, and not an appeal point."""
    beam: int = 2
    batch: int = 8
    epochs: int = 2
    learning_rate: float = 1e-3
    pretrained_rate: float = 1e-4
    decay: bool = True
    most_unknown: int | None = None
    """Copy with more words than this that the network cannot write is not imitated."""


PAPER = Settings(
    body="gru",
    units=200,
    layers=1,
    dropout=0.0,
    copying=False,
    source_words=100,
    reads_opening=True,
    beam=5,
    batch=5,
    epochs=15,
    decay=False,
)

PRESETS = {
    "paper": PAPER,
    "encdec": replace(PAPER, reconstruction_weight=0.0),
    "coverage": replace(PAPER, reconstruction_weight=0.0, coverage=True),
    "bow": replace(PAPER, reconstruction="bow"),
    "softmax": replace(PAPER, reconstruction="softmax"),
    "detached": replace(PAPER, reconstruction="detached"),
    "attention": replace(PAPER, reconstruction="attention"),
    "copying": replace(PAPER, copying=True, reads_opening=False),
}
