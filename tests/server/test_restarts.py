import signal
import socket

import pytest

from assay.cli.main import main
from tests.encoders import tiny
from tests.server.helpers import (
    SOURCE,
    events_of,
    finished,
    is_verdict,
    problem,
    start,
    statuses,
    text_with_a_slow_source,
    verdicts,
)
from tests.support.assay_server import Process, wait_until


def test_a_kill_midway_loses_nothing_and_reruns_nothing(serve, site):
    server = serve()
    text, release = text_with_a_slow_source(site)
    check_id = start(server.api, text)
    seen = []
    for event in events_of(server.api, check_id):
        seen.append(event)
        if is_verdict(event):
            break
    dialogue = f"/checks/{check_id}/dialogue"
    turn = server.api.post(
        dialogue, json={"message": "The ferry figure seems high to me.", "belief": 3}
    ).json()
    just_accepted = start(server.api, sources=[SOURCE])
    server.kill()
    release.set()
    server.start()

    later = list(events_of(server.api, check_id, headers={"Last-Event-ID": str(seen[-1].id)}))
    assert list(events_of(server.api, check_id)) == seen + later
    assert [verdict["claim_id"] for verdict in verdicts(seen + later)] == [1, 2]
    assert not [event for event in later if event.data.get("id") == "analyzer"]
    assert len(site.asked("/quick")) == 1
    assert statuses(finished(server.api, check_id)) == ["verified", "verified"]
    assert server.api.get(dialogue).json()["turns"][-1] == turn
    assert statuses(finished(server.api, just_accepted)) == ["distorted"]
    assert server.stop() == 0


def test_a_full_queue_answers_429_until_a_worker_empties_it(serve):
    server = serve("--offline", "--no-worker", environment={"ASSAY_QUEUE_LIMIT": 2})
    waiting = [start(server.api, "I like rain.") for _ in range(2)]
    refused = server.api.post("/checks", json={"type": "text", "content": "I like snow."})
    assert (problem(refused), int(refused.headers["Retry-After"]) > 0) == ((429, "queue_full"), True)
    assert len(server.api.get("/checks").json()["items"]) == 2
    assert 'assay_work{queue="checks",state="waiting"} 2.0' in server.api.get(f"{server.url}/metrics").text
    with Process("worker", "--offline") as worker:
        assert [finished(server.api, check_id)["status"] for check_id in waiting] == ["done", "done"]
        wait_until(lambda: server.api.post("/checks", json={"type": "text", "content": "Snow."}).is_success)
        assert worker.stop() == 0


def test_ctrl_c_ends_the_server_in_the_middle_of_a_check_and_a_stream(serve, site, database):
    server = serve()
    text, release = text_with_a_slow_source(site)
    events = events_of(server.api, start(server.api, text))
    next(events)
    wait_until(lambda: site.asked("/slow"))
    server.process.send_signal(signal.SIGINT)
    assert not {event.name for event in events} & {"error", "analysis_complete"}
    assert (server.process.wait(), "Traceback" in server.log) == (0, False)
    with database.read() as connection:
        assert connection.exec_driver_sql("SELECT status FROM checks").scalar() == "running"
    release.set()


def test_the_first_check_says_that_the_models_are_being_prepared(serve, tmp_path):
    models = {
        "ASSAY_ENTAILMENT_MODEL": tiny.classifier(tmp_path / "classifier"),
        "ASSAY_EMBEDDING_MODEL": tiny.embedder(tmp_path / "embedder"),
    }
    server = serve("--offline", environment={"ASSAY_CACHE_DIR": tmp_path / "cache", **models})
    for is_first in (True, False):
        events = list(events_of(server.api, start(server.api, "나는 비가 좋다.")))
        assert any("모델 준비 중" in event.data.get("message", "") for event in events) == is_first


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "already in use" in capsys.readouterr().err


@pytest.mark.databases
def test_a_frozen_workers_check_is_taken_over_and_it_adds_nothing_when_it_thaws(serve, site, database):
    text, release = text_with_a_slow_source(site)
    frozen = serve()
    check_id = start(frozen.api, text)
    next(filter(is_verdict, events_of(frozen.api, check_id)))
    with database.write():  # so that it is not frozen with the database locked
        frozen.process.send_signal(signal.SIGSTOP)
    release.set()
    other = serve(environment={"ASSAY_TAKEOVER_SECONDS": 2})
    events = list(events_of(other.api, check_id))
    assert [verdict["verification"]["status"] for verdict in verdicts(events)] == ["verified", "verified"]
    frozen.process.send_signal(signal.SIGCONT)
    wait_until(lambda: "work was taken over" in frozen.log)
    assert list(events_of(frozen.api, check_id)) == events
    assert statuses(finished(frozen.api, check_id)) == ["verified", "verified"]
