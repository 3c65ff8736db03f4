"""Reading a table, and asking which column is which where the file does not say."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtWidgets import QWidget

from app.desk import Desk
from app.forms import Form
from app.translation import tr
from app.widgets import Choice, label
from core.errors import ColumnError, UserError
from core.tables import OPTIONAL, Chosen

COLUMNS = {"body": "Posting", "copy": "Catchcopy", "group": "Company", "role": "Role"}


def read_asking[T](
    parent: QWidget, desk: Desk, read: Callable[[Chosen], Future[T]], then: Callable[[T], object], chosen: Chosen
) -> None:
    def answered(result: T | UserError) -> None:
        if isinstance(result, ColumnError) and result.headings:
            ask(str(result.details["column"]), result.headings)
        elif isinstance(result, UserError):
            raise result
        else:
            then(result)

    def ask(column: str, headings: list[str]) -> None:
        options = {heading: heading[:60] for heading in headings} | ({"": tr("None")} if column in OPTIONAL else {})
        choice, form = Choice(tr("Column"), options), Form(parent, tr("Column"))
        question = label(tr("Which column is “{column}”?", column=tr(COLUMNS[column])))
        form.lay_out(
            question,
            choice,
            save=lambda: read_asking(parent, desk, read, then, {**chosen, column: choice.value()}),
            verb=tr("Next"),
        )
        form.open()

    desk.failed.emit(None)
    desk.when_done(read(chosen), parent, answered)
