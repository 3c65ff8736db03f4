"""What the user said of lines whose writers were hidden."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import Float, delete, func, insert, select

from core.library.database import Database
from core.library.schema import verdicts


@dataclass(frozen=True)
class Verdict:
    system: str
    rival: str
    measure: str
    passed: bool


class Verdicts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, found: Iterable[Verdict]) -> None:
        self._database.run(*(insert(verdicts).values(asdict(one)) for one in found))

    def tally(self, system: str, rival: str) -> dict[str, tuple[float, int]]:
        """For each measure, the share of the system's lines that passed beside this rival's, and their number."""
        query = select(verdicts.c.measure, func.avg(verdicts.c.passed, type_=Float), func.count())
        own = query.where(verdicts.c.system == system, verdicts.c.rival == rival).group_by(verdicts.c.measure)
        return {row[0]: (row[1], row[2]) for row in self._database.rows(own)}

    def forget(self, *systems: str) -> None:
        self._database.run(delete(verdicts).where(verdicts.c.system.in_(systems), verdicts.c.rival.in_(systems)))
