"""`symbolic-bounds rules`."""

from typing import Annotated, Any

import typer

from ..checking.running.targets import suggestion
from ..language.errors import InputError
from ..language.plain import to_plain
from ..language.statements import Fact
from . import options
from .diagnostics import count, listed, row
from .document import SCHEMA, print_json
from .terminal import say


def _complete(incomplete: str) -> list[str]:
    from ..library.catalogue import facts

    return [name for name in facts() if name.startswith(incomplete)]


def _entry(fact: Fact, is_axiom: bool) -> dict[str, Any]:
    words = {name: value for name, value in vars(fact).items() if isinstance(value, str)}
    return {**words, "axiom": is_axiom, "given": list(map(to_plain, fact.given)), "claim": to_plain(fact.claim)}


def _show(fact: Fact, is_axiom: bool) -> None:
    from ..library.catalogue import derivation

    say(f"{fact.name}: {fact.title} ({'an axiom' if is_axiom else 'proved from the axioms'})")
    rows = [
        ("given", listed(fact.given)),
        ("claim", to_plain(fact.claim)),
        ("names", ", ".join(sorted(variable.name for variable in fact.variables))),
        ("idea", fact.intuition),
        ("equality", fact.equality),
        ("source", fact.source),
    ]
    proof = derivation(fact.name)
    for position, step in enumerate(proof.steps[:-1] if proof else ()):
        reasons = ", ".join(reason.name for reason in step.reasons)
        local = ", ".join(to_plain(each) for each in step.given if each not in fact.given)
        line = (f"if {local}:  " if local else "") + to_plain(step.claim) + (f"   by {reasons}" if reasons else "")
        rows.append(("" if position else "proof", line))
    for label, text in rows:
        if text:
            say(row(label, text))


def command(
    name: Annotated[
        str | None, typer.Argument(help="A fact, or a word to search for.", autocompletion=_complete)
    ] = None,
    json: options.Json = False,
) -> None:
    """List the axioms and proved facts, or show one."""
    from ..library.catalogue import facts, is_axiom

    known = facts()
    word = (name or "").casefold()
    found = [known[name]] if name in known else [f for f in known.values() if word in f"{f.name} {f.title}".casefold()]
    if name and not found:
        raise InputError(f"the library has no fact named {name}{suggestion(name, list(known))}")
    if json:
        print_json({"schema": SCHEMA, "rules": [_entry(fact, is_axiom(fact.name)) for fact in found]})
    elif name and len(found) == 1:
        _show(found[0], is_axiom(found[0].name))
    else:
        width = max((len(fact.name) for fact in found), default=0)
        axioms, proved = ([fact for fact in found if is_axiom(fact.name) == wanted] for wanted in (True, False))
        for heading, group in (("Axioms", axioms), ("Proved from the axioms", proved)):
            if group:
                say("\n".join([heading, *(f"  {fact.name:<{width}}  {fact.title}" for fact in group), ""]))
        say(f"{count(len(axioms), 'axiom')}, {count(len(proved), 'proved fact')}")
