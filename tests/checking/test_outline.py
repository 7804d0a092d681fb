import pytest

from assay.checking.citations.sentences import read_citations
from assay.checking.findings import find_differences
from assay.checking.outline import find_keywords
from assay.evidence.receipts import make_receipt
from assay.evidence.verdicts import unchecked
from assay.sources.records import source_from_text


@pytest.mark.parametrize(
    ("title", "body", "first"),
    [
        ("[Opinion] The ferry is back", "Fares on the ferry rose. Fares may rise again.", ("ferry",)),
        ("[칼럼] 택시가 바꿨다", "마을에 택시가 왔다. 마을은 조용하다.", ("택시", "마을")),
    ],
)
def test_keywords_are_what_the_title_and_the_text_return_to(title, body, first):
    keywords = find_keywords(title, read_citations(source_from_text(body)).sentences)
    assert keywords[: len(first)] == first
    assert not {"Opinion", "칼럼"} & set(keywords)


@pytest.mark.parametrize(
    ("written", "name", "quote"),
    [
        ("Fares [12] rose by 78%, the review shows.", "the review", "Fares rose by 7.8%."),
        ("항만 보고서에 따르면 운임은 [12] 78% 올랐다.", "항만 보고서", "운임은 7.8% 올랐다."),
    ],
)
def test_a_marker_and_the_sources_name_are_not_highlighted(written, name, quote):
    receipts = (make_receipt(source_from_text(quote), 0, len(quote)),)
    verdict = unchecked(written, "partly_supported", "").model_copy(update={"receipts": receipts})
    spans = find_differences(written, verdict, written.replace("[12] ", ""), [name]).claim
    assert [written[start:end] for start, end in spans] == ["78%"]
