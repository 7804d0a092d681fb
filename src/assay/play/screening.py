"""What no model may write in a game, be it a turn or an item."""

import re
from collections.abc import Iterable, Iterator

from assay.brain.requests import Shown, Validator
from assay.brain.validators import right_language
from assay.messages import Language
from assay.play.utterances import is_unsafe

_ADDRESS = re.compile(r"(?i)\b(?:https?://|www\.)\S")
_in_one_language: Validator[str] = right_language(lambda text: [text])


def unfit_words(texts: Iterable[str], language: Language) -> Iterator[tuple[str, str]]:
    """The code and the detail of each fault of language or of safety."""
    for text in texts:
        for flaw in _in_one_language(text, Shown(language=language, passages={}, text="")):
            yield "consistency_language", flaw.message
        if is_unsafe(text) or _ADDRESS.search(text):
            yield "safety_content", ""
