"""`assay audit`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from assay.cli.files import open_to_read
from assay.cli.options import JsonOption, LanguageOption
from assay.cli.terminal import interface_language, print_json, printable
from assay.messages import say


def audit(
    bundle: Annotated[
        Path, typer.Argument(metavar="BUNDLE", help="A zip from `assay export --format bundle`.")
    ],
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Recheck every hash and quote in a bundle, with no network and no model."""
    from assay.exports.auditing import audit_bundle
    from assay.exports.bundles import read_bundle

    language = language or interface_language((), os.environ)
    with open_to_read(bundle) as file:
        found = audit_bundle(read_bundle(file, bundle.name), language)
    if as_json:
        print_json(found.model_dump(mode="json"), indent=2)
    elif found.ok:
        print(say("audit.passed", language, snapshots=found.snapshots, receipts=found.receipts))
    else:
        for failure in found.failures:
            print(printable(" ".join(f"{failure.subject}: {failure.message}".split())))
        print(say("audit.failed", language, count=len(found.failures)))
    if not found.ok:
        raise typer.Exit(1)
