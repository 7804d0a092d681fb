"""A language model as game master. The rules decide what happens; it decides how that is told."""

import json
from collections.abc import Callable, Sequence

from assay.brain.requests import Answer, Prompt, Repair, Request
from assay.config.models import ModelLabel
from assay.messages import say
from assay.play import economy, gates
from assay.play.proposals import Proposal, proposal_of
from assay.play.records import GameTurn
from assay.play.table import Outcome

LABEL = ModelLabel.FAST
REMEMBERED_TURNS = 8
_REMEMBERED_CHARACTERS = 500
_FIGURES = {
    "max_reward": economy.MAX_SINGLE_TURN_REWARD,
    "max_shards": economy.MAX_SINGLE_TURN_SHARDS,
    "max_credit": economy.MAX_CREDIT,
    "max_find": gates.MAX_FIND,
    "max_ideas": gates.MAX_IDEAS,
    "max_idea_price": gates.MAX_IDEA_PRICE,
}


def narrate(
    outcome: Outcome, action: str, story: Sequence[GameTurn], on_repair: Callable[[Repair], None]
) -> Answer[Proposal | None]:
    """A turn that passed the gates, or None after the last repair. `story` is the latest turns first."""
    table = outcome.before
    memory = _memory(outcome, story)
    request = Request(
        label=LABEL,
        prompt=Prompt("assay.play", "game_master"),
        language=table.scenario.language,
        subject="game_master",
        values=_FIGURES,
        inputs={"action": action, "outcome": _outcome(outcome), "books": _books(outcome)},
        passages=dict(reversed(memory.items())),
        keep_first=tuple(memory),
        max_output_tokens=1_400,
    )
    return table.run.ask(
        request,
        Proposal,
        validators=[lambda proposal, shown: gates.flaws_of(proposal, outcome)],
        fallback=lambda: None,
        on_repair=on_repair,
    )


def _memory(outcome: Outcome, story: Sequence[GameTurn]) -> dict[str, str]:
    """What matters most comes first, since a small window keeps only the first. No secret is in it."""
    state = outcome.after.state
    memory = {
        "place": outcome.after.scenario.setting(state),
        "cards": _compact([card.model_dump(exclude={"kind"}) for card in outcome.after.action_cards]),
        "inventory": ", ".join(item.name for item in state.items),
        "quests": "; ".join(f"{quest.title} ({quest.status})" for quest in state.quests),
    }
    for turn in story[:REMEMBERED_TURNS]:
        if "safety_blocked" not in turn.agent_console.badges:
            memory[f"turn_{turn.turn}"] = f"{turn.action}\n{turn.narrative}".strip()[:_REMEMBERED_CHARACTERS]
    return {name: text for name, text in memory.items() if text}


def _outcome(outcome: Outcome) -> str:
    ruling = outcome.ruling
    return say("play.gm_improvise", outcome.before.scenario.language) if ruling.is_open else ruling.narrative


def _books(outcome: Outcome) -> str:
    due = proposal_of(outcome).model_dump(mode="json")
    books = {
        "snapshot": outcome.before.wallet.model_dump(),
        "cost": due["economy"]["cost"],
        "gains": due["economy"]["gains"],
        "may_find": gates.find_cause(outcome) is not None,
        **{name: due[name] for name in ("quest_updates", "item_changes")},
    }
    return _compact(books)


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
