"""`assay demo`."""

from typing import Annotated

import typer

from assay.cli.check import print_check, progress_on
from assay.cli.options import JsonOption, LanguageOption, open_runtime
from assay.cli.research import follow, print_research


def demo(
    language: LanguageOption = None,
    as_json: JsonOption = False,
    research: Annotated[
        bool, typer.Option("--research", help="Have the lab write a report instead.")
    ] = False,
) -> None:
    """Check a bundled, invented article that shows all four verdicts."""
    from assay.checking.example import start_example
    from assay.checking.pipeline import run_check
    from assay.checking.steps import Steps
    from assay.store.tables.owners import LOCAL_OWNER

    with open_runtime(offline=True, language=language) as (runtime, bars):
        if research:
            from assay.lab.research.example import commission_example

            project_id = commission_example(runtime, LOCAL_OWNER, runtime.language)
            print_research(follow(runtime, bars, project_id), as_json=as_json)
            return
        check_id = start_example(runtime, LOCAL_OWNER, runtime.language)
        result = run_check(Steps(runtime, LOCAL_OWNER, check_id, progress_on(bars)))
    hints = [("hints.own_text", "assay check article.md --all"), ("hints.open_app", "assay serve")]
    print_check(result, as_json=as_json, hints=hints)
