import socket
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from assay.brain import calls
from assay.brain.asking import Brain
from assay.brain.budget import Usage
from assay.brain.failures import ModelSetupError
from tests.brain.picking import GOOD, PROVIDERS, pick
from tests.support.model_server import KEY, Failure, Said, Stall


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(calls, "_FIRST_DELAY", 0.01)
    monkeypatch.setattr(calls, "_TICK", 0.05)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_rate_limit_is_retried_after_the_stated_delay(model_server, provider):
    model_server.use(provider)
    model_server.script(Failure(429, "Slow down", retry_after=1), GOOD)
    told = []
    run = Brain().start(progress=lambda label, done, total: told.append(label))
    assert pick(run).value.ids == ["p1"]
    first, second = model_server.calls
    assert second.at - first.at >= 1
    assert (run.usage.calls, run.usage.input_tokens, run.usage.repairs, run.problems) == (2, 100, 0, ())
    assert any("again" in label for label in told)


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize(
    ("failure", "code", "words"),
    [
        (Failure(429, "Slow down"), "model_rate_limited", "Slow down"),
        (Failure(503, "Try later"), "model_unavailable", "Try later"),
        (Failure(502, body=b"<html>Bad gateway</html>"), "model_unavailable", "HTTP 502"),
        (Failure(200, body=b"<html>Sign in to the wifi</html>"), "model_unavailable", "text/html"),
    ],
)
def test_retries_are_bounded_and_not_repeated_within_a_run(model_server, provider, failure, code, words):
    model_server.use(provider)
    model_server.script(failure)
    run = Brain().start()
    assert [pick(run).value for _ in range(3)] == ["built in"] * 3
    assert len(model_server.calls) == 3
    [problem] = run.problems
    assert problem.code == code
    assert words in problem.message
    assert run.usage.fallbacks == 3


@pytest.mark.parametrize(
    ("provider", "failure", "code"),
    [
        ("google", Failure(429, code="GenerateRequestsPerDayPerProject", retry_after=1), "model_quota"),
        ("openai", Failure(429, code="insufficient_quota"), "model_quota"),
        ("anthropic", Failure(429, retry_after=3_600), "model_rate_limited"),
    ],
)
def test_a_limit_that_waiting_will_not_lift_is_not_retried(model_server, provider, failure, code):
    model_server.use(provider)
    model_server.script(failure)
    assert pick().problem.code == code
    assert len(model_server.calls) == 1


@pytest.mark.parametrize("stall", [Stall(), Stall(trickle=True)])
def test_a_stall_meets_the_deadline_while_progress_moves(model_server, monkeypatch, stall):
    monkeypatch.setenv("ASSAY_MODEL_TIMEOUT", "0.5")
    model_server.script(stall)
    told = []
    run = Brain().start(progress=lambda label, done, total: told.append(label))
    assert [pick(run).problem.code for _ in range(2)] == ["model_timeout"] * 2
    assert run.usage.calls == 2
    assert any(label.startswith("Waiting for openai:scripted") for label in told)


def test_a_server_that_is_not_running_is_named(model_server, monkeypatch):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{reserved.getsockname()[1]}"
        monkeypatch.setenv("ASSAY_MODEL_URL", f"http://me:hunter2secret@{host}")
        problem = pick().problem
    assert problem.code == "model_unavailable"
    assert host in problem.message
    assert "hunter2" not in problem.message


@pytest.mark.parametrize(
    ("provider", "failure"),
    [
        ("openai", Failure(401, f"Wrong key given: {KEY} (test-****6789)", code="invalid_api_key")),
        ("google", Failure(400, f"Wrong key given: {KEY}", code="API_KEY_INVALID")),
        ("anthropic", Failure(401, f"Wrong key given: {KEY}\x1b[2J")),
    ],
)
def test_a_wrong_key_is_an_error_at_once_in_the_providers_words(model_server, provider, failure):
    model_server.use(provider)
    model_server.script(failure)
    run = Brain().start()
    for _ in range(2):
        with pytest.raises(ModelSetupError, match="Wrong key given") as raised:
            pick(run)
    assert (raised.value.code, raised.value.exit_status) == ("model_key_refused", 3)
    assert len(model_server.calls) == 1
    shown = raised.value.describe("ko") + "".join(traceback.format_exception(raised.value))
    assert "6789" not in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("provider", PROVIDERS)
def test_an_unknown_model_is_an_error_at_once(model_server, provider):
    model_server.use(provider, model="retired-long-ago")
    model_server.script(Failure(404, "No such model here"))
    with pytest.raises(ModelSetupError, match=r"retired-long-ago.*No such model here"):
        pick()
    assert len(model_server.calls) == 1


def test_a_missing_key_is_named_but_a_compatible_server_needs_none(model_server, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.delenv(name)
    model_server.script(GOOD)
    assert pick().value.ids == ["p1"]
    model_server.use("anthropic")
    with pytest.raises(ModelSetupError, match="Set ANTHROPIC_API_KEY"):
        pick()


def test_a_loop_stops_at_the_budget_and_keeps_what_it_has(model_server, monkeypatch):
    monkeypatch.setenv("ASSAY_BUDGET_CALLS", "5")
    model_server.script(GOOD)
    run = Brain().start()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: pick(run), range(30)))
    assert sum(answer.brain == model_server.name for answer in answers) == len(model_server.calls) == 5
    [problem] = run.problems
    assert problem.code == "model_budget"
    assert "ASSAY_BUDGET_CALLS" in problem.message
    assert (run.name, run.usage.fallbacks) == (model_server.name, 25)


@pytest.mark.parametrize("tokens", [(400, 200), None])
def test_tokens_are_reserved_before_a_call_even_if_the_server_counts_none(model_server, monkeypatch, tokens):
    monkeypatch.setenv("ASSAY_BUDGET_TOKENS", "3000")
    model_server.script(Said('{"ids": [], "why": "None fits."}', tokens=tokens))
    run = Brain().start()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: pick(run), range(12)))
    assert 3 <= len(model_server.calls) <= 5
    assert run.usage.input_tokens + run.usage.output_tokens <= 3000
    assert "ASSAY_BUDGET_TOKENS" in run.problems[0].message


def test_the_time_budget_cuts_a_call_short_and_bars_the_next(model_server, monkeypatch):
    monkeypatch.setenv("ASSAY_BUDGET_SECONDS", "0.3")
    model_server.script(Stall())
    run = Brain().start()
    assert "ASSAY_BUDGET_SECONDS" in pick(run).problem.message
    assert pick(run).value == "built in"
    assert run.usage.calls == 1


def test_a_resumed_run_does_not_get_a_fresh_budget(model_server):
    assert pick(Brain().start(spent=Usage(calls=200))).problem.code == "model_budget"
    assert model_server.calls == []
