"""The lab's calendar. Every `now` in this package is in the lab's time zone, which these rely on."""

from datetime import UTC, datetime, timedelta

from assay.config.lab import LabSettings
from assay.config.settings import load
from assay.messages import Language, say


def lab_now() -> datetime:
    """The real time, in the lab's zone."""
    return datetime.now(load(LabSettings).lab_time_zone)


def start_of_day(now: datetime) -> datetime:
    """The last midnight."""
    return now.replace(hour=0, minute=0, second=0, microsecond=0, fold=0)


def start_of_week(now: datetime) -> datetime:
    """The last Monday at 00:00."""
    return start_of_day(now) - timedelta(days=now.weekday())


def start_of_month(now: datetime) -> datetime:
    """The first of this month at 00:00."""
    return start_of_day(now).replace(day=1)


def month_of(now: datetime) -> str:
    """As `2026-03`."""
    return f"{now:%Y-%m}"


def month_in_words(month: str, language: Language) -> str:
    """`2026-03` as March 2026."""
    year, number = map(int, month.split("-"))
    name = say("episodes.month_names", language).split()[number - 1]
    return say("episodes.month", language, year=year, name=name)


def before(now: datetime, span: timedelta) -> datetime:
    """So much elapsed time ago, which a change to summer time does not alter."""
    return now.astimezone(UTC) - span
