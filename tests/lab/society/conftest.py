import pytest

from tests.lab.society.town import Town


@pytest.fixture
def town(database):
    """A new lab, whose books must pass their audit when the test ends."""
    made = Town(database)
    yield made
    assert made.audit().ok
