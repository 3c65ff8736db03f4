"""Requests that start from a draft: more like it, a shorter one, or endings for it."""

from collections.abc import Callable
from dataclasses import replace

from core.library.drafts import Draft
from core.request import SHORTEST_LIMIT, Request
from models.copy import style_of

FEW = 5
SHORTER = 0.8

type Wish = Callable[[Request, Draft, str], Request]


def like(request: Request, draft: Draft, posting: str) -> Request:
    return replace(_about(request, draft, posting), style=style_of(draft.text))


def shorter(request: Request, draft: Draft, posting: str) -> Request:
    longest = max(SHORTEST_LIMIT * request.medium.wide, int(SHORTER * request.checker("").length(draft.text)))
    return replace(_about(request, draft, posting), max_chars=min(longest, request.max_chars or longest))


def endings(request: Request, draft: Draft, posting: str) -> Request:
    return replace(_about(request, draft, posting), opening=draft.text)


def _about(request: Request, draft: Draft, posting: str) -> Request:
    """About the draft's evidence, or, if it has none in the posting, about the passages that have its words."""
    if span := draft.evidence_in(posting):
        return replace(request, count=FEW, focus=span)
    return replace(request, count=FEW, topic=draft.text)
