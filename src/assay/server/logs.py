"""The log of a server or a worker, on standard error. It holds ids, and no secret or request body."""

import json
import logging
import sys
from datetime import UTC, datetime

from assay.config.server import ServerSettings

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **_extras(record),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class _TextLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        fields = [f"{name}={value}" for name, value in _extras(record).items() if value is not None]
        time = self.formatTime(record, "%H:%M:%S")
        return " ".join([time, record.levelname.lower(), record.getMessage(), *fields])


def start_logging(settings: ServerSettings) -> None:
    """A terminal gets warnings as text. Anything else gets every request, as a line of JSON."""
    at_terminal = sys.stderr.isatty()
    as_json = settings.log_format == "json" if settings.log_format else not at_terminal
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines() if as_json else _TextLines())
    # Libraries stay at warnings, since an HTTP client would log addresses that hold keys and users' words.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("assay").setLevel(
        (settings.log_level or ("warning" if at_terminal else "info")).upper()
    )
    logging.getLogger("dbos").handlers = [handler]  # it does not propagate
    logging.captureWarnings(True)


def _extras(record: logging.LogRecord) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if name not in _STANDARD}
