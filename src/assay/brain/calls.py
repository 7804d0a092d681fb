"""One call to a model: within the budget and a deadline, retried when that may help."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait

from assay.brain.budget import Budget, Reservation
from assay.brain.failures import CallFailedError, ModelSetupError
from assay.brain.prompting import estimate_tokens
from assay.brain.replies import Reply
from assay.config.models import KEY_VARIABLES, Model
from assay.config.progress import Progress
from assay.messages import Language, say

Send = Callable[[], Awaitable[Reply]]

_MOST_SENDS = {"rate_limited": 3, "unavailable": 3, "timeout": 2, "quota": 1}
_FIRST_DELAY = 0.5
_LONGEST_DELAY = 65  # a limit by the minute is worth waiting for; a longer one is not
_TICK = 1.0


class Line:
    """A run's calls to one model. Once it has given up, later calls fail at once."""

    def __init__(self, model: Model, budget: Budget, language: Language, progress: Progress) -> None:
        if model.lacks_key:
            raise ModelSetupError(
                "brain.model_no_key", model=model.name, variable=KEY_VARIABLES[model.provider]
            )
        self.model = model
        self._budget = budget
        self._language = language
        self._progress = progress
        self._given_up: CallFailedError | ModelSetupError | None = None
        self._quiet_until = 0.0  # a stated delay holds for every thread

    def call(self, send: Send, input_tokens: int, output_tokens: int) -> Reply:
        """Send, and retry a bounded number of times."""
        sends = 0
        while True:
            self._keep_quiet()
            sends += 1
            try:
                with self._budget.reserve(self.model.name, input_tokens, output_tokens) as held:
                    return self._send(send, held)
            except ModelSetupError as error:
                self._given_up = error
            except CallFailedError as error:
                if error.cause not in _MOST_SENDS:
                    raise
                if self._budget.seconds_left <= 0:
                    continue  # the budget cut the call short, and says so when it refuses the next
                delay = max(error.retry_after or 0, _FIRST_DELAY * 2 ** (sends - 1))
                if sends >= _MOST_SENDS[error.cause] or delay > min(
                    _LONGEST_DELAY, self._budget.seconds_left
                ):
                    self._given_up = error
                else:
                    self._quiet_until = max(self._quiet_until, time.monotonic() + delay)

    def _keep_quiet(self) -> None:
        while self._given_up is None and (left := self._quiet_until - time.monotonic()) > 0:
            self._tell("brain.retrying", left)
            time.sleep(min(left, _TICK))
            self._budget.add(seconds=min(left, _TICK))
        if self._given_up is not None:
            raise self._given_up

    def _send(self, send: Send, held: Reservation) -> Reply:
        started = time.monotonic()
        outcome = _in_background(send, held.seconds)
        try:
            while not wait([outcome], _TICK).done:
                self._tell("brain.waiting", time.monotonic() - started)
            reply = outcome.result()
        except TimeoutError:
            # The provider may still finish and bill it, so the tokens stay spent.
            raise CallFailedError("timeout", model=self.model.name, seconds=held.seconds) from None
        except (CallFailedError, ModelSetupError):
            held.input_tokens = held.output_tokens = 0
            raise
        finally:
            held.seconds = time.monotonic() - started
        if reply.input_tokens > 0:
            held.input_tokens, held.output_tokens = reply.input_tokens, max(0, reply.output_tokens)
        elif reply.picture is None:
            held.output_tokens = estimate_tokens(reply.text)
        self._budget.note_served_by(reply.served_by)
        return reply

    def _tell(self, key: str, seconds: float) -> None:
        self._progress(say(key, self._language, model=self.model.name, seconds=round(seconds)), 0, None)


def _in_background(send: Send, seconds: float) -> Future[Reply]:
    """On a thread of its own, since the caller's may already run an event loop, as in a notebook."""
    outcome: Future[Reply] = Future()

    async def within_deadline() -> None:
        try:
            async with asyncio.timeout(seconds):
                outcome.set_result(await send())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=lambda: asyncio.run(within_deadline()), daemon=True).start()
    return outcome
