"""The bundled example: a question with invented sources, in each language."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection

from assay.lab.research.commissions import commission
from assay.lab.research.desk import Reach
from assay.messages import Language
from assay.runtime import Runtime


def commission_example(
    runtime: Runtime,
    owner: str,
    language: Language,
    on_create: Callable[[Connection, str], None] = lambda connection, project_id: None,
) -> str:
    """Start the example like any other commission. It needs no network."""
    folder = Path(__file__).parent / "examples" / language
    paths = tuple(map(str, sorted((folder / "sources").iterdir())))
    reach = Reach(paths=paths, library=None, leads=False, offline=True)
    question = (folder / "question.txt").read_text(encoding="utf-8")
    return commission(runtime, owner, question, reach, language=language, on_create=on_create)
