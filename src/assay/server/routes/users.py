"""Accounts, as an admin manages them."""

from fastapi import APIRouter
from pydantic import Field, StrictBool

from assay.accounts.limits import OwnLimits
from assay.accounts.passwords import LONGEST
from assay.accounts.users import Role, User, Users
from assay.server.bodies import Body
from assay.server.dependencies import Admin, CallerRuntime
from assay.server.paging import Page, Paging

router = APIRouter(prefix="/users", tags=["accounts"])


class NewUser(Body):
    """An account to add."""

    name: str = Field(max_length=200)
    password: str = Field(max_length=LONGEST)
    role: Role = "member"


class UserChange(Body):
    """What is left out stays as it is. `own_limits` replaces all three."""

    role: Role | None = None
    disabled: StrictBool | None = None
    own_limits: OwnLimits | None = None
    password: str | None = Field(default=None, max_length=LONGEST)


@router.get("")
def list_users(admin: Admin, runtime: CallerRuntime, paging: Paging) -> Page[User]:
    """By name."""
    return paging.of(Users(runtime.database).all())


@router.post("", status_code=201)
def create_user(admin: Admin, body: NewUser, runtime: CallerRuntime) -> User:
    """Add an account."""
    return Users(runtime.database).add(body.name, body.password, body.role)


@router.patch("/{user_id}")
def change_user(user_id: str, admin: Admin, body: UserChange, runtime: CallerRuntime) -> User:
    """Change a role, limits or a password, or shut a user out. Their work is kept."""
    users = Users(runtime.database)
    return users.change(users.get(user_id), **dict(body))
