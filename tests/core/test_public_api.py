"""Programs written against a release keep working: names and signatures may be added here, never changed or removed."""

import inspect
import re
from pathlib import Path

import symbolic_bounds as sb
from symbolic_bounds import measures

HERE = Path(__file__).parent
INTERNAL = ("Theorem.derivation", "Theorem.fact", "Chain.extend", "Chain.hypotheses", "Chain.relation")


def signature(value):
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(value).parameters.values()]
    return str(inspect.Signature(parameters))


def surface():
    dual = sb.legendre_dual(sb.function("psi"))
    owners = {"": sb, "measures.": measures, "Theorem.": sb.Theorem, "Chain.": sb.Chain, "dual.": dual}
    owners["Bound."] = sb.Bound
    for prefix, owner in owners.items():
        for name in sorted(getattr(owner, "__all__", None) or (name for name in dir(owner) if name[0] != "_")):
            if prefix + name in INTERNAL:
                continue
            value = getattr(owner, name)
            has_signature = (inspect.isroutine(value) and callable(value)) or value in (sb.Theorem, sb.Fact, sb.Bound)
            yield prefix + name + (signature(value) if has_signature else "")
    properties = (name for name, value in vars(sb.Result).items() if isinstance(value, property))
    yield from (f"Result.{name}" for name in dict.fromkeys((*sb.Result.__dataclass_fields__, *properties)))
    yield from (f"Run.{name}" for name in sb.Run.__dataclass_fields__)


def test_the_api_is_the_pinned_one():
    assert list(surface()) == (HERE / "public_api.txt").read_text().splitlines()


def test_each_public_name_is_documented():
    pages = [HERE.parents[1] / "docs" / name for name in ("api.md", "operators.md")]
    words = set(re.findall(r"\w+", "".join(page.read_text() for page in pages)))
    assert [name for name in sb.__all__ if name not in words] == []
