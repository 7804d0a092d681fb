"""What a round says of itself: its brain's words if they hold nothing new, and else code's."""

from assay.brain.requests import Shown, Validator
from assay.brain.validators import no_new_facts, nothing_invented, right_language
from assay.lab.citizens import PERSONALITIES
from assay.lab.records import Json
from assay.lab.research.briefs import Brief
from assay.lab.research.outputs import Remarks
from assay.messages import say

_CHECKS: list[Validator[str]] = [
    check(lambda text: [text]) for check in (right_language, nothing_invented, no_new_facts)
]


def holds_nothing_new(text: str, brief: Brief, known: str) -> bool:
    """Whether a brain's note is in the report's language, with no figure, name or address of its own."""
    given = "\n".join([known, brief.project.description, *(member.name for member in brief.team)])
    shown = Shown(language=brief.project.language, passages={"known": known}, text=given)
    return not any(flaw for check in _CHECKS for flaw in check(text, shown))


def remarks_on(said: Remarks, brief: Brief, known: str, outcome: str, **measured: object) -> Json:
    """`outcome` names the messages that tell what the round came to, and `measured` fills them."""
    language, personality = brief.project.language, brief.my_profile.personality
    voice = personality if personality in PERSONALITIES else PERSONALITIES[0]

    def own(text: str) -> str:
        return text if text and holds_nothing_new(text, brief, known) else ""

    summary = say(f"rounds.{outcome}", language, **measured)
    return {
        "summary": summary,
        "next_steps": list(filter(own, said.next_steps)) or [say(f"rounds.{outcome}_next", language)],
        "reasoning": own(said.reasoning) or own(said.summary) or say(f"rounds.{outcome}_why", language),
        "dialogue": own(said.dialogue) or say(f"rounds.{outcome}_{voice}", language, **measured),
    }
