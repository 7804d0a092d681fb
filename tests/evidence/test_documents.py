"""Claims against a whole document, where other figures and other topics stand in the way."""

import pytest

from assay.evidence.engine import Engine
from assay.sources.records import source_from_text

AUDIT = """Tarnby Insulation Scheme: Audit

The scheme surveyed 1,600 homes. It ran from 2019 until 2024. The office is in the old customs house.
Installers were hired locally. Of the homes, 400 were found to be damp.
Households with an oil boiler saved £410 a year. Households with a gas boiler saved £35 a year.
The scheme fitted 1,284 lofts, against a target of 2,000.
In the survey, 81% said they were satisfied. Noise was raised by 9% of respondents.
In the Quay ward, 44% of fittings were late; overall the rate was 12%.
The council first said the scheme cost £9 million, but revised the figure to £11 million.
A petition against the fees had 1,512 signatures. Damp homes were associated with more myocardial infarctions.
The mayor said: "The fitters worked well on the north bank, but on the south bank they failed."
"""


@pytest.fixture(scope="module")
def verify(encoders):
    return lambda claim: Engine(encoders).verify(claim, [source_from_text(AUDIT)])


@pytest.mark.parametrize(
    "claim",
    [
        "A quarter of the homes were found to be damp.",
        "The scheme ran for five years.",
        "More than 1,500 people signed a petition against the fees.",
        "Damp homes were associated with more heart attacks.",
        "Households with an oil boiler saved £410 a year.",
        "In the Quay ward, 44% of fittings were late.",
        "The scheme cost £11 million.",
    ],
)
def test_a_faithful_claim_is_verified(verify, claim):
    assert verify(claim).status == "verified"


@pytest.mark.parametrize(
    ("reason", "claim"),
    [
        ("number_mismatch", "In the survey, 90% said they were satisfied."),
        ("scope_dropped", "Households saved £410 a year."),
        ("scope_dropped", "44% of fittings were late."),
        ("outdated", "The scheme cost £9 million."),
        ("quote_clipped", 'The mayor said: "The fitters worked well."'),
        ("not_in_source", "The scheme cut asthma admissions by 23%."),
        ("not_in_source", "어느새 해가 떠올랐다."),
    ],
)
def test_each_fault_is_named(verify, reason, claim):
    assert verify(claim).reasons[:1] == (reason,)


def test_the_size_of_a_study_is_part_of_the_claim(verify):
    assert verify("A survey of 9,000 homes found that installers were hired locally.").status != "verified"


def test_a_sentence_that_only_shares_a_word_is_no_receipt(verify):
    verdict = verify("The council's scheme fitted nearly 1,300 lofts.")
    assert [receipt.quote for receipt in verdict.receipts] == [
        "The scheme fitted 1,284 lofts, against a target of 2,000."
    ]


@pytest.mark.parametrize(
    ("source", "faithful", "unfaithful", "reason"),
    [
        (
            'Ada Lind chairs the board. "We are keeping an open mind," said director Tom Vey.',
            'Tom Vey said: "We are keeping an open mind."',
            'Ada Lind said: "We are keeping an open mind."',
            "name_mismatch",
        ),
        (
            '수사는 김도윤 경감이 맡았다. 박서연 서장은 "피해가 더 늘 수 있다"고 말했다.',
            '박서연 서장은 "피해가 더 늘 수 있다"고 말했다.',
            '김도윤 경감은 "피해가 더 늘 수 있다"고 말했다.',
            "name_mismatch",
        ),
        (
            "Punctuality was 93% for ferries and 81% for buses.",
            "Ferries were more punctual than buses.",
            "Buses were more punctual than ferries.",
            "direction_flipped",
        ),
        (
            "The tower opened in 1931. It was the tallest in the region until 1972.",
            "The tower was once the tallest in the region.",
            "The tower is the tallest in the region.",
            "outdated",
        ),
        (
            "65세 이상 주민의 60%가 백신을 맞았다.",
            "65세 이상 주민의 60%가 백신을 맞았다.",
            "주민의 60%가 백신을 맞았다.",
            "scope_dropped",
        ),
    ],
)
def test_true_words_in_the_wrong_place_are_caught(encoders, source, faithful, unfaithful, reason):
    engine, sources = Engine(encoders), [source_from_text(source)]
    assert engine.verify(faithful, sources).status == "verified"
    assert engine.verify(unfaithful, sources).reasons[:1] == (reason,)
