"""The built-in Socrates: finds what an answer is about, and the one finding that bears on it."""

from dataclasses import replace
from itertools import pairwise

from assay.checking.cues import count_cues
from assay.checking.explorer import tone
from assay.checking.socrates.facts import Fact
from assay.checking.socrates.listening import (
    BEARS_ON,
    NEAREST,
    PLAINLY_ABOUT,
    bearing_on,
    picked,
    subject_words,
)
from assay.checking.socrates.looking_up import aspect_of, nearest_passages, on_aspect
from assay.checking.socrates.moods import Answered, has, read_mood
from assay.checking.socrates.records import LAST_STEP, Mood
from assay.checking.socrates.situation import LISTED_CLAIMS, Reading, Situation
from assay.encoders.models import Embedder
from assay.language.quantities import find_quantities
from assay.language.words import word_keys
from assay.messages import say

_READ_CHARACTERS = 50_000
_DATA_STEP = 2
_VIEWS_STEP = 3
_FEELINGS = ("experience", "angry", "surprised", "agrees", "doubts")

_Said = tuple[str, Fact | None]  # an acknowledgement, and the fact that follows it


def read_answer(now: Situation, embedder: Embedder) -> Reading:
    """Each way of answering is tried in turn, the most specific first."""
    if not now.message:
        return Reading(mood="engaged")
    chosen = _picked(now)
    near = [chosen] if chosen else _spoken_of(now, embedder)
    mood = _mood(now, embedder, has_chosen=chosen is not None, on_topic=bool(near))
    if mood != "engaged":
        return Reading(mood=mood)
    acknowledgement, fact = (
        _to_doubt_of_method(now, near)
        or _to_question(now, near, embedder)
        or _to_last_answer(now)
        or _to_choice_of_view(now, near, embedder, is_named=chosen is not None)
        or _to_weighing(now)
        or _to_detail(now, near, embedder)
        or _to_mention(now, near, embedder)
        or _to_leaning(now)
    )
    return Reading(mood=mood, acknowledgement=acknowledgement, fact=fact)


def _picked(now: Situation) -> Fact | None:
    views = [fact for fact in now.facts if fact.view]
    if has("names_view", now.message) or (now.step == _VIEWS_STEP and not has("names_claim", now.message)):
        return picked(now.message, views, views)
    claims = [fact for fact in now.facts if fact.claim]
    listed = [fact for fact in claims if fact.claim in now.briefing.chosen[:LISTED_CLAIMS]]
    return picked(now.message, listed, claims) if now.step == 1 or has("names_claim", now.message) else None


def _spoken_of(now: Situation, embedder: Embedder) -> list[Fact]:
    """Asked for a view, the reader means one. A claim with no verdict must be plainly meant."""
    if now.step == _VIEWS_STEP and now.memory.latest.mood != "overloaded":
        return bearing_on(now.message, [fact for fact in now.facts if not fact.claim], embedder, NEAREST)
    plainly = bearing_on(now.message, now.facts, embedder, PLAINLY_ABOUT)
    names_a_doubt = now.step == 1 and has("doubts", now.message) and not has("dismisses", now.message)
    near = bearing_on(now.message, now.facts, embedder, NEAREST if names_a_doubt else BEARS_ON)
    return [fact for fact in near if fact.gravity or fact.claim in now.briefing.chosen or fact in plainly]


def _mood(now: Situation, embedder: Embedder, *, has_chosen: bool, on_topic: bool) -> Mood:
    turns = now.memory.turns
    answers = [
        Answered(turn.message, (turn.at - before.at).total_seconds())
        for before, turn in pairwise(turns)
        if turn.message
    ]
    mood = read_mood([*answers, Answered(now.message, now.seconds)], embedder, on_topic=on_topic)
    # "None", "the second" and "yes" are short because the question allows it.
    is_enough = (
        has_chosen or now.step == LAST_STEP or (now.step != _DATA_STEP and has("none_of_them", now.message))
    )
    is_enough |= on_topic and (now.step != _VIEWS_STEP or now.memory.latest.mood == "overloaded")
    is_enough |= mood == "bored" and now.step != _DATA_STEP and _names_something(now)
    return "engaged" if mood != "engaged" and is_enough and not has(mood, now.message) else mood


def _names_something(now: Situation) -> bool:
    """Whether the answer has a word of the text, or names a concern. "The hospital bit" is a full answer."""
    in_text = word_keys(now.briefing.result.document.text[:_READ_CHARACTERS])
    words = [] if has("curt", now.message) else subject_words(now.message)
    return bool(words and _concern(now)) or any(word.share_in(in_text) == 1 for word in words)


