import asyncio
import base64
import json
import subprocess
import sys

import pytest

from assay.brain.asking import Brain
from assay.brain.requests import Exchange
from assay.config.models import BUILT_IN, ModelLabel
from tests.brain.picking import GOOD, PASSAGES, PROVIDERS, Picked, pick
from tests.support.model_server import KEY, Failure, Said

GOOD_TEXT = json.dumps(GOOD)


@pytest.mark.parametrize("provider", [*PROVIDERS, "ollama"])
def test_a_good_answer_is_typed_and_accounted_for(model_server, provider):
    model_server.use(provider)
    model_server.script(GOOD)
    run = Brain().start()
    answer = pick(run)
    assert (answer.value, answer.brain, answer.repairs) == (Picked(**GOOD), model_server.name, 0)
    assert (run.name, run.problems) == (model_server.name, ())
    assert (run.usage.calls, run.usage.input_tokens, run.usage.output_tokens) == (1, 100, 20)
    assert run.usage.served_by == (model_server.name.partition(":")[2],)
    [call] = model_server.calls
    assert call.passages == PASSAGES
    assert "at most 2" in call.text
    assert (KEY in str(call.headers)) == (provider != "ollama")


@pytest.mark.parametrize(
    ("provider", "schema", "cap"),
    [
        ("openai", lambda b: b["response_format"]["json_schema"]["schema"], lambda b: b["max_tokens"]),
        (
            "google",
            lambda b: b["generationConfig"]["responseJsonSchema"],
            lambda b: b["generationConfig"]["maxOutputTokens"],
        ),
        ("anthropic", lambda b: b["output_config"]["format"]["schema"], lambda b: b["max_tokens"]),
    ],
)
def test_the_schema_and_a_cap_go_where_each_provider_reads_them(model_server, provider, schema, cap):
    model_server.use(provider)
    model_server.script(GOOD)
    pick(max_output_tokens=300)
    body = model_server.calls[0].body
    assert set(schema(body)["properties"]) == {"ids", "why"}
    assert 300 <= cap(body) <= 2_300


@pytest.mark.parametrize(
    ("provider", "thinks"),
    [
        ("openai", lambda body: body.get("reasoning_effort") != "none"),
        ("google", lambda body: "MEDIUM" in str(body["generationConfig"]["thinkingConfig"])),
        ("anthropic", lambda body: body.get("thinking", {}).get("type") in ("enabled", "adaptive")),
    ],
)
def test_thinking_is_switched(model_server, provider, thinks):
    model_server.use(provider)
    model_server.script(Said(GOOD_TEXT, thought='Perhaps {"ids": ["p2"], "why": "No."}'))
    assert [pick(thinking=on).value.ids for on in (True, False)] == [["p1"], ["p1"]]
    assert [thinks(call.body) for call in model_server.calls] == [True, False]


