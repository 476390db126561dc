"""From targets to a Run: reading, the cache, the workers, and what each result rests on."""

import os
import pickle
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ...language.errors import InputError
from ...language.statements import Derivation, Step
from ..findings import Finding, Kind, noted
from ..results import CheckedPaper, InternalError, Options, Result, Run, Skipped, Verdict
from ..steps.effort import UNBOUNDED, effort_of
from . import pool
from .cache import Cache, remembering
from .citations import Citations
from .loading import Imported, bundled_names
from .named_papers import NamedPaper, papers_named
from .targets import Source, Target, expand, read
from .unchanged import unless_unchanged
from .worker import Failure, allow_deep_terms

JUDGE = "symbolic_bounds.checking.steps.judge:judge"


@dataclass(frozen=True)
class Execution:
    """How steps are run. Short of a time-out or the memory cap, none of this changes a verdict."""

    jobs: int | None = None  # every core
    cache: bool = True
    memory: int = pool.DEFAULT_MEGABYTES  # megabytes for each worker
    progress: Callable[[int, int], None] | None = None  # called with the steps done, and their number
    details: bool = True  # without them, a result from the cache lacks its proof
    on_result: Callable[[Result], None] | None = None  # called with a paper's results as they come
    on_loss: Callable[[Result], None] | None = None  # called with each result that another run may improve


def hard_limit(options: Options) -> float:
    """When a worker is killed: late enough for a step that keeps to its own limit, late imports included."""
    return 1.25 * options.timeout + 3


def _keep(cache: Cache, key: str, result: Result) -> None:
    """The details are most of an entry, so they are packed apart."""
    details = pickle.dumps({name: getattr(result, name) for name in ("proof", "hypotheses_used")})
    cache.put(key, (replace(result, step=None, proof=None, hypotheses_used=(), cached=True), details))


def _recalled(cache: Cache, key: str, details: bool) -> Result | None:
    entry = cache.get(key)
    return replace(entry[0], **pickle.loads(entry[1])) if entry and details else entry and entry[0]


def judge_steps(steps: Sequence[Step], options: Options, execution: Execution, job: str = JUDGE) -> list[Result]:
    """Each step judged alone, from the cache or in a worker; `rests_on` is left empty."""
    allow_deep_terms()
    cache = Cache() if execution.cache else None
    keys = [cache.key(job, step, options) if cache else None for step in steps]
    results = {
        at: found
        for at, key in enumerate(keys)
        if cache and key and (found := _recalled(cache, key, execution.details))
    }
    missing = [at for at in range(len(steps)) if at not in results]
    answers = pool.run_jobs(
        job,
        [(steps[at], options) for at in missing],
        seconds=hard_limit(options),
        jobs=execution.jobs or pool.cores(),
        megabytes=execution.memory,
    )
    defects = []
    with closing(answers):
        if execution.progress and missing:
            execution.progress(len(results), len(steps))
        for index, answer in answers:
            at = missing[index]
            recurs = not isinstance(answer, Failure) or answer.recurs
            if isinstance(answer, Failure):
                if answer.defect:
                    defects.append(f"{steps[at].place}: {steps[at].id}: {answer.message}".removeprefix(": "))
                answer = _unfinished(steps[at], answer, options)
            # Where work bounds the search, a time-out comes of a step that is slow on any run.
            if recurs and (not answer.timed_out or effort_of(steps[at]) != UNBOUNDED):
                if cache and (key := keys[at]):
                    _keep(cache, key, answer)
            elif execution.on_loss:
                execution.on_loss(answer)
            results[at] = answer
            if execution.progress:
                execution.progress(len(results), len(steps))
    if defects:
        raise InternalError("\n".join(sorted(defects)))
    return [replace(results[at], id=step.id, place=step.place, step=step) for at, step in enumerate(steps)]


def _unfinished(step: Step, failure: Failure, options: Options) -> Result:
    from ...language.plain import to_plain

    return Result(
        step.id,
        step.place,
        Verdict.UNKNOWN,
        read_as=to_plain(step.claim),
        findings=(Finding(Kind.UNFINISHED, number=options.timeout),) if failure.timed_out else noted(failure.message),
        seconds=hard_limit(options) if failure.timed_out else 0.0,
        timed_out=failure.timed_out,
    )


def run_steps(steps: Iterable[Step], options: Options | None = None, **execution: Any) -> list[Result]:
    """One result for each step, with `rests_on`. The keywords are those of `Execution`."""
    citations = Citations(list(steps))
    results, _ = citations.link(judge_steps(citations.steps, options or Options(), Execution(**execution)))
    return [results[positions[0]] for positions in citations.positions]


