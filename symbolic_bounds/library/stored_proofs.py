"""The proofs of the lemmas, as files. Nothing read here counts until the kernel has replayed it.

Each lemma has a file of its own, so that a change to one lemma changes one small file.
"""

import json
import lzma
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("proofs")
_SUFFIX = ".json.xz"

Proofs = dict[str, Any]  # by the id of a step, as kernel.storage saves them


@cache
def names() -> frozenset[str]:
    return frozenset(path.name.removesuffix(_SUFFIX) for path in FOLDER.glob(f"*{_SUFFIX}"))


def path_of(name: str) -> Path:
    return FOLDER / f"{name}{_SUFFIX}"


def read(name: str) -> Proofs:
    """Empty when the file is missing or damaged."""
    try:
        proofs = json.loads(lzma.decompress(path_of(name).read_bytes()))
    except (FileNotFoundError, lzma.LZMAError, ValueError):
        return {}
    return proofs


def write(name: str, proofs: Proofs) -> None:
    path_of(name).write_bytes(lzma.compress(json.dumps(proofs, separators=(",", ":")).encode()))
    names.cache_clear()


def beneath(wanted: Iterable[str]) -> Proofs:
    """The proofs of those of these facts that are lemmas, and of every lemma under them."""
    found: Proofs = {}
    seen: set[str] = set()
    while waiting := sorted(names().intersection(wanted) - seen):
        seen.update(waiting)
        proofs = {step: proof for name in waiting for step, proof in read(name).items()}
        wanted = [name for proof in proofs.values() for name in proof["facts"]]
        found |= proofs
    return found
