"""The dialogue about one stored check."""

from datetime import UTC, datetime

from assay.checking.reports import read_result
from assay.checking.socrates.memory import Memory
from assay.checking.socrates.records import BELIEFS, LAST_STEP, MAX_MESSAGE_CHARACTERS, PANELS, Dialogue, Turn
from assay.checking.steps import Steps
from assay.config.models import BUILT_IN
from assay.errors import InputError
from assay.messages import say


class Socrates:
    """Holds nothing itself. It answers from whatever the other agents have stored so far."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps

    def open(self) -> None:
        """The step after the Analyzer: store question 1."""
        with self._steps.checks.write(self._steps.check.id) as parts:
            if parts.get("dialogue", Memory) is None:
                parts.put("dialogue", self._memory())

    def dialogue(self) -> Dialogue:
        """The dialogue so far, which opens with question 1."""
        return self._memory().published()

    def reply(self, message: str, belief: int | None = None) -> Turn:
        """Answer the reader, who gives words, a belief from 1 to 5, or both."""
        if len(message) > MAX_MESSAGE_CHARACTERS:
            raise InputError("socrates.message_too_long", limit=MAX_MESSAGE_CHARACTERS)
        if belief is not None and belief not in BELIEFS:
            raise InputError("socrates.belief_out_of_range")
        if belief is None and not message.strip():
            raise InputError("socrates.message_empty")
        memory = self._memory()
        step = min(memory.latest.step + 1, LAST_STEP)
        update = {
            "message": message,
            "belief": belief,
            "step": step,
            "response": say(f"socrates.ask_{step}", self._steps.language),
            "asks_belief": step == LAST_STEP != memory.latest.step,
            "is_complete": memory.latest.step == LAST_STEP,
            "revealed": PANELS[: step - 1],
        }
        return self._add(memory, memory.latest.model_copy(update=update))

    def show_everything(self) -> Turn:
        """Open every panel. The question that was open stays open."""
        memory = self._memory()
        return self._add(memory, memory.latest.model_copy(update={"message": None, "revealed": PANELS}))

    def _add(self, memory: Memory, turn: Turn) -> Turn:
        with self._steps.checks.write(self._steps.check.id) as parts:
            parts.put("dialogue", Memory(turns=(*memory.turns, turn)))
        return turn

    def _memory(self) -> Memory:
        with self._steps.checks.read(self._steps.check.id) as parts:
            memory, result = parts.get("dialogue", Memory), read_result(parts)
        first = Turn(
            response=say("socrates.ask_1", result.language),
            step=1,
            mood="engaged",
            is_complete=False,
            asks_belief=True,
            message=None,
            belief=None,
            brain=BUILT_IN,
            at=datetime.now(UTC),
        )
        return memory or Memory(turns=(first,))
