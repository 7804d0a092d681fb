"""Self-contained HTML pages: no script, and nothing loaded from anywhere."""

from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from assay.exports import wording
from assay.messages import Language, say


def render_page(template: str, language: Language, /, **values: object) -> str:
    """Fill in a template, which may call `say(key)` and the functions of `wording`. All text is escaped."""
    translate = partial(_say_in, language)
    return _environment().get_template(template).render(language=language, say=translate, **values)


def _say_in(language: Language, key: str, /, **values: object) -> str:
    return say(key, language, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("assay.exports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["wording"] = wording
    return environment
