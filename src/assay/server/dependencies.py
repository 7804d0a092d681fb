"""What a route may ask for, by annotating a parameter: `caller: Caller`, `runtime: CallerRuntime`..."""

from typing import Annotated

from fastapi import Depends, Request, Security
from fastapi.security import HTTPBearer

from assay.errors import ForbiddenError
from assay.messages import Language
from assay.runtime import Runtime
from assay.server.identities import Identity
from assay.server.languages import language_of
from assay.server.problems import NotSignedInError
from assay.store.work import Work

# The gate has already read the token. This only marks a route as protected in the OpenAPI document.
_bearer = HTTPBearer(auto_error=False, scheme_name="token")


async def _visitor(request: Request) -> Identity | None:
    identity: Identity | None = request.state.identity
    return identity


Visitor = Annotated[Identity | None, Depends(_visitor)]  # for a public route: None is nobody


async def _caller(visitor: Visitor, _token: Annotated[object, Security(_bearer)]) -> Identity:
    if visitor is None:
        raise NotSignedInError("server.not_signed_in")
    return visitor


Caller = Annotated[Identity, Depends(_caller)]


async def _admin(caller: Caller) -> Identity:
    if not caller.is_admin:
        raise ForbiddenError("server.admin_only")
    return caller


Admin = Annotated[Identity, Depends(_admin)]


async def _runtime(request: Request, visitor: Visitor) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime.for_owner(visitor.owner) if visitor else runtime


async def _work(request: Request) -> Work:
    work: Work = request.app.state.work
    return work


async def _language(request: Request) -> Language:
    return language_of(request)


CallerRuntime = Annotated[Runtime, Depends(_runtime)]  # its brain spends from the caller's allowance
DurableWork = Annotated[Work, Depends(_work)]
CallerLanguage = Annotated[Language, Depends(_language)]


async def _chosen_language(asked: CallerLanguage, language: Language | None = None) -> Language:
    return language or asked


ChosenLanguage = Annotated[Language, Depends(_chosen_language)]  # `?language=`, or else the caller's
