"""How the user steers the copy for one posting, as they typed it."""

from dataclasses import dataclass

from core.media import DEFAULT_MEDIUM


@dataclass(frozen=True)
class Steering:
    medium: str = DEFAULT_MEDIUM
    longest: int = 0
    """0 for the medium's own limit."""
    role: str = ""
    style: str = ""
    required: str = ""
    banned: str = ""
