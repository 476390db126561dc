"""What `proved` rests on stays small enough to read."""

import subprocess
import sys
from pathlib import Path

from symbolic_bounds import kernel
from symbolic_bounds.kernel.axioms import AXIOMS

LOADED = """import sys, symbolic_bounds.kernel.storage
for name, module in sys.modules.items():
    if name.startswith("symbolic_bounds.language"):
        print(module.__file__)
"""


def test_there_are_at_most_127_axioms():
    assert len(AXIOMS) <= 127


def test_the_kernel_its_axioms_and_the_language_under_them_stay_readable():
    listed = subprocess.run([sys.executable, "-c", LOADED], capture_output=True, text=True, check=True).stdout
    language, own = set(map(Path, listed.splitlines())), set(Path(kernel.__file__).parent.rglob("*.py"))
    assert {"terms.py", "binding.py", "definitions.py"} <= {path.name for path in language}
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in language | own) < 7900
