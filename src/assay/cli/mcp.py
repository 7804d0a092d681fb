"""`assay mcp`."""

from assay.cli.options import OfflineOption, WebOption
from assay.cli.serve import leave


def mcp(offline: OfflineOption = False, web: WebOption = False) -> None:
    """Offer verify, check and research to an AI tool, over the Model Context Protocol on standard input."""
    from assay.cli.mcp_tools import build_server

    build_server(offline=offline, web=web).run("stdio")
    leave()
