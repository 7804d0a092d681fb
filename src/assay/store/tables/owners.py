"""Whom things belong to."""

from sqlalchemy import Column, String, Table

from assay.store.tables import metadata

LOCAL_OWNER = "local"  # made by the first migration: the person at this machine
SOCIETY_OWNER = "society"  # whose allowance the lab spends on work that nobody asked for

owners = Table("owners", metadata, Column("id", String(32), primary_key=True))
