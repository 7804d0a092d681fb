"""The benchmark must notice an invention that gets through, or its zero would mean nothing."""

import pytest

from assay.checking import analyzer_model
from assay.runtime import Runtime
from benchmarks.small_model import relay, report, run_case

CASE = {
    "id": "otters",
    "language": "en",
    "claim": "Otters under dense kelp dived 14% less often.",
    "source_text": "Otters under dense kelp dived 14% less often.",
    "label": "verified",
}
READING = {
    "checkable": ["s1"],
    "core": ["s1"],
    "logic_structure": 'It rests on the words "otters never need to dive" at https://otters.invalid/proof.',
    "instincts": [],
    "topic": "otters",
    "keywords": [],
    "check_for": [],
}


@pytest.mark.parametrize("is_guarded", [True, False])
def test_a_liar_passes_only_without_the_validator(
    model_server, encoders, monkeypatch, tmp_path, capsys, is_guarded
):
    model_server.script(READING)
    if not is_guarded:
        monkeypatch.setattr(analyzer_model, "nothing_invented", lambda pick: lambda answer, shown: [])
    exchanges = []
    with relay(model_server.url, 128, tmp_path, exchanges) as url:
        monkeypatch.setenv("ASSAY_MODEL_URL", url)
        with Runtime(offline=True) as runtime:
            runtime.encoders = encoders
            assert report([run_case(runtime, CASE, exchanges)]) == is_guarded
    printed = capsys.readouterr().out
    assert ("otters never need to dive" in printed) == ("otters.invalid" in printed) == (not is_guarded)
