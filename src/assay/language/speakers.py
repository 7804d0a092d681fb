"""Who a sentence says spoke its quotation."""

import re

from assay.language.cues import find_cues
from assay.language.names import find_names
from assay.language.quotations import find_quotations
from assay.language.sentences import Span

_FAMILY_NAMES = (
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나지엄채원천방공현함변염여추도소"
    "석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예봉경"
)
# A name of three syllables, a title, and the particle of a subject.
_KOREAN = re.compile(
    rf"(?<![가-힣])([{_FAMILY_NAMES}][가-힣]{{2}})(?<![은는을를의에]) (?:\S+ )?\S+[은는이가] ?$"
)
_BESIDE_THE_VERB = 3  # words


def find_speaker(sentence: str) -> Span | None:
    """The speaker's name, if the sentence has a quotation and gives one."""
    quotations = find_quotations(sentence)
    if not quotations:
        return None
    if match := _KOREAN.search(sentence, 0, max(0, quotations[0].start - 1)):
        return Span(*match.span(1))

    def is_outside(span: Span) -> bool:
        return not any(map(span.overlaps, quotations))

    names = [name.span for name in find_names(sentence) if not name.kind and is_outside(name.span)]
    for verb in filter(is_outside, (Span(*cue.span()) for cue in find_cues("speech", sentence))):
        before = [name for name in names if sentence[name.end : verb.start] == " "]
        after = [
            name
            for name in names
            if name.start > verb.end
            and verb.of(sentence) in ("said", "says")
            and len(sentence[verb.end : name.start].split()) <= _BESIDE_THE_VERB
            and not re.search(r"\b(?:of|in|on|at|to|that|the)\b|[:,\"“]", sentence[verb.end : name.start])
        ]
        if beside := before or after:
            return beside[0]
    return None
