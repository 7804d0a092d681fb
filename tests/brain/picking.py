"""A small job for the tests to ask of a model."""

from pydantic import BaseModel

from assay.brain.asking import Brain
from assay.brain.requests import Prompt, Request
from assay.brain.validators import known_ids, nothing_invented, right_language
from assay.config.models import ModelLabel

PASSAGES = {
    "p1": "The ferry carried 4,200 people in May, says https://harbour.example/report.",
    "p2": "The harbour was dredged last winter.",
}
GOOD = {"ids": ["p1"], "why": "It gives the count."}
PROVIDERS = ["openai", "google", "anthropic"]


class Picked(BaseModel):
    ids: list[str]
    why: str


def request(**changes):
    fields = {
        "label": ModelLabel.FAST,
        "prompt": Prompt("tests.brain", "pick"),
        "language": "en",
        "subject": "picker",
        "values": {"most": 2},
        "inputs": {"question": "How many people took the ferry?"},
        "passages": PASSAGES,
    }
    return Request(**fields | changes)


def pick(run=None, on_repair=lambda repair: None, **changes):
    return (run or Brain().start()).ask(
        request(**changes),
        Picked,
        validators=[
            known_ids(lambda answer: answer.ids),
            right_language(lambda answer: [answer.why]),
            nothing_invented(lambda answer: [answer.why]),
        ],
        fallback=lambda: "built in",
        on_repair=on_repair,
    )
