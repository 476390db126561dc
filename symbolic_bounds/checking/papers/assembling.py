"""A checked paper as a Run: its results with what they rest on, its theorems, and its derivations."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ...language.statements import Block, Derivation, Step
from ...readers.latex.document.scopes import Frame
from ...readers.latex.paper import Chain
from ..results import Run, Skipped, TheoremResult, Verdict
from .context import linked, overall
from .judging import PaperCheck
from .policy import FAILED
from .theorems import theorem_result


def assembled(check: PaperCheck) -> Run:
    extra = [result for results in check.bridges.values() for result in results]
    complete = linked([*(check.results[relation] for relation in check.paper.relations), *extra])
    results, cited = complete[: len(complete) - len(extra)], complete[len(complete) - len(extra) :]
    passing = {each.id for each in check.paper.relations if each.is_inline and not check.chain_of[each].statement_of}
    passing -= {each.id for each in results if each.suspect}
    undecided = [each for each in results if each.id in passing and each.verdict not in (Verdict.PROVED, *FAILED)]
    skipped = tuple(Skipped(*each, each in check.paper.outside) for each in check.paper.skipped)
    skipped += tuple(Skipped(each.place, "inline, and not decided") for each in undecided)
    left_out = {each.id for each in undecided}
    results = [replace(each, is_inline=check.by_id[each.id].is_inline) for each in results if each.id not in left_out]
    by_id = {result.id: result for result in complete}
    theorems = {
        frame: TheoremResult(
            stated.label,
            _words(frame.title),
            frame.place,
            theorem_result(stated, by_id),
            frame.kind,
            _within(check, frame),
        )
        for frame, stated in check.paper.theorems.items()
    }
    return Run(
        tuple(results),
        _derivations(check, theorems),
        skipped,
        cited=tuple(cited),
        errors=tuple(check.paper.errors),
        theorems=tuple(sorted(theorems.values(), key=lambda each: (each.place.file, each.place.line))),
    )


def _within(check: PaperCheck, theorem: Frame) -> tuple[str, ...]:
    return tuple(each.id for each, chain in check.chain_of.items() if theorem in (chain.statement_of, chain.proof_of))


def _derivations(check: PaperCheck, theorems: dict[Frame, TheoremResult]) -> tuple[Derivation, ...]:
    """One for each displayed statement with its proof, and one for each other chain whose two ends are proved."""
    stated: dict[Frame, list[Chain]] = {}
    for chain in check.paper.chains:
        if chain.statement_of and _steps(check, chain):
            stated.setdefault(chain.statement_of, []).append(chain)
    derivations = []
    for chain in check.paper.chains:
        source = f"{Path(chain.start.file).name}, line {chain.start.line}"
        if (theorem := chain.statement_of) in stated and theorem and chain is stated[theorem][-1]:
            conclusion = theorems[theorem].result.step
            assert conclusion is not None
            parts = map(partial(_steps, check), (*stated[theorem][:-1], *check.graph.proofs.get(theorem, ()), chain))
            blocks = tuple(
                block for steps in parts for block in _blocks([each for each in steps if each is not conclusion])
            )
            derivations.append(Derivation(conclusion, blocks, theorems[theorem].title, theorem.kind, source))
        elif (whole := check.ends.get(chain)) and chain.proof_of not in stated and not theorem:
            derivations.append(Derivation(whole, _blocks(_steps(check, chain)), kind="claim", source=source))
    return tuple(derivations)


def _steps(check: PaperCheck, chain: Chain) -> list[Step]:
    return [step for each in chain.relations if (step := check.results[each].step)]


def _blocks(steps: list[Step]) -> tuple[Block, ...]:
    if steps and overall(steps):
        return (Block(tuple(steps), is_chain=True),)
    return tuple(Block((step,)) for step in steps)


def _words(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        return LatexNodes2Text().latex_to_text(latex) if "\\" in latex or "$" in latex else latex
    except (
        AttributeError,
        IndexError,
        KeyError,
        TypeError,
        ValueError,
    ):  # it trips over macros without their arguments
        return latex
