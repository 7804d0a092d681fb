import re
import string
from pathlib import Path

import pytest

import assay.messages
from assay.messages import LANGUAGES, catalogue
from assay.messages.particles import with_particle

AREAS = sorted(path.stem for path in Path(assay.messages.__file__).parent.glob("*.toml"))


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_both_languages_with_the_same_fields(area):
    for name, templates in catalogue(area).items():
        assert set(templates) == set(LANGUAGES), name
        assert fields(templates["en"]) == fields(templates["ko"]), name


def test_every_message_that_the_code_names_exists():
    named = re.compile(rf'(?:say|Error)\(\s*"({"|".join(AREAS)})\.(\w+)"')
    source = "".join(path.read_text("utf-8") for path in Path(assay.__file__).parent.rglob("*.py"))
    used = set(named.findall(source))
    assert len(used) > 100
    assert {(area, name) for area, name in used if name not in catalogue(area)} == set()


@pytest.mark.parametrize(
    ("word", "particle", "joined"),
    [("책", "은", "책은"), ("자료", "은", "자료는"), ("서울", "으로", "서울로")],
)
def test_a_particle_suits_the_word_before_it(word, particle, joined):
    assert with_particle(word, particle) == joined
