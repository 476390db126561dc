"""A newcomer can take in each folder."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_no_folder_has_more_than_twenty_source_files():
    sizes = Counter(path.parent for top in ("symbolic_bounds", "derivations") for path in (ROOT / top).rglob("*.py"))
    assert sizes
    assert [folder for folder, size in sizes.items() if size > 20] == []
