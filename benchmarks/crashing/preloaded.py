"""Importing this imports what a server or a worker needs."""

import psycopg  # noqa: F401

import assay.cli.main
import assay.server.running  # noqa: F401
from assay.server.app import load_routers

load_routers()
