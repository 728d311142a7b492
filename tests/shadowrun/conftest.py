import pytest

from tests.shadowrun.given import woods


@pytest.fixture
def table():
    return woods()
