"""What a medium and a user demand of a line, in a form that both searches can obey."""

import re
import unicodedata
from dataclasses import dataclass

BRACKETS = dict(zip("「『（“【", "」』）”】", strict=True))


@dataclass(frozen=True)
class Limits:
    longest: int = 45
    wide: int = 1
    """What a full-width character counts."""
    banned: re.Pattern[str] | None = None
    required: tuple[str, ...] = ()
    preferred: tuple[str, ...] = ()
    opening: str = ""
    topic: tuple[str, ...] = ()
    """Words that the passage should have."""
    sign: re.Pattern[str] | None = None
    """The wording that shows the style asked for."""

    @property
    def characters(self) -> int:
        """How many Japanese characters fit."""
        return self.longest // self.wide

    def length(self, text: str) -> int:
        if self.wide == 1:
            return len(text)
        return sum(self.wide if unicodedata.east_asian_width(character) in "WFA" else 1 for character in text)

    def allow_start(self, text: str) -> bool:
        return self.length(text) <= self.longest and not (self.banned and self.banned.search(text))

    def allow(self, text: str) -> bool:
        complete = all(word in text for word in self.required) and (not self.sign or bool(self.sign.search(text)))
        return complete and self.allow_start(text) and unclosed(text) == ""


def unclosed(text: str, pending: str = "") -> str | None:
    """The closing brackets still owed after `text`, or None if one closes what was not open."""
    for character in text:
        if character in BRACKETS:
            pending += BRACKETS[character]
        elif character in BRACKETS.values():
            if not pending.endswith(character):
                return None
            pending = pending[:-1]
    return pending
