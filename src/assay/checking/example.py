"""The bundled example: an invented article with its sources, in each language."""

from collections.abc import Callable
from pathlib import Path

from assay.checking.steps import start_check
from assay.checking.storage import Options, Parts
from assay.messages import Language
from assay.runtime import Runtime


def example_article(language: Language) -> Path:
    """The article. What it cites, and the other views, are in `sources` beside it."""
    return Path(__file__).parent / "examples" / language / "article.md"


def start_example(
    runtime: Runtime, owner: str, language: Language, on_create: Callable[[Parts], None] = lambda parts: None
) -> str:
    """Store the example as a new check, to be run like any other. It needs no network."""
    article = example_article(language)
    sources = tuple(map(str, sorted((article.parent / "sources").iterdir())))
    options = Options(all_claims=True, offline=True, source_paths=sources, use_library=False)
    return start_check(runtime, owner, article, options, language=language, on_create=on_create)
