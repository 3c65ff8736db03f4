"""A small line chart."""

from collections.abc import Sequence
from typing import override

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.theme import colour

FEW_POINTS = 30


class Curve(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setFixedHeight(150)
        self.points: Sequence[tuple[int, float]] = ()
        self._steps = 1

    def show_points(self, points: Sequence[tuple[int, float]], steps: int) -> None:
        self.points, self._steps = points, max(1, steps)
        self.setAccessibleDescription(f"{points[-1][1]:.3g}" if points else "")
        self.update()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("line"))
            painter.setBrush(colour("surface"))
            frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(frame, 6, 6)
            inside = frame.adjusted(10, 6, -10, -10)
            painter.setPen(colour("muted"))
            painter.drawText(inside, Qt.AlignmentFlag.AlignLeft, self.accessibleName())
            painter.setPen(colour("text"))
            painter.drawText(inside, Qt.AlignmentFlag.AlignRight, self.accessibleDescription())
            self._draw_line(painter, inside.adjusted(0, 26, 0, 0))

    def _draw_line(self, painter: QPainter, area: QRectF) -> None:
        """From 0 up, so that noise does not look like progress."""
        top = max((value for _, value in self.points), default=0) or 1
        places = [
            QPointF(area.left() + area.width() * step / self._steps, area.bottom() - area.height() * value / top)
            for step, value in self.points
        ]
        painter.setPen(QPen(colour("accent"), 1.6))
        painter.setBrush(colour("accent"))
        painter.drawPolyline(places)
        for place in places if len(places) < FEW_POINTS else ():
            painter.drawEllipse(place, 2, 2)
