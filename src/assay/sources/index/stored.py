"""Reading the index of some collections."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from sqlalchemy import bindparam, func, or_, select, update

from assay.messages import Language
from assay.sources import snapshots
from assay.sources.index import fulltext
from assay.sources.index.ranking import Candidate, Place
from assay.sources.index.storing import holder
from assay.sources.records import Source
from assay.store.database import Database
from assay.store.tables.index import collections, documents, passages

_PLACE = (passages.c.document, passages.c.start, passages.c.end)


class StoredIndex:
    """The folders and library entries of one run. It sees nothing of any other collection."""

    def __init__(self, database: Database, collection_ids: Sequence[int]) -> None:
        self._database = database
        self._ids = collection_ids

    @cached_property
    def passage_count(self) -> int:
        """How many passages there are."""
        total = select(func.sum(collections.c.passage_count)).where(collections.c.id.in_(self._ids))
        with self._database.read() as connection:
            return connection.scalar(total) or 0

    def frequencies(self, terms: Sequence[str]) -> dict[str, int]:
        """How many passages have each term."""
        with self._database.read() as connection:
            return {term: fulltext.count(connection, self._ids, term) for term in terms}

    def candidates(self, terms: Sequence[str], limit: int) -> list[Candidate]:
        """The passages that best match any of the terms."""
        with self._database.read() as connection:
            found = fulltext.best(connection, "fulltext_passages", self._ids, terms, limit)
            rows = connection.execute(select(passages.c.id, *_PLACE).where(passages.c.id.in_(found)))
            return [Candidate(Place(*place), found[passage]) for passage, *place in rows]

    def named_by(self, terms: Sequence[str], limit: int) -> list[int]:
        """The documents whose names best match any of the terms."""
        with self._database.read() as connection:
            return list(fulltext.best(connection, "fulltext_names", self._ids, terms, limit))

    def documents(self, limit: int) -> list[int]:
        """The first documents that could be read."""
        readable = select(documents.c.id).where(
            documents.c.collection.in_(self._ids), documents.c.failure.is_(None)
        )
        with self._database.read() as connection:
            return list(connection.scalars(readable.order_by(documents.c.id).limit(limit)))

    def source(self, document: int) -> Source | None:
        """None if another process has just replaced it."""
        with self._database.read() as connection:
            return next(iter(snapshots.held_by(connection, holder(document))), None)

    def vectors(self, language: Language, model: str) -> dict[Place, bytes]:
        """What this model has embedded so far."""
        embedded = select(passages.c.vector, *_PLACE).where(
            passages.c.collection.in_(self._ids),
            passages.c.language == language,
            passages.c.embedded_by == model,
        )
        with self._database.read() as connection:
            return {Place(*place): vector for vector, *place in connection.execute(embedded)}

    def unembedded(self, language: Language, model: str, limit: int) -> list[Place]:
        """The openings of documents come first, so that each is soon found by what it is about."""
        waiting = select(*_PLACE).where(passages.c.collection.in_(self._ids), passages.c.language == language)
        waiting = waiting.where(or_(passages.c.embedded_by.is_(None), passages.c.embedded_by != model))
        with self._database.read() as connection:
            rows = connection.execute(waiting.order_by(passages.c.start, passages.c.id).limit(limit))
            return [Place(*place) for place in rows]

    def keep_vectors(self, model: str, vectors: Mapping[Place, bytes]) -> None:
        """Store embeddings for later runs."""
        statement = (
            update(passages)
            .where(passages.c.document == bindparam("of"), passages.c.start == bindparam("at"))
            .values(embedded_by=model, vector=bindparam("value"))
        )
        rows = [{"of": place.document, "at": place.start, "value": value} for place, value in vectors.items()]
        with self._database.write() as connection:
            connection.execute(statement, rows)
