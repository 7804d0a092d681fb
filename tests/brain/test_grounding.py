import pytest

from assay.brain.asking import Brain
from assay.brain.grounding import ask_google
from assay.config.models import BUILT_IN
from assay.errors import InputError, OutsideError
from tests.support.model_server import Said

TEXT = "  **여객선** 승객은 늘었습니다.\n"
GROUNDING = {
    "webSearchQueries": ["여객선 승객"],
    "searchEntryPoint": {"renderedContent": "<style>.chip{}</style><a class='chip'>여객선 승객</a>"},
    "groundingChunks": [
        {"web": {"uri": "https://redirect.example/1", "title": "harbour.example"}},
        {"web": {"uri": "javascript:void(0)"}},
    ],
    "groundingSupports": [
        {"segment": {"endIndex": 15, "text": "  **여객선**"}, "groundingChunkIndices": [0]}
    ],
}


def test_googles_answer_comes_unmodified_and_is_kept_nowhere(model_server, home):
    model_server.use("google")
    model_server.script(Said(TEXT, thought="Let me search.", grounding=GROUNDING))
    run = Brain().start("ko")
    answer = ask_google(run, "여객선 승객이 늘었다.")
    assert answer.text == TEXT
    assert answer.suggestions_html == GROUNDING["searchEntryPoint"]["renderedContent"]
    assert [(link.title, link.url) for link in answer.links] == [
        ("harbour.example", "https://redirect.example/1")
    ]
    [call] = model_server.calls
    assert call.body["tools"] == [{"googleSearch": {}}]
    assert call.inputs == {"claim": "여객선 승객이 늘었다."}
    assert (run.usage.calls, run.name, list(home.iterdir())) == (1, BUILT_IN, [])


def test_an_answer_made_without_a_search_has_no_suggestions(model_server):
    model_server.use("google")
    model_server.script("It rose.")
    answer = ask_google(Brain().start(), "Ferry traffic rose.")
    assert (answer.text, answer.suggestions_html, answer.links) == ("It rose.", None, ())


@pytest.mark.parametrize(("ending", "code"), [("blocked", "model_blocked"), ("cut_off", "model_unfinished")])
def test_half_an_answer_is_an_error(model_server, ending, code):
    model_server.use("google")
    model_server.script(Said("It", ending=ending))
    with pytest.raises(OutsideError) as raised:
        ask_google(Brain().start(), "Ferry traffic rose.")
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("provider", "claim"), [("openai", "It rose."), ("google", " "), ("google", "a" * 5_001)]
)
def test_it_needs_a_gemini_model_and_a_claim(model_server, provider, claim):
    model_server.use(provider)
    with pytest.raises(InputError):
        ask_google(Brain().start(), claim)
    assert model_server.calls == []
