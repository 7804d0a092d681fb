import pytest

from assay.brain.asking import Brain
from assay.checking.analyzer_model import ModelBias, analyze_with_model

SENTENCES = [
    "The ferry is doomed.",
    "It carried 4,200 people in May.",
    "Fares rose by 8% last year.",
    "Act now, or lose it for ever!",
]
READING = {
    "checkable": ["s2"],
    "core": ["s3", "s2", "s3"],
    "logic_structure": "Two figures are offered for a forecast that neither supports.",
    "instincts": [
        {"sentence": "s4", "type": "urgency_instinct", "confidence": 0.9},
        {"sentence": "s2", "type": "size_instinct", "confidence": 0.2},
    ],
    "topic": "The ferry's future",
    "keywords": ["ferry", "fares"],
    "check_for": ["Whether the 8% is before inflation"],
}


def test_the_model_picks_sentences_by_id_on_the_quality_label_with_thinking(model_server):
    model_server.use("google", "QUALITY")
    model_server.script(READING)
    analysis = analyze_with_model(Brain().start(), SENTENCES)
    assert (analysis.core, analysis.checkable, analysis.seen) == ((2, 1), (1, 2), {0, 1, 2, 3})
    assert analysis.biases == (ModelBias(sentence=3, type="urgency_instinct", confidence=0.9),)
    [call] = model_server.calls
    assert "MEDIUM" in str(call.body["generationConfig"]["thinkingConfig"])


@pytest.mark.parametrize(
    "change",
    [
        {"core": ["s9"]},
        {"core": ["Fares rose by 8% last year."]},
        {"core": ["s1", "s2", "s3", "s4"]},
        {"instincts": [{"sentence": "s0", "type": "fear_instinct", "confidence": 1}]},
        {"logic_structure": 'It says that "the ferry has already sunk".'},
        {"logic_structure": "It leans on a report by Lloyd's."},
        {"logic_structure": "s2 supports s1."},
        {"logic_structure": "두 수치가 결론을 뒷받침하지 못합니다."},
        {"check_for": ["Whether fares rose by 80%"]},
        {"keywords": ["https://ferries.example/truth"]},
    ],
    ids=str,
)
def test_a_reading_with_anything_made_up_is_not_used(model_server, change):
    model_server.script(READING | change)
    run = Brain().start()
    assert analyze_with_model(run, SENTENCES) is None
    assert [(problem.code, problem.subject) for problem in run.problems] == [("model_invalid", "analyzer")]


@pytest.mark.parametrize(
    ("language", "note"), [("en", "The figures stand alone."), ("ko", "수치만 나열되어 있습니다.")]
)
def test_a_small_window_still_shows_the_opening_and_the_likeliest_claims(model_server, language, note):
    model_server.pages = {}
    model_server.script(
        READING | {"core": ["s901"], "instincts": [], "logic_structure": note, "check_for": []}
    )
    sentences = [f"The ferry made {number} crossings that week." for number in range(1_000)]
    analysis = analyze_with_model(Brain().start(language), sentences, prefer=[900])
    assert analysis.core == (900,)
    assert {0, 900} < analysis.seen
    assert 30 < len(analysis.seen) < 400