def check(
    targets: Target | Iterable[Target] = (),
    options: Options | None = None,
    *,
    keep_going: bool = False,
    discover: bool = False,
    root: Path | None = None,
    main: Path | None = None,
    hypotheses: Path | None = None,
    **execution: Any,
) -> Run:
    """Checks theorems, files, folders or bundled names; with none, all the bundled derivations.

    A target that cannot be read raises InputError, or with `keep_going` is listed in `Run.errors`; a file
    that a paper includes and that is missing is always listed there. With `discover`, a named file is passed over as it
    would be in a folder. `root`, `main` and `hypotheses` are for LaTeX files, and the other keywords are those of
    `Execution`.
    """
    allow_deep_terms()
    options, how = options or Options(), Execution(**execution)
    errors: list[InputError] = []

    def attempt(action: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except InputError as error:
            if not keep_going:
                raise
            errors.append(error)
            return None

    def check_one_paper(paper: NamedPaper) -> Run:
        return _check_paper(options, how, **vars(paper), hypotheses=hypotheses)

    def parts_of(target: Target) -> list[Target]:
        papers = papers_named(os.fspath(target), root, main) if isinstance(target, str | os.PathLike) else []
        return [*papers] or [target]

    listed = list(targets) if isinstance(targets, Iterable) and not isinstance(targets, str) else [targets]
    found: dict[object, tuple[Target, bool]] = {}
    for target in listed or bundled_names():
        for each, named in (attempt(expand, target, discover) if listed else [(target, True)]) or ():
            for part in attempt(parts_of, each) or ():
                found.setdefault(_identity(part), (part, named))
    imported: Imported = {}
    with remembering(Cache() if how.cache else None):
        sources: list[Source] = [source for part in found.values() if (source := attempt(read, *part, imported))]
    papers = {id(source): attempt(check_one_paper, source.paper) for source in sources if source.paper}
    run = _check_sources(sources, papers, options, how)
    checked = [paper for paper in papers.values() if paper]
    read_in = [(source.paper, paper) for source in sources if source.paper and (paper := papers[id(source)])]
    shown = (CheckedPaper(at.path, at.main, at.root, paper, at.only is not None) for at, paper in read_in)
    run = replace(run, papers=tuple(shown))
    errors += (error for paper in checked for error in paper.errors)
    return replace(run, errors=tuple(errors), theorems=tuple(each for paper in checked for each in paper.theorems))


def _identity(target: Target) -> object:
    if isinstance(target, NamedPaper):
        return os.path.abspath(target.path), target.only
    return os.path.abspath(target) if isinstance(target, str | os.PathLike) else id(target)


def _check_paper(options: Options, how: Execution, **arguments: Any) -> Run:
    """The keywords are those of `check_paper`. How they print is the key of the cached run."""
    lost: list[Result] = []

    def check_anew() -> Run:
        if (jobs := how.jobs or pool.cores()) > 1:
            pool.warm_up(JUDGE)
        from ..papers.scheduling import Pace, check_paper

        execution = replace(how, details=True, progress=None, on_loss=lost.append)
        judge = partial(judge_steps, options=options, execution=execution)
        return check_paper(judge_steps=judge, pace=Pace(jobs, how.progress, how.on_result), **arguments)

    return unless_unchanged(check_anew, (options, arguments), lambda: not lost) if how.cache else check_anew()


def _check_sources(sources: list[Source], papers: dict[int, Run | None], options: Options, how: Execution) -> Run:
    _drop_repeats(sources)
    entries = [entry for source in sources for entry in source.entries if not isinstance(entry, Result)]
    citations = Citations(entries, [theorem.derivation() for source in sources for theorem in source.loaded.findable])
    linked, needed = citations.link(judge_steps(citations.steps, options, how))
    positions = iter(citations.positions)
    results: list[Result] = []
    skipped: list[Skipped] = []
    derivations: list[Derivation] = []
    supporting: list[Result] = []
    for source in sources:
        derivations += [entry for entry in source.entries if isinstance(entry, Derivation)]
        if paper := papers.get(id(source)):
            derivations += paper.derivations
            supporting += paper.cited
            results += paper.results
            skipped += paper.skipped
        for entry in source.entries:
            results += [entry] if isinstance(entry, Result) else [linked[at] for at in next(positions)]
    cited = [linked[at] for at in sorted(needed) if at >= citations.asked]
    return Run(
        (*results, *(result for result in cited if result.verdict != Verdict.PROVED)),
        tuple(derivations),
        tuple(skipped),
        options,
        cited=(*supporting, *(result for result in cited if result.verdict == Verdict.PROVED)),
    )


def _drop_repeats(sources: list[Source]) -> None:
    """A result that two targets name is checked once."""

    def identity(step: Step) -> object:
        return step.id, step.place, step.hypotheses, step.claim

    whole = [entry for source in sources for entry in source.entries if isinstance(entry, Derivation)]
    seen = {identity(step) for derivation in whole for step in derivation.steps[:-1]}
    for source in sources:
        kept = []
        for entry in source.entries:
            if isinstance(entry, Result) or not source.loaded.theorems:
                kept.append(entry)
            elif (key := identity(entry.conclusion if isinstance(entry, Derivation) else entry)) not in seen:
                seen.add(key)
                kept.append(entry)
        source.entries = kept
