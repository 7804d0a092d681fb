"""A turn as a game master proposes it. Its schema is shown to the model, so it has few words."""

from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from assay.play.economy import CurrencyAmount, Economy
from assay.play.records import MAX_CARDS, MAX_ITEM_CHANGES, MAX_QUEST_UPDATES, QuestStatus
from assay.play.table import Outcome


class ProposedCard(BaseModel):
    id: str
    label: str
    cost: CurrencyAmount


class ProposedQuest(BaseModel):
    id: str
    status: QuestStatus


class ProposedItem(BaseModel):
    id: str
    change: Literal["gained", "lost"]


class Proposal(BaseModel):
    narrative: str
    economy: Economy
    action_cards: list[ProposedCard] = Field(default=[], max_length=MAX_CARDS)
    quest_updates: list[ProposedQuest] = Field(default=[], max_length=MAX_QUEST_UPDATES)
    item_changes: list[ProposedItem] = Field(default=[], max_length=MAX_ITEM_CHANGES)

    @field_validator("economy", mode="before")
    @classmethod
    def _forgive_sums(cls, economy: Any) -> Any:
        """Code redoes the sums, so one that is missing, or below zero, is not worth another call."""
        if not isinstance(economy, dict):
            return economy
        after = economy.get("balance_after")
        sums = {name: _whole(value) for name, value in after.items()} if isinstance(after, dict) else {}
        stated = {name: value for name, value in economy.items() if value is not None}
        return stated | {"balance_after": sums, "credit": _whole(economy.get("credit"))}


def _whole(value: object) -> int:
    return max(0, value) if type(value) is int else 0


def proposal_of(outcome: Outcome) -> Proposal:
    """The built-in game master's turn."""
    return Proposal.model_validate(
        {
            "narrative": outcome.ruling.narrative,
            "economy": outcome.settlement.economy,
            "action_cards": [dict(card) for card in outcome.after.action_cards],
            "quest_updates": [dict(update) for update in outcome.quest_updates],
            "item_changes": [dict(change) for change in outcome.item_changes],
        }
    )
