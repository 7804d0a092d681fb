"""Settings for the lab's society."""

from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field
from pydantic_settings import NoDecode
from tzlocal import get_localzone

from assay.config.settings import EnvironmentSettings
from assay.messages import Language


def _addresses(value: object) -> object:
    return value.split() if isinstance(value, str) else value


class LabSettings(EnvironmentSettings):
    """The lab's calendar, where its topics come from, and what it may do unasked in a day."""

    lab_time_zone: ZoneInfo = Field(default_factory=get_localzone)
    lab_language: Language | None = None  # of the lab's own questions; None is the server's
    lab_feeds: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_addresses)] = ()  # RSS or Atom
    society_daily_projects: int = Field(default=3, ge=0)
    society_daily_tokens: int = Field(default=200_000, ge=0)
