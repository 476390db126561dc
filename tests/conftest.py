import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Tests start from an empty cache, share it with one another, and leave the user's alone."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYMBOLIC_BOUNDS_CACHE_DIR", str(shared / "results-cache"))
        yield
