"""Whom things belong to."""

from sqlalchemy import Column, String, Table

from assay.store.tables import metadata

LOCAL_OWNER = "local"  # made by the first migration: the person at this machine

owners = Table("owners", metadata, Column("id", String(32), primary_key=True))
