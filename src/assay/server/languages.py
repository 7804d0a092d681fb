"""The language that a request asks to be answered in."""

from starlette.requests import HTTPConnection

from assay.messages import LANGUAGES, Language


def language_of(request: HTTPConnection) -> Language:
    """The first of ours that `Accept-Language` lists. Browsers list them in order of preference."""
    for wanted in request.headers.get("accept-language", "").lower().split(","):
        for language in LANGUAGES:
            if wanted.strip().partition(";")[0].partition("-")[0] == language:
                return language
    return "en"
