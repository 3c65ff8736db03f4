"""Media, and the rules of wording that apply in them."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from core.paths import RESOURCES

DEFAULT_MEDIUM = "wantedly"


@dataclass(frozen=True)
class Rule:
    """A list of resources/rules.toml, which explains the fields."""

    kind: str
    reason: str
    source: str
    patterns: tuple[tuple[re.Pattern[str], str], ...]
    always: bool = False
    anywhere: bool = False
    raw: bool = False
    unless_posted: bool = False


@dataclass(frozen=True)
class Medium:
    name: str
    title: str
    longest: int
    wide: int = 1
    """What a full-width character counts."""
    rules: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    """The words that a user's own preset bans."""

    def all_rules(self) -> list[Rule]:
        return [rule for rule in rules() if rule.always or rule.kind in self.rules]


@cache
def media() -> dict[str, Medium]:
    return {
        name: Medium(name, one["title"], one["longest"], one.get("wide", 1), tuple(one.get("rules", ())))
        for name, one in tomllib.loads((RESOURCES / "media.toml").read_text(encoding="utf-8")).items()
    }


@cache
def rules() -> list[Rule]:
    found = []
    for kind, one in tomllib.loads((RESOURCES / "rules.toml").read_text(encoding="utf-8")).items():
        patterns = tuple((re.compile(pattern, re.IGNORECASE), other) for pattern, other in one.pop("patterns").items())
        found.append(Rule(kind, patterns=patterns, **one))
    return found
