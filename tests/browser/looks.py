"""What every page must get right, whatever it shows."""

from axe_playwright_python.sync_playwright import Axe


def assert_usable(page):
    """No serious or critical axe finding, and no need to scroll sideways."""
    options = {"resultTypes": ["violations"], "iframes": False}
    serious = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert serious == [], "\n".join(serious)
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow == 0, f"the page is {overflow}px too wide"
