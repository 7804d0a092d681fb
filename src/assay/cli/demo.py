"""`assay demo`."""

from assay.cli.check import print_check, progress_on
from assay.cli.options import JsonOption, LanguageOption, open_runtime


def demo(language: LanguageOption = None, as_json: JsonOption = False) -> None:
    """Check a bundled, invented article that shows all four verdicts."""
    from assay.checking.example import start_example
    from assay.checking.pipeline import run_check
    from assay.checking.steps import Steps
    from assay.store.tables.owners import LOCAL_OWNER

    with open_runtime(offline=True, language=language) as (runtime, bars):
        check_id = start_example(runtime, LOCAL_OWNER, runtime.language)
        result = run_check(Steps(runtime, LOCAL_OWNER, check_id, progress_on(bars)))
    hints = [("hints.own_text", "assay check article.md --all"), ("hints.open_app", "assay serve")]
    print_check(result, as_json=as_json, hints=hints)