def test_a_key_alone_spends_nothing_and_loads_no_sdk(model_server, monkeypatch):
    monkeypatch.delenv("ASSAY_MODEL")
    program = (
        "import sys; from tests.brain.picking import pick; answer = pick();"
        "print(answer.value, answer.brain, answer.problem,"
        " {'pydantic_ai', 'openai', 'anthropic', 'google.genai', 'httpx2'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout == f"built in {BUILT_IN} None set()\n"
    assert model_server.calls == []


def test_a_label_without_a_model_is_no_problem(model_server):
    run = Brain().start()
    assert pick(run, label=ModelLabel.VISION).value == "built in"
    assert (run.problems, run.usage.fallbacks, model_server.calls) == ((), 0, [])


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{GOOD_TEXT}\n```",
        f"Sure! Here is {{the}} answer:\n{GOOD_TEXT}\nAnything else?",
        f'<think>Maybe {{"ids": ["p2"], "why": "No."}}</think>\n{GOOD_TEXT}',
    ],
)
def test_wrapped_json_is_read_without_a_repair(model_server, text):
    model_server.script(text)
    assert pick().value == Picked(**GOOD)
    assert len(model_server.calls) == 1


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ("The ferry was busy.", "not_json"),
        (GOOD_TEXT[:-9], "not_json"),
        (Said(GOOD_TEXT[:-9], ending="cut_off"), "cut_off"),
        ("", "empty"),
        ("and the ferry " * 400, "repetition"),
        ("and the ferry " * 100_000, "cut_off"),
        ({"ids": ["p1"], "why": "It is so. " * 200}, "repetition"),
        ({"ids": "p1"}, "schema"),
        ({"ids": ["INVENTED"], "why": "It says so."}, "unknown_id"),
        ({"ids": ["p1"], "why": "See https://INVENTED.example/page."}, "address"),
        ({"ids": ["p1"], "why": 'It says "the INVENTED ferry sank twice".'}, "quotation"),
        ({"ids": ["p1"], "why": "It gives the count. 그리고 이것은 한국어 문장입니다."}, "language"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_bad_answer_is_repaired_twice_and_then_replaced(model_server, reply, code):
    model_server.script(reply)
    run, repairs = Brain().start(), []
    answer = pick(run, repairs.append)
    assert (answer.value, answer.brain, answer.repairs, run.name) == ("built in", BUILT_IN, 2, BUILT_IN)
    assert [(repair.number, repair.flaws[0].code) for repair in repairs] == [(1, code), (2, code)]
    assert (run.usage.calls, run.usage.repairs, run.usage.fallbacks) == (3, 2, 1)
    assert repairs[0].flaws[0].message in model_server.calls[1].text
    assert len(model_server.calls[2].text) < 5_000
    assert run.problems == (answer.problem,)
    assert (answer.problem.code, answer.problem.subject) == ("model_invalid", "picker")
    assert "invented" not in answer.problem.message.lower()


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("first", [Said(""), Said(GOOD_TEXT, ending="cut_off")])
def test_an_empty_or_unfinished_answer_is_repaired_on_every_provider(model_server, provider, first):
    model_server.use(provider)
    model_server.script(first, GOOD)
    answer = pick()
    assert (answer.value, answer.repairs) == (Picked(**GOOD), 1)


@pytest.mark.parametrize(
    "why", ["It gives the count.", "승객 수가 나옵니다. It also names the month of the count."]
)
def test_a_korean_question_answered_in_english_is_repaired_in_korean(model_server, why):
    model_server.script({"ids": ["p1"], "why": why}, {"ids": ["p1"], "why": "승객 수가 나옵니다."})
    answer = pick(language="ko")
    assert (answer.value.why, answer.repairs) == ("승객 수가 나옵니다.", 1)
    assert "2개까지" in model_server.calls[0].text
    assert "끝까지 한국어로" in model_server.calls[1].text


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_content_filter_is_not_argued_with(model_server, provider):
    model_server.use(provider)
    model_server.script(Said(ending="blocked"))
    assert pick().problem.code == "model_blocked"
    assert len(model_server.calls) == 1


@pytest.mark.parametrize("provider", ["google", "anthropic"])
def test_history_keeps_its_thought_signatures_through_json(model_server, provider):
    model_server.use(provider)
    model_server.script(
        "Not JSON, and not worth keeping.", Said(GOOD_TEXT, thought="Hm.", signature=b"signed!!!")
    )
    stored = json.dumps([turn.model_dump(mode="json") for turn in pick(thinking=True).history])
    history = [Exchange(**turn) for turn in json.loads(stored)]
    answer = pick(thinking=True, history=history, inputs={"question": "And in June?"})
    sent = json.dumps(model_server.calls[-1].body)
    assert base64.b64encode(b"signed!!!").decode() in sent
    assert "How many people" in sent
    assert "not worth keeping" not in sent
    assert len(answer.history) == 2


@pytest.mark.parametrize("parts", [None, [], [{"kind": "from another version"}]])
def test_a_turn_without_readable_parts_is_replayed_as_text(model_server, parts):
    model_server.script(GOOD)
    pick(history=[Exchange(asked="Is there a ferry?", answered="There is one.", parts=parts)])
    assert model_server.calls[0].body["messages"][2] == {"role": "assistant", "content": "There is one."}


def test_a_server_without_schemas_is_asked_plainly_from_then_on(model_server):
    model_server.script(
        lambda call: Failure(400, "No response_format") if "response_format" in call.body else GOOD
    )
    run = Brain().start()
    assert [pick(run).value.ids for _ in range(2)] == [["p1"], ["p1"]]
    assert len(model_server.calls) == 3


def test_a_caller_may_be_inside_an_event_loop(model_server):
    async def notebook_cell():
        return pick()

    model_server.script(GOOD)
    assert asyncio.run(notebook_cell()).value == Picked(**GOOD)
