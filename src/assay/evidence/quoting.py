"""Layer 2, for direct quotations: word for word, by that speaker, and not cut before their "but"."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.passages import Passage
from assay.language.cues import find_cue, has_cue
from assay.language.names import find_names
from assay.language.quotations import find_quotations, locate_quotation
from assay.language.scripts import detect_language, is_hangul
from assay.language.sentences import Span
from assay.language.speakers import find_speaker
from assay.language.words import coverage, find_words, word_keys

_TURN_WITHIN = 14  # characters after the quoted words
_TURN_IN_THE_SENTENCE = 45
_SAME_WORDING = 0.55
_SAME_SPEAKER = 0.5
_SAME_OCCASION = 0.5


@dataclass
class Quotations:
    """What the search for a statement's quotations found."""

    discrepancies: list[Discrepancy] = field(default_factory=list)
    shown_by: list[Passage] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    found: list[Span] = field(default_factory=list)  # in the statement


def compare_quotations(inquiry: Inquiry) -> Quotations:
    """Look for each thing that the claim says somebody said."""
    result = Quotations()
    if not has_cue("speech", inquiry.claim):
        return result
    for span in find_quotations(inquiry.statement):
        quoted = span.of(inquiry.statement).strip(" ,.")
        if _is_title(quoted):
            continue
        if all(source.language != detect_language(quoted) for source in inquiry.sources):
            result.discrepancies += _clipped_in_translation(inquiry)
        elif place := _find(inquiry, quoted):
            passage, end = place
            result.found.append(span)
            result.shown_by.append(passage)
            result.discrepancies += _misattributed(inquiry, passage) + _clipped(inquiry, passage, end, quoted)
        elif altered := _altered(inquiry, span, quoted):
            result.discrepancies.append(altered)
        else:
            result.absent.append(f"“{quoted}”")
    return result


def _is_title(quoted: str) -> bool:
    words = find_words(quoted)
    return all(quoted[word.span.start].isupper() or word.stem[0].isdigit() for word in words)


def _find(inquiry: Inquiry, quoted: str) -> tuple[Passage, int] | None:
    """The passage in which the quotation ends, and where in its text."""
    for passage in inquiry.ranked:
        if span := locate_quotation(quoted, passage.text):
            return passage, span.end
    for source in inquiry.sources:
        # Speech is often broken by "she said" and resumed.
        spoken = [
            span
            for passage in inquiry.ranked[:2]
            if passage.within is source
            for span in _speech_near(passage)
        ]
        if locate_quotation(quoted, " ".join(spoken)):
            return inquiry.anchor, len(inquiry.anchor.text)
        if span := locate_quotation(quoted, source.text):
            passage = next(passage for passage in source.passages if passage.span.end >= span.end)
            return passage, len(" ".join(source.text[passage.span.start : span.end].split()))
    return None


def _speech_near(passage: Passage) -> list[str]:
    nearby = sorted([passage, *passage.neighbours(1, 1)], key=lambda other: other.position)
    return [span.of(other.text) for other in nearby for span in find_quotations(other.text)]


def _misattributed(inquiry: Inquiry, passage: Passage) -> list[Discrepancy]:
    """The very words, put in the mouth of someone else whom the source names."""
    claimed, actual = find_speaker(inquiry.claim), find_speaker(passage.text)
    if not claimed or not actual:
        return []
    said_by, spoken_by = claimed.of(inquiry.claim), actual.of(passage.text)
    # "Councillor Ada Lee" is also "Lee", and a body speaks through its officers.
    name, other = word_keys(said_by.split()[-1]), word_keys(spoken_by.split()[-1])
    is_the_same = name & (passage.keys | word_keys(passage.within.heading)) or other & word_keys(
        inquiry.claim
    )
    if is_the_same or not (name <= inquiry.source_keys or " " in said_by or is_hangul(said_by)):
        return []
    return [Discrepancy(reason="name_mismatch", passages=(passage,), claimed=said_by, actual=spoken_by)]


def _clipped(inquiry: Inquiry, passage: Passage, end: int, quoted: str) -> list[Discrepancy]:
    spoken = next((span for span in find_quotations(passage.text) if span.start < end <= span.end), None)
    rest = passage.text[end : spoken.end if spoken else None]
    shown = [passage]
    if not find_words(rest):
        later = [span.of(passage.text) for span in find_quotations(passage.text) if span.start > end]
        for following in [] if later else passage.neighbours(0, 1):
            quotations = [span.of(following.text) for span in find_quotations(following.text)]
            later = quotations if spoken else [following.text]
            shown.append(following)
        rest = later[0] if later else ""
    # A Korean "but" is an ending, which may replace the quotation's last syllable.
    turn = find_cue("turn", rest)
    # Words that were cut off mid-sentence may take longer to reach their "but".
    reach = _TURN_IN_THE_SENTENCE if spoken and len(shown) == 1 and rest[:1] in (" ", ",") else _TURN_WITHIN
    if not turn or turn.start() > reach or coverage(find_words(rest), word_keys(inquiry.claim)) >= 0.4:
        return []
    if rest in passage.text[end : end + len(rest)] and rest[0].isalpha():
        rest = passage.text[passage.text.rfind(" ", 0, end) + 1 : end] + rest
    return [
        Discrepancy(reason="quote_clipped", passages=tuple(shown), claimed=quoted, actual=rest.strip(" ,."))
    ]


def _clipped_in_translation(inquiry: Inquiry) -> list[Discrepancy]:
    passage = inquiry.anchor
    for span in find_quotations(passage.text):
        turn = find_cue("turn", span.of(passage.text))
        if turn and not has_cue("turn", inquiry.claim):
            kept, rest = span.of(passage.text)[: turn.start()], span.of(passage.text)[turn.start() :]
            near_kept, near_rest = inquiry.meaning.similarities(inquiry.statement, [kept, rest])
            if near_kept > max(near_rest, 0.4):
                return [Discrepancy(reason="quote_clipped", passages=(passage,), actual=rest.strip(" ,."))]
    return []


def _altered(inquiry: Inquiry, span: Span, quoted: str) -> Discrepancy | None:
    """The source's quotation that this one stands for: nearly the same words, or the same speaker's."""
    statement = inquiry.statement
    speakers = [name for name in find_names(inquiry.claim) if name.span.of(inquiry.claim) not in quoted]
    frame = find_words(statement[: span.start] + " " + statement[span.end :])
    options = []
    for passage in inquiry.ranked[:5]:
        around = passage.keys.union(*(other.keys for other in passage.neighbours(1, 0)))
        is_speaker = (
            any(name.keys & around for name in speakers) or coverage(frame, passage.keys) >= _SAME_SPEAKER
        )
        for other in find_quotations(passage.text):
            said = other.of(passage.text).strip(" ,.")
            wording = SequenceMatcher(None, quoted.lower(), said.lower()).ratio()
            meaning = inquiry.meaning.similarities(quoted, [said])[0]
            is_on_topic = meaning >= 0.3 or inquiry.relatedness(passage) >= _SAME_OCCASION
            if not _is_title(said) and (wording >= _SAME_WORDING or (is_speaker and is_on_topic)):
                options.append((wording + meaning, -passage.position, said, passage))
    if not options:
        return None
    *_, said, passage = max(options, key=lambda option: option[:2])
    return Discrepancy(reason="quote_altered", passages=(passage,), claimed=quoted, actual=said)
