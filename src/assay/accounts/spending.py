"""What each user spends on language models in a day."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlalchemy import Connection, select, update

from assay.accounts.limits import limits_for
from assay.accounts.users import find_user
from assay.config.lab import LabSettings
from assay.config.server import LimitSettings
from assay.config.settings import load
from assay.store.database import Database, insert_if_absent
from assay.store.tables.accounts import model_spending, users
from assay.store.tables.owners import SOCIETY_OWNER


@dataclass(frozen=True)
class DailyAllowance:
    """Counted in the database, so that it holds across runs and machines."""

    database: Database
    owner: str

    def hold(self, tokens: int) -> Callable[[int], None] | None:
        """Set a call's worst case aside, and return how to report its real cost. None refuses the call."""
        day = _today()
        with self.database.write() as connection:
            user = find_user(connection, users.c.id == self.owner)
            most: int | None
            if self.owner == SOCIETY_OWNER:
                most = load(LabSettings).society_daily_tokens
            elif user is None:  # the person at this machine, with no account
                return lambda spent: None
            else:
                limits = limits_for(user.own_limits, load(LimitSettings), is_admin=user.role == "admin")
                most = limits.daily_model_tokens
            if most is not None and self._spent(connection, day) + tokens > most:
                return None
            self._add(connection, day, tokens)

        def settle(spent: int) -> None:
            with self.database.write() as connection:
                self._add(connection, day, spent - tokens)

        return settle

    def spent_today(self) -> int:
        """In tokens, since midnight UTC."""
        with self.database.read() as connection:
            return self._spent(connection, _today())

    def _spent(self, connection: Connection, day: date) -> int:
        row = model_spending.c.user_id == self.owner, model_spending.c.day == day
        return connection.scalar(select(model_spending.c.tokens).where(*row)) or 0

    def _add(self, connection: Connection, day: date, tokens: int) -> None:
        empty = {"user_id": self.owner, "day": day, "tokens": 0}
        connection.execute(insert_if_absent(connection, model_spending), empty)
        row = model_spending.c.user_id == self.owner, model_spending.c.day == day
        connection.execute(update(model_spending).where(*row).values(tokens=model_spending.c.tokens + tokens))


def _today() -> date:
    return datetime.now(UTC).date()
