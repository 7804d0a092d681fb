"""The lab's accounts in the ledger."""

from datetime import datetime

from sqlalchemy import Connection

from assay.ledger.accounts import Account, escrow, wallet
from assay.ledger.transfers import Transfer, post


def holder_of(project_id: str) -> str:
    """The name under which a project holds its escrow and its snapshots."""
    return f"project:{project_id}"


def wallet_of(citizen_id: str) -> Account:
    """A citizen's LBC."""
    return wallet(f"citizen:{citizen_id}")


def escrow_of(project_id: str) -> Account:
    """A project's fee, stakes and pledges."""
    return escrow(holder_of(project_id))


def pay(
    connection: Connection,
    source: Account,
    target: Account,
    amount: int,
    now: datetime,
    *,
    reason: str,
    project_id: str | None = None,
    to_whom: object = "",
) -> bool:
    """Move LBC, once for each reason, project and `to_whom`. False if nothing moved."""
    transfer = transfer_for(source, target, amount, reason=reason, project_id=project_id, to_whom=to_whom)
    return post(connection, transfer, now)


def transfer_for(
    source: Account, target: Account, amount: int, *, reason: str, project_id: str | None, to_whom: object
) -> Transfer:
    """A transfer of LBC whose key is its reason, its project and `to_whom`."""
    return Transfer(
        key=f"lab:{reason}:{project_id or ''}:{to_whom}",
        currency="lbc",
        source=source,
        target=target,
        amount=amount,
        reason=reason,
        subject=project_id and holder_of(project_id),
    )
