"""The gates that a proposed turn must pass. The first, its schema, is passed by being parsed."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, cast

from assay.brain.requests import Flaw
from assay.messages import Language, say
from assay.play.economy import (
    MAX_CREDIT,
    MAX_SINGLE_TURN_REWARD,
    MAX_SINGLE_TURN_SHARDS,
    CurrencyAmount,
    economy_fault,
)
from assay.play.proposals import Proposal, ProposedCard
from assay.play.records import Badge, GateError
from assay.play.screening import unfit_words
from assay.play.table import Outcome

MAX_FIND = 3  # Signal that a model may award for an improvised discovery, once in each place
MAX_IDEAS = 2
MAX_IDEA_PRICE = 5

Gate = Literal["schema", "economy", "consistency", "safety"]
_REFUSALS: dict[Gate, Badge] = {
    "schema": "schema_fail",
    "economy": "economy_fail",
    "consistency": "consistency_fail",
    "safety": "safety_blocked",
}
_IDEA_ID = re.compile(r"idea_\d")
_LONGEST_LABEL = 80
_LONGEST_NARRATIVE = 3_000
_NUMBER = re.compile(r"\d+(?:,\d{3})*")
_SUM = re.compile(
    r"(?i)\d[\d,]*\s?(?:개의\s?)?(?:signal|(?:memory )?shard|시그널)|(?:시그널|조각)\S? \d[\d,]*"
)
_LIMITS = {"cap": MAX_SINGLE_TURN_REWARD, "shards": MAX_SINGLE_TURN_SHARDS, "credit": MAX_CREDIT}


def find_cause(outcome: Outcome) -> str | None:
    """The cause under which a model may pay for a discovery of its own in this turn."""
    cause = f"discovery:improvised:{outcome.after.state.place}"
    return cause if outcome.ruling.is_open and cause not in outcome.after.state.earned else None


def ideas_in(proposal: Proposal) -> list[ProposedCard]:
    """The cards that a model made up itself."""
    ideas = {card.id: card for card in proposal.action_cards if _IDEA_ID.fullmatch(card.id)}
    return list(ideas.values())[:MAX_IDEAS]


def flaws_of(proposal: Proposal, outcome: Outcome) -> list[Flaw]:
    """What is wrong with a proposal, given what the rules make of the action. Wrong sums are not a flaw."""
    language = outcome.before.scenario.language
    found = [
        *_economy(proposal, outcome),
        *_cards(proposal, outcome),
        *_belongings(proposal, outcome),
        *_prose(proposal, outcome),
    ]
    return [Flaw(code, f"{_message(code, language)} {detail}".strip()) for code, detail in found]


def badges_for(flaws: Iterable[Flaw]) -> tuple[Badge, ...]:
    """One badge for each gate."""
    failed = {_gate_of(flaw.code) for flaw in flaws}
    return tuple(_REFUSALS[gate] if gate in failed else cast(Badge, f"{gate}_ok") for gate in _REFUSALS)


def errors_for(flaws: Iterable[Flaw], language: Language) -> tuple[GateError, ...]:
    """Flaws as a player may see them: without the words of the refused turn."""
    codes = ("schema_invalid" if _gate_of(flaw.code) == "schema" else flaw.code for flaw in flaws)
    return tuple(GateError(code=code, message=_message(code, language)) for code in dict.fromkeys(codes))


def _gate_of(code: str) -> Gate:
    return next((gate for gate in _REFUSALS if code.startswith(f"{gate}_")), "schema")


def _message(code: str, language: Language) -> str:
    return say(f"play.{code}", language, **_LIMITS)


def _economy(proposal: Proposal, outcome: Outcome) -> Iterator[tuple[str, str]]:
    stated, due = proposal.economy, outcome.settlement.economy
    right_sums = f"cost={due.cost.model_dump_json()} gains={due.gains.model_dump_json()}"
    fault = economy_fault(outcome.before.wallet, stated.cost, stated.gains)
    if fault or stated.cost != due.cost:
        yield fault or "economy_cost_mismatch", right_sums
    if stated.gains.exceeds(due.gains + CurrencyAmount(signal=MAX_FIND if find_cause(outcome) else 0)):
        yield "consistency_gain_uncaused", right_sums


def _cards(proposal: Proposal, outcome: Outcome) -> Iterator[tuple[str, str]]:
    prices = {move.id: move.cost for move in outcome.after.moves}
    for card in proposal.action_cards:
        if prices.get(card.id, card.cost) != card.cost:
            yield "economy_card_price", f"{card.id}={prices[card.id].model_dump_json()}"
    for card in ideas_in(proposal):
        if card.cost.exceeds(CurrencyAmount(signal=MAX_IDEA_PRICE)):
            yield "economy_card_price", f"{card.id}: signal<={MAX_IDEA_PRICE}, memory_shard=0"
        if not 0 < len(card.label.strip()) <= _LONGEST_LABEL:
            yield "schema_invalid", f"{card.id}.label: 1-{_LONGEST_LABEL}"


def _belongings(proposal: Proposal, outcome: Outcome) -> Iterator[tuple[str, str]]:
    changes = {(change.id, change.change) for change in outcome.item_changes}
    for item in proposal.item_changes:
        if (item.id, item.change) not in changes:
            yield "consistency_item", item.id[:_LONGEST_LABEL]
    updates = {(update.id, update.status) for update in outcome.quest_updates}
    updates |= {(quest.id, "open") for quest in outcome.after.state.quests if quest.status == "open"}
    for quest in proposal.quest_updates:
        if (quest.id, quest.status) not in updates:
            yield "consistency_quest", quest.id[:_LONGEST_LABEL]


def _prose(proposal: Proposal, outcome: Outcome) -> Iterator[tuple[str, str]]:
    own = proposal.narrative
    for words in sorted(outcome.ruling.quoted, key=len, reverse=True):
        own = own.replace(words, "…")
    if not 0 < len(own.strip()) <= _LONGEST_NARRATIVE:
        yield "schema_invalid", f"narrative: 1-{_LONGEST_NARRATIVE}"
    texts = [own, *(card.label for card in ideas_in(proposal))]
    yield from unfit_words(texts, outcome.before.scenario.language)
    # The story may not promise what the books do not hold.
    known = [outcome.ruling.narrative, outcome.settlement, outcome.before.wallet, outcome.rewards]
    known += [proposal.economy, outcome.after.state.quests, [move.cost for move in outcome.after.moves]]
    figures = set(_NUMBER.findall(str(known)))
    for told in _SUM.findall(own):
        if not figures.issuperset(_NUMBER.findall(told)):
            yield "consistency_gain_uncaused", f"narrative: {told}"
