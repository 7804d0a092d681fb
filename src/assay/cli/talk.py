"""`assay check --talk`: the dialogue with Socrates, in a terminal."""

import sys
from collections.abc import Collection

from rich.text import Text

from assay.checking.pipeline import run_check
from assay.checking.results import CheckResult, Finding
from assay.checking.socrates.dialogue import Socrates
from assay.checking.socrates.listening import split_belief
from assay.checking.socrates.records import BELIEFS, Card, Panel, Position, Reply
from assay.checking.steps import Steps
from assay.checking.updates import AgentState, Listener
from assay.cli.progress import Bars
from assay.cli.showing import show_panel
from assay.cli.terminal import complain, console, printable
from assay.errors import InputError
from assay.exports.wording import source_name
from assay.messages import say
from assay.runtime import Runtime


class Talk:
    """One check, with the reader asked before each part of it is shown."""

    def __init__(self, runtime: Runtime, owner: str, check_id: str, bars: Bars, progress: Listener) -> None:
        self._bars = bars
        self._progress = progress
        self._steps = Steps(runtime, owner, check_id, self._listen)
        self._socrates = Socrates(self._steps)
        self._language = self._steps.language

    def hold(self) -> tuple[CheckResult, Collection[Panel]]:
        """Talk until the card, or the end of input. Returns the result, and the panels that were shown."""
        result = run_check(self._steps)
        latest: Reply = self._socrates.dialogue()
        while not latest.is_complete and (message := self._read()) is not None:
            try:
                reply = self._socrates.reply(message, self._belief(latest, message))
            except InputError as error:
                complain(error.describe(self._language))
                self._prompt(self._say("talk_you"))
                continue
            self._show(reply, result, [panel for panel in reply.revealed if panel not in latest.revealed])
            latest = reply
        print()
        return result, latest.revealed

    def _listen(self, update: AgentState | Finding) -> None:
        """Question 1 is put while the others work. The terminal keeps the answer until they are done."""
        if isinstance(update, AgentState) and update.id == "socrates":
            self._bars.silence()
            self._print(self._say("talk_help"), "dim")
            self._show(self._socrates.dialogue(), self._steps.result(), [])
        else:
            self._progress(update)

    def _show(self, reply: Reply, result: CheckResult, panels: Collection[Panel]) -> None:
        """What was revealed stands between the answer to the reader and the next question."""
        *said, question = reply.response.split("\n\n")
        if said:
            self._speak("\n\n".join(said))
        for panel in panels:
            print()
            show_panel(result, panel)
        if panels or not said:
            self._speak(question)
        else:
            self._print(f"\n{question}")
        if reply.card:
            self._show_card(reply.card)
        for problem in reply.problems:
            complain(problem.message)
        if not reply.is_complete:
            self._prompt(self._say("talk_you"))

    def _show_card(self, card: Card) -> None:
        self._print(f"\n{self._say('card')}", "bold underline")
        self._print(f"{self._say('card_before')}: {_position(card.before)}")
        self._print(f"{self._say('card_after')}: {_position(card.after)}")
        if case := card.strongest_opposing_case:
            self._print(f"{self._say('card_case')}:", "bold")
            self._print(case.text)
            self._print(source_name(case.receipts[0], self._language), "dim")

    def _belief(self, asked: Reply, message: str) -> int | None:
        """A person who left it out is asked for it. Piped answers are one to a question."""
        if not asked.asks_belief or split_belief(message)[1] or not sys.stdin.isatty():
            return None
        while True:
            self._prompt(self._say("talk_belief"))
            typed = self._read()
            if not typed or typed in map(str, BELIEFS):
                return int(typed) if typed else None

    def _read(self) -> str | None:
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding or "utf-8", errors="replace")
        if line and not sys.stdin.isatty():
            self._print(line.strip())
        return line.strip() if line else None

    def _speak(self, words: str) -> None:
        self._print(f"\n{self._say('talk_name')}", "bold cyan")
        self._print(words)

    def _prompt(self, label: str) -> None:
        print(f"\n{label}> ", end="", flush=True)

    def _print(self, words: str, style: str = "") -> None:
        console().print(Text(printable(words), style))

    def _say(self, name: str) -> str:
        return say(f"socrates.{name}", self._language)


def _position(position: Position) -> str:
    parts = (position.belief and f"{position.belief}/{BELIEFS[-1]}", position.words and f"“{position.words}”")
    return " ".join(part for part in parts if part) or "-"
