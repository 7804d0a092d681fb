import pytest

from assay.language.asides import without_asides
from assay.language.synonyms import find_abbreviations, find_terms


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("We measured body mass index (BMI) twice.", [("body mass index", "BMI")]),
        ("Levels of neutralizing antibody (nAb) fell.", [("neutralizing antibody", "nAb")]),
        ("다온도시공사(이하 '다온공사')는 밝혔다.", [("다온도시공사", "다온공사")]),
        ("에너지저장장치(ESS)용 소재", [("에너지저장장치", "ESS")]),
        ("The mayor (Labour) spoke in Leeds (UK).", []),
        ("석미래(누리은행)가 우승했다.", []),
    ],
)
def test_an_abbreviation_is_paired_with_its_name(text, found):
    assert find_abbreviations(text) == found


def test_the_longest_term_wins_and_quoted_words_are_left_alone():
    sentence = 'Heart attacks told us little, she said of "the flu season ahead".'
    assert [term.span.of(sentence) for term in find_terms(sentence)] == ["Heart attack"]


def test_statistics_are_set_aside_unless_the_claim_uses_them():
    sentence = "RESULTS: Masks cut transmission (OR 0.21, 95% CI 0.06 to 0.79) at home (in Leeds)."
    assert without_asides(sentence, "Masks work.") == "Masks cut transmission at home (in Leeds)."
    assert "OR 0.21" in without_asides(sentence, "The odds ratio was 0.21.")
