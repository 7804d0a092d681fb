"""`kill -9` in each round. A model that stalls holds the process where the test wants it."""

import json
import subprocess
import sys

from assay.lab import log
from assay.lab.projects import find_projects, open_escrows
from assay.lab.rounds import rounds_of
from assay.ledger.auditing import audit_ledger
from tests.lab.research.test_with_a_model import TRUE, team, written
from tests.lab.research.town import FERRY, QUESTION
from tests.support.assay_server import wait_until
from tests.support.model_server import Stall

SCHEMAS = ('"data_collected"', '"analysis"', '"verification"', '"final_document"', '"decision"')


def test_a_kill_in_each_round_redoes_no_finished_round(command, database, model_server, tmp_path):
    (tmp_path / "ferry.md").write_text(FERRY)
    answer, stalled = team(written(("Answer", f"> {TRUE} [{{p}}]"))), []

    def stall_once_in_each_round(call):
        schema = next((it for it in SCHEMAS if it in call.text and it not in stalled), None)
        stalled.extend(filter(None, [schema]))
        return Stall() if schema else answer(call)

    model_server.script(stall_once_in_each_round)
    arguments, finished = [QUESTION, "-s", tmp_path, "--offline"], []
    for number in range(1, 6):
        line = [sys.executable, "-m", "assay", "research", *arguments]
        with subprocess.Popen(line, stderr=subprocess.DEVNULL) as process:
            wait_until(lambda: len(stalled) == number or process.poll() is not None)  # noqa: B023
            process.kill()
        with database.read() as connection:
            (project,) = find_projects(connection)
            *done, current = rounds_of(connection, project.id)
            assert audit_ledger(connection, open_escrows(connection)).ok
        assert (current.number, current.status, done[: len(finished)]) == (number, "in_progress", finished)
        arguments, finished = ["--resume", project.id], done
    status, out, _ = command("research", *arguments, "--json")
    assert (status, json.loads(out)["report"]["sentences"][0]["text"]) == (0, TRUE)
    assert [sum(schema in call.text for call in model_server.calls) for schema in SCHEMAS] == [2] * 5
    with database.read() as connection:
        assert sum(line.kind == "round_completed" for line in log.happened(connection)) == 5
        audit = audit_ledger(connection, [])
    assert (audit.ok, audit.transfers) == (True, 18 + 6 + 6)
