"""Short posts that state what happened. Their facts are stored, so each reader gets their own language."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select, update

from assay.lab import rules
from assay.lab.citizens import get_citizen
from assay.lab.posts import add_post
from assay.lab.records import Draft, Json, Project
from assay.lab.society.moments import month_in_words, month_of
from assay.lab.society.searching import index_post
from assay.messages import LANGUAGES, Language, say
from assay.sources.markup import escaped
from assay.store.tables.society import episodes

_TOLD = select(episodes.c.key).where(episodes.c.key == bindparam("key"))


def tell(
    connection: Connection,
    kind: rules.EpisodeKind,
    project: Project,
    now: datetime,
    *,
    citizen_id: str | None = None,
    event: str | None = None,
    **facts: object,
) -> bool:
    """Post an episode, once for each kind and `event`, which is by default the project."""
    key = f"{kind}:{event or project.id}"
    if not project.public or connection.scalar(_TOLD, {"key": key}):
        return False
    details: Json = {"kind": kind, "citizen_id": citizen_id, "facts": facts | {"title": project.title}}
    if citizen_id:
        citizen = get_citizen(connection, citizen_id)
        details["names"] = {language: citizen.name_in(language) for language in LANGUAGES}
    told = {language: wording(details, language) for language in LANGUAGES}
    title, text = told[project.language]
    draft = Draft(title=title, summary=text, markdown=escaped(text), details=details)
    post = add_post(connection, "episode", draft, project.language, now, project.id)
    row = {"key": key, "post_id": post.id, "kind": kind, "month": month_of(now)}
    connection.execute(episodes.insert(), row | {"episode_score": rules.EPISODE_SCORES[kind]})
    titles = (title for title, _ in told.values())
    index_post(
        connection, post.id, "", " ".join([*titles, project.title, *details.get("names", {}).values()])
    )
    return True


def wording(told: Json, language: Language) -> tuple[str, str]:
    """An episode's title and text."""
    facts = told["facts"] | {"name": told.get("names", {}).get(language)}
    if "month" in facts:
        facts["month"] = month_in_words(facts["month"], language)
    key = f"episodes.{told['kind']}"
    return say(f"{key}_title", language, **facts), say(key, language, **facts)


def rank_publication(connection: Connection, project_id: str, grade: rules.Grade) -> None:
    """A better grade makes a publication bigger news."""
    bonus = rules.EPISODE_SCORE_PER_GRADE_POINT * rules.GRADE_POINTS[grade]
    told = update(episodes).where(episodes.c.key == f"publication:{project_id}")
    connection.execute(told, {"episode_score": rules.EPISODE_SCORES["publication"] + bonus})
