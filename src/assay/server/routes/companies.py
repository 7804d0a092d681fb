"""Companies, their funds, and sponsoring."""

from functools import partial

from fastapi import APIRouter
from pydantic import Field

from assay.errors import ForbiddenError
from assay.lab import rules
from assay.lab.projects import get_project, visible_to
from assay.lab.society.board import ProjectStanding, standing_of
from assay.lab.society.companies import (
    CompanyProfile,
    add_company,
    company_profile,
    find_companies,
    funds_of,
    get_company,
    grant,
    read_logo,
)
from assay.lab.society.moments import lab_now
from assay.lab.society.sponsors import sponsor
from assay.lab.society.wallets import WalletLine, wallet_lines
from assay.server.bodies import Body, decoded
from assay.server.dependencies import Admin, Caller, CallerRuntime
from assay.server.paging import Page, Paging
from assay.server.readers import AnyReader, KnownReader, refuse_one_too_many
from assay.store.tables.society import companies

router = APIRouter(tags=["society"])


class NewCompany(Body):
    """`logo` is a PNG, JPEG, GIF or WebP picture, in base64 or as a `data:` address."""

    name: str
    logo: str | None = None


class NewGrant(Body):
    """LBC from the treasury."""

    amount: int = Field(ge=1, le=rules.LARGEST_GRANT, strict=True)


class NewSponsorship(Body):
    """A company of the caller's."""

    company_id: str


@router.get("/companies")
def list_companies(reader: AnyReader, runtime: CallerRuntime, paging: Paging) -> Page[CompanyProfile]:
    """By name."""
    with runtime.database.read() as connection:
        return paging.fetch(
            lambda limit, offset: [
                company_profile(connection, company, reader.owner)
                for company in find_companies(connection, limit=limit, offset=offset)
            ]
        )


@router.post("/companies", status_code=201)
def create_company(
    body: NewCompany, caller: Caller, reader: KnownReader, runtime: CallerRuntime
) -> CompanyProfile:
    """It has no funds until an admin grants some."""
    logo = read_logo(decoded(body.logo).data) if body.logo else None
    with runtime.database.write() as connection:
        refuse_one_too_many(connection, companies, rules.MOST_COMPANIES_OF_A_USER, reader)
        return company_profile(
            connection, add_company(connection, body.name, caller.owner, lab_now(), logo=logo), reader.owner
        )


@router.post("/companies/{company_id}/grant")
def grant_funds(
    company_id: str, body: NewGrant, _admin: Admin, reader: KnownReader, runtime: CallerRuntime
) -> CompanyProfile:
    """Give a company funds."""
    with runtime.database.write() as connection:
        grant(connection, company_id, body.amount, lab_now())
        return company_profile(connection, get_company(connection, company_id), reader.owner)


@router.get("/companies/{company_id}/wallet")
def list_company_wallet(
    company_id: str, reader: AnyReader, runtime: CallerRuntime, paging: Paging
) -> Page[WalletLine]:
    """Its grants, pledges and refunds, newest first."""
    with runtime.database.read() as connection:
        account = funds_of(get_company(connection, company_id).id)
        return paging.fetch(partial(wallet_lines, connection, account, reader.owner, reader.language))


@router.post("/research/projects/{project_id}/sponsor")
def sponsor_project(
    project_id: str, body: NewSponsorship, reader: KnownReader, runtime: CallerRuntime
) -> ProjectStanding:
    """Escrow the most that the company could owe. It matches the pool, and gets the rest back."""
    with runtime.database.write() as connection:
        project = get_project(connection, project_id, visible_to(reader.owner))
        company = get_company(connection, body.company_id)
        if company.owner != reader.owner:
            raise ForbiddenError("society.not_your_company", name=company.name)
        sponsor(connection, project_id, company.id, lab_now())
        return standing_of(connection, project, reader.owner, reader.language, lab_now())
