"""The dialogue with Socrates."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from assay.checking.socrates.dialogue import Socrates, read_dialogue
from assay.checking.socrates.records import BELIEFS, MAX_MESSAGE_CHARACTERS, Dialogue, Turn
from assay.server.bodies import Body
from assay.server.check_work import open_steps
from assay.server.dependencies import Caller, CallerRuntime
from assay.server.routes.checks import OwnChecks

router = APIRouter(prefix="/checks/{check_id}/dialogue", tags=["dialogue"])


class Answer(Body):
    """What the reader says: words, a belief, or both."""

    message: str = Field(default="", max_length=MAX_MESSAGE_CHARACTERS)
    belief: int | None = Field(default=None, ge=BELIEFS[0], le=BELIEFS[-1], strict=True)


def _socrates(check_id: str, caller: Caller, runtime: CallerRuntime) -> Socrates:
    return Socrates(open_steps(runtime, caller.owner, check_id))


OwnSocrates = Annotated[Socrates, Depends(_socrates)]


@router.get("")
def get_dialogue(check_id: str, checks: OwnChecks) -> Dialogue:
    """The dialogue so far, which opens with question 1."""
    with checks.read(check_id) as parts:
        return read_dialogue(parts)


@router.post("")
def answer_socrates(socrates: OwnSocrates, body: Answer) -> Turn:
    """Answer the open question."""
    return socrates.reply(body.message, body.belief)


@router.post("/reveal")
def show_everything(socrates: OwnSocrates) -> Turn:
    """Open every panel."""
    return socrates.show_everything()
