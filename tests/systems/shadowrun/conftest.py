import pytest

from tests.systems.shadowrun.given import woods


@pytest.fixture
def table():
    return woods()
