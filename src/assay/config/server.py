"""Settings for the server, its workers and its users' limits."""

from typing import Literal

from pydantic import Field

from assay.config.search import BaseAddress
from assay.config.settings import EnvironmentSettings


class WorkSettings(EnvironmentSettings):
    """How much work may wait, and when a silent worker is given up."""

    queue_limit: int = Field(default=100, ge=1)  # waiting or running, in each queue
    queue_limit_per_user: int = Field(default=25, ge=1)  # so that one account cannot shut the others out
    takeover_seconds: float = Field(default=30, ge=2, le=86_400)


class ServerSettings(EnvironmentSettings):
    """How the server is reached, and what it writes to its log."""

    public_url: BaseAddress | None = None  # as browsers see it, when a proxy stands in front
    log_format: Literal["text", "json"] | None = None  # None is text on a terminal, and JSON elsewhere
    log_level: Literal["debug", "info", "warning", "error"] | None = None


class LimitSettings(EnvironmentSettings):
    """What each user may ask, unless an admin has set a limit for them."""

    requests_per_minute: int = Field(default=1_200, ge=1)
    upload_megabytes: float = Field(default=25, gt=0, le=1_024)
    daily_model_tokens: int = Field(default=1_000_000, ge=0)
