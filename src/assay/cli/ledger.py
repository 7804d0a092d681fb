"""`assay ledger`."""

import typer

from assay.cli.options import JsonOption, open_runtime
from assay.cli.terminal import print_json, printable
from assay.messages import say

ledger = typer.Typer(help="The books of LBC, Signal and shards.", no_args_is_help=True)


@ledger.command()
def audit(as_json: JsonOption = False) -> None:
    """Prove that every currency sums to zero and every escrow belongs to something open."""
    from assay.lab.projects import open_escrows
    from assay.ledger.auditing import audit_ledger

    with open_runtime() as (runtime, _), runtime.database.read() as connection:
        found = audit_ledger(connection, open_escrows(connection))
    if as_json:
        print_json(found.model_dump(mode="json"), indent=2)
    else:
        lines = [
            *(("total", total) for total in found.currencies),
            *(("wrong_balance", fault) for fault in found.wrong_balances),
            *(("stranded", fault) for fault in found.stranded),
            ("sound" if found.ok else "unsound", found),
        ]
        for name, record in lines:
            print(printable(say(f"ledger.{name}", runtime.language, **dict(record))))
    raise typer.Exit(0 if found.ok else 1)
