"""The built-in Explorer's choice: views that differ from each other, from both sides where there are two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from assay.checking.cues import cue
from assay.checking.explorer.candidates import Candidate, Excerpt, sidedness, statements
from assay.checking.explorer.subject import Subject
from assay.checking.explorer.tone import Frame, frame_of, spectrum_of, valence
from assay.checking.results import Spectrum, Stance
from assay.encoders.loading import Encoders
from assay.language.quantities import find_quantities
from assay.language.sentences import Span
from assay.language.words import coverage, find_words, word_keys

MOST_VIEWS = 5
MOST_KEY_POINTS = 2
_JUDGED = 9  # entailment calls for one text
_ALIKE = 0.55  # the cosine past which two sentences begin to repeat each other
_SAME = 0.9
_REPETITION = 0.7
_SAME_SOURCE = 0.2
_BALANCE = 0.06
_TONE = 0.4
_CLEAR_STANCE = 0.25
_SIGNS: dict[Stance, int] = {"supports": 1, "opposes": -1, "other": 0}


@dataclass(frozen=True, kw_only=True)
class View:
    """A view, as sentences of one source."""

    main: Candidate
    key_points: tuple[Excerpt, ...]
    stance: Stance
    frame: Frame
    spectrum: Spectrum


def choose_views(subject: Subject, candidates: Sequence[Candidate], encoders: Encoders) -> list[View]:
    """Up to five. A source gives a second view only if that takes the other side."""
    shortlist = most_varied(_best_of_each_source(candidates), _JUDGED)
    stances = dict(zip(shortlist, _stances(subject, shortlist, encoders), strict=True))
    chosen = most_varied(shortlist, MOST_VIEWS, stances)
    taken = {main.text for main in chosen}
    views = []
    for main in chosen:
        points = _key_points(main, candidates, taken)
        taken.update(point.text for point in points)
        rest = " ".join(point.text for point in points)
        views.append(
            View(
                main=main,
                key_points=points,
                stance=stances[main],
                frame=frame_of(main.text, rest, subject.thesis),
                spectrum=spectrum_of(f"{main.text} {rest}"),
            )
        )
    return views


def most_varied(
    candidates: Sequence[Candidate], limit: int, stances: Mapping[Candidate, Stance] | None = None
) -> list[Candidate]:
    """Each next pick is the best of those that repeat the earlier picks least. Tone stands in for stance."""
    signs = {it: _SIGNS[stances[it]] if stances else _sign(valence(it.text)) for it in candidates}
    chosen: list[Candidate] = []

    def worth(candidate: Candidate) -> float:
        likeness = max((float(candidate.vector @ other.vector) for other in chosen), default=0)
        return (
            candidate.merit
            - _REPETITION * max(0, likeness - _ALIKE)
            - _SAME_SOURCE * sum(_share_source(candidate, other) for other in chosen)
            - _BALANCE * signs[candidate] * sum(signs[other] for other in chosen)
        )

    def repeats(candidate: Candidate, other: Candidate) -> bool:
        is_twin = float(candidate.vector @ other.vector) >= _SAME or (
            stances and _share_source(candidate, other)
        )
        return candidate is other or bool(is_twin and signs[candidate] * signs[other] >= 0)

    left = list(candidates)
    while left and len(chosen) < limit:
        chosen.append(max(left, key=worth))
        left = [candidate for candidate in left if not repeats(candidate, chosen[-1])]
    return chosen


def _best_of_each_source(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A source's best sentence, and its best in the opposite tone: an overview holds both sides."""
    kept: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        own = kept.setdefault(candidate.source.snapshot, [])
        tones = [valence(it.text) for it in (*own, candidate)]
        if not own or (len(own) == 1 and tones[0] * tones[1] < 0):
            own.append(candidate)
    return [candidate for own in kept.values() for candidate in own]


def _stances(subject: Subject, candidates: Sequence[Candidate], encoders: Encoders) -> list[Stance]:
    """Each sentence is set against whichever of the text's statements it is nearest to."""
    if not candidates:
        return []
    positions = [subject.thesis, *subject.claims]
    vectors = encoders.embedder.embed(positions)
    pairs = [(it.text, positions[int((vectors @ it.vector).argmax())]) for it in candidates]
    judged = encoders.entailment.judge(pairs)
    return [
        _stance(
            float(entails - contradicts),
            _shared_tone(candidate, subject, float(vectors[0] @ candidate.vector)),
        )
        for candidate, (entails, _, contradicts) in zip(candidates, judged, strict=True)
    ]


def _shared_tone(candidate: Candidate, subject: Subject, cosine: float) -> int:
    """1 if it likes what the text likes, and -1 if not. Its tone about something else says nothing."""
    if cosine < _ALIKE and not coverage(find_words(subject.thesis), word_keys(candidate.text)):
        return 0
    figures = (found.span.of(candidate.text) for found in find_quantities(candidate.text))
    if sidedness(candidate.text) <= 1 and any(figure not in subject.thesis for figure in figures):
        return 0  # one sad word in a report of figures
    tone = valence(candidate.text) or valence(_paragraph(candidate).of(candidate.source.text))
    return _sign(tone) * (1 if subject.in_favour else -1)


def _stance(agreement: float, shared_tone: int) -> Stance:
    if agreement * shared_tone < -_CLEAR_STANCE:
        return "other"  # its logic and its tone point different ways
    score = agreement + _TONE * shared_tone
    return "other" if abs(score) < _CLEAR_STANCE else "supports" if score > 0 else "opposes"


def _key_points(main: Candidate, spare: Sequence[Candidate], taken: set[str]) -> tuple[Excerpt, ...]:
    """How its paragraph goes on, and then the source's other arguments, unless their tone is the opposite."""
    source, tone = main.source, valence(main.text)
    following = statements(source, main.span.end, _paragraph(main).end)
    elsewhere = (
        it
        for it in spare
        if _share_source(it, main)
        and sidedness(it.text)
        and not cue("leans_back", __package__).match(it.text)
    )
    points = {it.text: it for it in (*islice(following, MOST_KEY_POINTS), *elsewhere) if it.text not in taken}
    return tuple(it for it in points.values() if valence(it.text) * tone >= 0)[:MOST_KEY_POINTS]


def _paragraph(excerpt: Excerpt) -> Span:
    text, (start, end) = excerpt.source.text, excerpt.span
    line_end = text.find("\n", end)
    return Span(text.rfind("\n", 0, start) + 1, line_end if line_end >= 0 else len(text))


def _share_source(one: Candidate, other: Candidate) -> bool:
    return one.source.snapshot == other.source.snapshot


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
