"""Run as a module with a folder of supporting lemmas, it searches for the proofs that are missing or stale there."""

import sys
from pathlib import Path

from ...language.statements import Step
from ..running.loading import Imported, load_file
from ..steps import stored
from ..steps.proving import prove_step

SECONDS = 60


def steps_in(folder: Path) -> list[Step]:
    imported: Imported = {}
    theorems = [theorem for path in sorted(folder.glob("*.py")) for theorem in load_file(path, imported).theorems]
    return [step for theorem in theorems for step in theorem.derivation().steps]


def renew(folder: Path) -> list[Step]:
    """Returns the steps that are left without a proof."""
    steps = steps_in(folder)
    proofs = {step.id: (stored.replayed(step) or prove_step(step, SECONDS)).proof for step in steps}
    stored.write(folder, {name: proof for name, proof in proofs.items() if proof})
    return [step for step in steps if not stored.replayed(step)]


if __name__ == "__main__":
    sys.exit("\n".join(f"{step.place}: {step.id}: not proved" for step in renew(Path(sys.argv[1]).resolve())) or 0)
