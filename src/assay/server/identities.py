"""Who sent a request, and whether they may send another."""

import hmac
from dataclasses import dataclass

from fastapi.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from assay.accounts.credentials import Credentials, csrf_token
from assay.accounts.limits import AT_THIS_MACHINE, Limits, limits_for
from assay.accounts.rates import Rates
from assay.accounts.users import User
from assay.config.server import LimitSettings
from assay.config.settings import load
from assay.errors import BusyError, ForbiddenError
from assay.store.tables.owners import LOCAL_OWNER

SESSION_COOKIE = "assay_session"

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_SIGNING_IN = ("POST", "/api/v1/session")


@dataclass(frozen=True, kw_only=True)
class Identity:
    """Who is asking."""

    owner: str  # the id in the `owners` table
    name: str
    is_admin: bool
    limits: Limits


LOCAL = Identity(owner=LOCAL_OWNER, name=LOCAL_OWNER, is_admin=True, limits=AT_THIS_MACHINE)


class Doorkeeper:
    """Identifies callers on a server that requires accounts, and holds each to a rate."""

    def __init__(self) -> None:
        self._settings = load(LimitSettings)
        self.rates = Rates()

    async def admit(self, request: HTTPConnection) -> Identity | None:
        """The caller, or None for nobody. A secret that is not known counts as none."""
        identity = await self._identify(request)
        key = f"user:{identity.owner}" if identity else f"address:{address_of(request)}"
        most = identity and identity.limits.requests_per_minute
        if wait := self.rates.take(key, most or self._settings.requests_per_minute):
            raise BusyError("accounts.rate_limited", seconds=wait)
        return identity

    def identity_of(self, user: User) -> Identity:
        """A user, with the limits that hold for them."""
        is_admin = user.role == "admin"
        limits = limits_for(user.own_limits, self._settings, is_admin=is_admin)
        return Identity(owner=user.id, name=user.name, is_admin=is_admin, limits=limits)

    async def _identify(self, request: HTTPConnection) -> Identity | None:
        credentials = Credentials(request.app.state.runtime.database)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        user = None
        if scheme.lower() == "bearer":
            user = await run_in_threadpool(credentials.holder, "token", token.strip())
        elif secret := request.cookies.get(SESSION_COOKIE):
            user = await run_in_threadpool(credentials.holder, "session", secret)
            if user:
                _check_csrf(request, secret)
        return self.identity_of(user) if user else None


def address_of(request: HTTPConnection) -> str:
    """The client's address, as a trusted proxy reports it."""
    return request.client.host if request.client else ""


def _check_csrf(request: HTTPConnection, secret: str) -> None:
    method = request.scope["method"]
    if method in _SAFE_METHODS or (method, request.scope["path"]) == _SIGNING_IN:
        return
    if not hmac.compare_digest(request.headers.get("x-csrf-token", "").encode(), csrf_token(secret).encode()):
        raise ForbiddenError("accounts.bad_csrf_token")
