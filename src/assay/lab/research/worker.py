"""A remote brain: it pulls a citizen's jobs from a lab, thinks here, and sends the results back."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any

import httpx2

from assay.brain.asking import Brain
from assay.errors import AssayError, ConflictError, InputError, OutsideError
from assay.lab import rules
from assay.lab.records import Json
from assay.lab.research.briefs import Brief
from assay.lab.research.passages import Search
from assay.lab.research.thinking import think
from assay.lab.society.pitching import PitchBrief, think_of_pitch
from assay.sources.markup import web_link

_RENEWALS_PER_LEASE = 4
_PATIENCE_SECONDS = 600  # the lab searches during a pull, and verifies during a submission


class Worker:
    """One citizen's brain. It needs no encoder and no database: the lab does the checking."""

    def __init__(self, server: str, key: str, brain: Brain) -> None:
        if not web_link(server):
            raise InputError("research.bad_server", url=server)
        if not key.isascii() or not key.isprintable():
            raise InputError("research.bad_key")
        self._server = server
        self._brain = brain
        self._client = httpx2.Client(
            base_url=f"{server.rstrip('/').removesuffix('/api/v1')}/api/v1/brains/jobs",
            headers={"Authorization": f"Bearer {key}"},
            timeout=httpx2.Timeout(_PATIENCE_SECONDS, connect=10),
        )

    def close(self) -> None:
        """Close its connections."""
        self._client.close()

    def pull(self) -> Json | None:
        """The next job, leased."""
        job: Json | None = self._post("/pull")["job"]
        return job

    def do(self, job: Json) -> bool:
        """Whether the lab accepted the result. A model's error hands the job back, and is raised."""
        submit, lease = f"/{job['id']}/submit", {"lease": job["lease"]}
        try:
            with self._renewing(job):
                sent = {"status": "done", "result": self._think(job)}
                return bool(self._post(submit, sent | lease)["accepted"])
        except ConflictError:
            return False
        except AssayError as error:
            if error.code != "server_failed":
                self._post(submit, {"status": "failed", "error": error.code} | lease)
            raise

    def _think(self, job: Json) -> Json:
        def search(queries: Sequence[str]) -> list[Search]:
            found = self._post(f"/{job['id']}/search", {"queries": queries, "lease": job["lease"]})
            return [Search.model_validate(item) for item in found["searches"]]

        if job["type"] == "RESEARCH_PROPOSAL":
            asked = PitchBrief.model_validate(job["input"])
            return think_of_pitch(asked, self._brain.start(asked.language)).model_dump(mode="json")
        brief = Brief.model_validate(job["input"])
        return think(job["type"], brief, self._brain.start(brief.project.language), search).model_dump(
            mode="json"
        )

    @contextmanager
    def _renewing(self, job: Json) -> Iterator[None]:
        done = threading.Event()

        def renew() -> None:
            while not done.wait(rules.LEASE.total_seconds() / _RENEWALS_PER_LEASE):
                with suppress(AssayError):  # the submission will tell
                    self._post(f"/{job['id']}/renew", {"lease": job["lease"]})

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _post(self, path: str, body: object = None) -> Any:
        try:
            response = self._client.post(path, json=body)
            if response.status_code == HTTPStatus.UNAUTHORIZED:
                raise InputError("research.bad_key")
            if response.status_code == HTTPStatus.CONFLICT:
                raise ConflictError("research.lease_lost")
            if response.is_success:
                return response.json()
            cause = f"HTTP {response.status_code}"
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            cause = str(error) or type(error).__name__
        raise OutsideError("research.server_failed", url=self._server, cause=cause)