def _to_doubt_of_method(now: Situation, near: list[Fact]) -> _Said | None:
    """How many were asked, who paid, how it was measured."""
    aspect = aspect_of(now.message)
    if aspect is None or (now.step in (_VIEWS_STEP, LAST_STEP) and not has("question", now.message)):
        return None
    named = next((fact for fact in near if fact.finding), None)
    lead = now.say(f"heard_{aspect}")
    if named and named.key not in now.memory.told and not has("question", now.message):
        return lead, named
    if not now.briefing.sources:
        return f"{lead} {now.say('nothing_read')}", None
    about = named or now.focus
    if fact := on_aspect(aspect, about, now.briefing):
        return (
            None
            if fact.key in now.memory.told
            else (lead, replace(fact, claim=about.claim if about else None))
        )
    if aspect == "sample" and not named and (fact := on_aspect(aspect, None, now.briefing)):
        return f"{lead} {now.say('another_source')}", fact
    return f"{lead} {now.say('source_is_silent')}", None


def _to_question(now: Situation, near: list[Fact], embedder: Embedder) -> _Said | None:
    if not has("question", now.message) or has("rhetorical", now.message):
        return None
    if fresh := [fact for fact in near[:1] if fact.gravity and fact.key not in now.memory.told]:
        return now.say("heard_question"), fresh[0]
    if has("asks_verdict", now.message) and not near:
        return now.say("heard_asks_verdict"), now.briefing.main_finding
    if now.step == 1 and near:
        return None
    passages = _unheard(now, nearest_passages(now.message, now.briefing, embedder))
    if fact := next(iter(passages or near), None):
        return now.say("heard_question"), fact
    return now.say("cannot_answer"), None


def _to_last_answer(now: Situation) -> _Said | None:
    """The card says the rest."""
    if now.step != LAST_STEP or now.memory.latest.is_complete:
        return None
    if has("unsure", now.message):
        return now.say("last_overloaded"), None
    is_mixed = has("changed", now.message) or has("doubts", now.message)
    return now.say("heard_last_mixed" if is_mixed and has("unchanged", now.message) else "heard_last"), None


def _to_choice_of_view(
    now: Situation, near: list[Fact], embedder: Embedder, *, is_named: bool
) -> _Said | None:
    if now.step != _VIEWS_STEP or now.memory.latest.mood == "overloaded":
        return None
    if has("none_of_them", now.message):
        return now.say("heard_no_view"), next(
            (fact for fact in now.untold if fact.view and fact.gravity > 1), None
        )
    for fact in near:
        if fact.view and fact.key in now.memory.told and not fact.view.contradicted_by:
            return now.say("heard_same_view", id=fact.view.id), None
        if fact.view:
            return now.say("heard_view" if is_named else "heard_near_view", frame=fact.view.frame), fact
    if near:
        return None
    passage = next(iter(_unheard(now, nearest_passages(now.message, now.briefing, embedder))), None)
    parts = _concern(now), now.say("heard_own_case"), now.say("related_passage") if passage else ""
    return " ".join(filter(None, parts)), passage


def _to_weighing(now: Situation) -> _Said | None:
    """The reader answers what was asked about a flaw: what else explains it, or whether it matters."""
    focus = now.focus
    if now.step != _DATA_STEP or focus is None or focus.holds or has("the_rest", now.message):
        return None
    reasons = focus.finding.verification.reasons if focus.finding else ()
    if "cause_from_correlation" in reasons and has("explains", now.message):
        fact = on_aspect("method", focus, now.briefing)
        return now.say("heard_explanation"), fact and replace(fact, claim=focus.claim)
    if _feeling(now) == "experience":
        return None
    if has("matters", now.message):
        sound = next((fact for fact in now.untold if fact.holds), None)
        return f"{now.say('heard_matters')} {now.say('in_fairness') if sound else ''}".strip(), sound
    if has("survives", now.message):
        flaw = next((fact for fact in now.untold if fact.is_flaw), None)
        return f"{now.say('heard_survives')} {now.say('put_to_the_test') if flaw else ''}".strip(), flaw
    return None


