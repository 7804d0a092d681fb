"""Posts, and putting a report on the plaza."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, select, update

from assay.errors import ConflictError, NotFoundError
from assay.lab import log, rules
from assay.lab.citizens import change_credit
from assay.lab.projects import change_project, get_project
from assay.lab.records import Draft, Post
from assay.lab.teams import members_of
from assay.messages import Language
from assay.store.ids import new_id
from assay.store.tables.lab import posts


def add_post(
    connection: Connection,
    kind: Literal["research", "episode"],
    draft: Draft,
    language: Language,
    now: datetime,
    project_id: str | None = None,
) -> Post:
    """Store a post. An episode is on the plaza at once, and a report when it is put there."""
    post = Post(
        **dict(draft),
        id=new_id(),
        type=kind,
        project_id=project_id,
        language=language,
        created_at=now,
        posted_at=now if kind == "episode" else None,
    )
    connection.execute(posts.insert(), dict(post))
    return post


def get_post(connection: Connection, post_id: str) -> Post:
    """One post, which must exist."""
    if row := connection.execute(select(posts).where(posts.c.id == post_id)).mappings().first():
        return Post.model_validate(row)
    raise NotFoundError("lab.post_not_found", id=post_id)


def put_on_plaza(connection: Connection, project_id: str, now: datetime) -> None:
    """Make a finished report public, pin it and credit its team. Doing so again changes nothing."""
    post_id = get_project(connection, project_id).published_post_id
    if post_id is None:
        raise ConflictError("lab.no_report_to_post")
    private = update(posts).where(posts.c.id == post_id, posts.c.posted_at.is_(None))
    if connection.execute(private, {"posted_at": now, "pinned_until": now + rules.PINNED_FOR}).rowcount:
        change_project(connection, project_id, public=True)
        for member in members_of(connection, project_id):
            change_credit(connection, member.citizen_id, rules.CREDIT_FOR_PUBLISHING)
        log.record(connection, "posted", now, project_id, post_id=post_id)
