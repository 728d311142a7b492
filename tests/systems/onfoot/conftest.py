import pytest

from tests.table import Table


@pytest.fixture
def table():
    """Gwen's scene with three players. Each has +3 in a different stat, and Cat has +0 INT."""
    return Table("Gwen", "Ann", "Bob", "Cat").given("""
        Ann> +pstats/mods TAR INT PIL SKL
        Bob> +pstats/mods SKL PIL INT TAR
        Cat> +pstats/mods PIL TAR SKL INT
        Gwen> +scene/add all
    """)
