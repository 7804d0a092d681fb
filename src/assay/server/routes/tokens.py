"""The caller's bearer tokens."""

from fastapi import APIRouter
from pydantic import Field

from assay.accounts.credentials import LONGEST_NAME, MOST_DAYS, Credentials, IssuedToken, Token
from assay.server.bodies import Body
from assay.server.dependencies import Caller, CallerRuntime
from assay.server.paging import Page, Paging
from assay.server.routes.session import WithAccounts

router = APIRouter(prefix="/tokens", tags=["accounts"])


class NewToken(Body):
    """What a token is for, and for how many days. With no `days` it lasts until it is revoked."""

    name: str = Field(default="", max_length=LONGEST_NAME)
    days: int | None = Field(default=None, ge=1, le=MOST_DAYS)


@router.get("")
def list_tokens(caller: Caller, runtime: CallerRuntime, paging: Paging) -> Page[Token]:
    """Newest first, without their secrets."""
    return paging.of(Credentials(runtime.database).tokens(caller.owner))


@router.post("", status_code=201)
def create_token(caller: Caller, body: NewToken, runtime: CallerRuntime, _: WithAccounts) -> IssuedToken:
    """A token that may do whatever its user may."""
    return Credentials(runtime.database).issue_token(caller.owner, body.name, body.days)


@router.delete("/{token_id}", status_code=204)
def revoke_token(token_id: str, caller: Caller, runtime: CallerRuntime) -> None:
    """It stops working at once."""
    Credentials(runtime.database).revoke_token(caller.owner, token_id)
