"""A PDF of chosen lines for one client. Scores, ratings and notes are the copywriter's own, and stay out."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QBuffer, QDate, QIODevice, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from app.theme import FAMILIES
from app.translation import tr
from core.errors import MixedClientsError
from core.files import new_file
from core.library.drafts import Draft

_DOTS_AN_INCH = 96
_MUTED = "font-size: 12px; color: #646a75"


def write_proposal(drafts: Sequence[Draft], path: Path) -> None:
    if len({draft.client for draft in drafts}) > 1:
        raise MixedClientsError
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(tr("Catchcopy proposal"))
    writer.setResolution(_DOTS_AN_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(20, 20, 20, 20), QPageLayout.Unit.Millimeter)
    document = QTextDocument()
    document.setDefaultFont(QFont(FAMILIES))
    document.documentLayout().setPaintDevice(writer)
    document.setPageSize(writer.pageLayout().paintRectPixels(_DOTS_AN_INCH).size().toSizeF())
    document.setHtml(f'<body style="color: #1e2128">{"".join(_blocks(drafts))}</body>')
    document.print_(writer)
    with new_file(path, overwrite=True) as partial:
        partial.write_bytes(buffer.data().data())


def _blocks(drafts: Sequence[Draft]) -> Iterator[str]:
    yield f'<p align="right" style="{_MUTED}">{QDate.currentDate().toString(tr("yyyy-MM-dd"))}</p>'
    if client := drafts[0].client:
        yield f'<p style="font-size: 16px">{escape(tr("For {client}", client=client))}</p>'
    yield f'<p style="font-size: 26px; font-weight: bold; color: #2f55a4">{tr("Catchcopy proposal")}</p>'
    for _, group in groupby(sorted(drafts, key=lambda draft: draft.posting_id), key=lambda draft: draft.posting_id):
        own = list(group)
        yield f'<p style="font-size: 15px; font-weight: bold; margin: 26px 0 0 0">{escape(own[0].role)}</p><hr>'
        for number, draft in enumerate(own, 1):
            caption = tr("Option {number} · {length} characters", number=number, length=len(draft.text))
            yield f'<p style="{_MUTED}; margin: 14px 0 0 0">{caption}</p>'
            yield f'<p style="font-size: 18px; font-weight: bold; margin: 2px 0">{escape(draft.text)}</p>'
            if draft.evidence:
                source = tr("From the posting: {evidence}", evidence=draft.evidence)
                yield f'<p style="{_MUTED}; margin: 0">{escape(source)}</p>'