def _to_detail(now: Situation, near: list[Fact], embedder: Embedder) -> _Said | None:
    """A remark on the data that no verdict covers, but that a source makes too."""
    if now.step != _DATA_STEP or _feeling(now) == "experience" or (near and not near[0].view):
        return None
    passages = _unheard(now, nearest_passages(now.message, now.briefing, embedder, PLAINLY_ABOUT))
    return (now.say("heard_detail"), passages[0]) if passages else None


def _unheard(now: Situation, passages: list[Fact]) -> list[Fact]:
    told = {receipt.quote for turn in now.memory.turns for receipt in turn.receipts}
    return [passage for passage in passages if passage.about not in told]


def _to_mention(now: Situation, near: list[Fact], embedder: Embedder) -> _Said | None:
    """The answer speaks of a claim, a view or a turn of phrase."""
    if not near or has("the_rest", now.message):
        return None
    fact = near[0]
    if fact.key in now.memory.told:
        view = next((other for other in near if other.view and other.key not in now.memory.told), None)
        if view and _feeling(now) == "experience":
            return now.say("heard_experience"), view
        return _acknowledged(now, "heard_close_reading"), None
    if fact.claim and not fact.finding and fact.claim not in now.briefing.chosen:
        for passage in nearest_passages(fact.claim.text, now.briefing, embedder)[:1]:
            nearest = now.say("nearest_passage", **now.briefing.quoting(passage.receipts[0]))
            telling = f"{fact.telling}\n{nearest}"
            fact = replace(fact, telling=telling, receipts=(*passage.receipts, *fact.receipts))
    if now.memory.latest.mood == "overloaded":
        return now.say("heard_sore_point"), fact
    if fact.claim and (now.step == 1 or _feeling(now) == "doubts") and _feeling(now) in (None, "doubts"):
        return now.fresh("heard_good_doubt" if fact.is_flaw else "heard_fair_doubt") or now.say(
            "heard_another"
        ), fact
    if fact.view:
        return f"{_acknowledged(now, 'heard_point')} {now.say('related_view')}", fact
    return _acknowledged(now, "heard_point"), fact


def _to_leaning(now: Situation) -> _Said:
    """The answer is about the text as a whole. What bears on it is the finding that would test it."""
    findings = [fact for fact in now.untold if fact.finding]
    flaws = [fact for fact in findings if not fact.holds]
    sound = [fact for fact in findings if fact.holds]
    feeling = _feeling(now)
    if (focus := now.focus) and focus in findings:
        return f"{_acknowledged(now, 'heard_point')} {now.say('verdict_is_in')}", focus
    if has("dismisses", now.message) and sound:
        return now.say("heard_dismissal"), sound[0]
    if has("figures", now.message) and now.step == 1 and feeling != "agrees":
        numeric = (fact for fact in findings if fact.claim and find_quantities(fact.claim.text))
        return now.say("heard_figures"), next(numeric, None)
    believes = feeling == "agrees" or (now.step == 1 and has("none_of_them", now.message))
    if believes and flaws:
        return f"{now.fresh('heard_agrees', 'heard_point')} {now.fresh('put_to_the_test')}".strip(), flaws[0]
    if has("the_rest", now.message) and findings:
        return now.say("heard_the_rest"), findings[0]
    if now.step == 1 and feeling == "doubts" and findings:
        return now.say("heard_general_doubt"), findings[0]
    if now.memory.latest.mood == "overloaded" and now.untold:
        return f"{now.say('heard_angry')} {now.say('one_thing')}", now.untold[0]
    return _acknowledged(now, "heard_close_reading" if has("compares", now.message) else "heard_point"), None


def _feeling(now: Situation) -> str | None:
    found = [name for name in _FEELINGS if has(name, now.message)]
    # "I don't believe it" has the word "believe".
    return next((name for name in found if name != "agrees" or not has("disbelieves", now.message)), None)


def _acknowledged(now: Situation, otherwise: str) -> str:
    feeling = _feeling(now)
    by_feeling = now.fresh(f"heard_{feeling}") if feeling else ""
    by_concern = _concern(now) if otherwise == "heard_point" else ""
    return by_feeling or by_concern or now.fresh(otherwise, "heard_point") or now.say("heard_another")


def _concern(now: Situation) -> str:
    """The lens through which the reader looks, if their words show one that the title does not."""
    for frame in tone.FRAMES:
        if count_cues(frame, now.message, tone.__package__) > count_cues(
            frame, now.briefing.title, tone.__package__
        ):
            return now.say("heard_concern", frame=say(f"explorer.frame_{frame}", now.briefing.language))
    return ""
