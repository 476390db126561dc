"""The commands, end to end on the real engine."""

import json
import re
from pathlib import Path

import pytest

from symbolic_bounds.checking.running import runner
from tests.runner.scripted import JOB

HEAD = """from symbolic_bounds.language.theorems import Theorem
from symbolic_bounds.language.notation import reals

x, y = reals("x y")
"""
SOUND = HEAD + 't = Theorem("t", given=[x > 1, y > 0], claim=x**2 > 1)\nt.chain(x**2).gt(x, id="one").gt(1, id="two")\n'


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def claims(**named):
    return write("c.jsonl", "\n".join(json.dumps({"id": name, "claim": claim}) for name, claim in named.items()))


def test_prove_prints_its_proof(cli):
    status, out, _ = cli("prove", "log(1+x) <= x", "--given", "x > -1")
    assert status == 0
    assert out.startswith("proved\n  read as   log(1 + x) <= x\n  given     x > -1\n  by ")
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("claim", "status", "verdict"),
    [("-x**2 <= 0", 0, "proved"), ("-h <= 0", 1, "refuted"), ("x/x = 1", 1, "gap"), ("x <", 2, "unknown")],
)
def test_prove_exits_by_its_verdict(cli, claim, status, verdict):
    outcome = cli("prove", claim, "--json")
    assert (outcome.status, outcome.steps["claim"]["verdict"]) == (status, verdict)


def test_a_refuted_step_reads_like_a_compilers_diagnostic(cli):
    status, out, _ = cli("check", write("p.py", HEAD + 't = Theorem("t", given=[x > 0], claim=x**2 >= x)'))
    lines = out.splitlines()
    assert status == 1
    assert lines[:3] == ["p.py:5:1: refuted: t", "  read as   x**2 >= x", "  given     x > 0"]
    assert [line.split()[0] for line in lines[3:6]] == ["at", "left", "right"]


def test_the_json_document(cli):
    outcome = cli("check", claims(true="0 <= x**2 < x**2 + 1", false="0 <= x**2 <= x"), "--json", "--digits", 60)
    document = json.loads(outcome.out)
    assert (outcome.status, document["schema"], document["skipped"]) == (1, 1, [])
    assert document["summary"] == {"proved": 1, "refuted": 1}
    true, false = document["steps"]
    assert (false["file"], false["line"], false["column"]) == ("c.jsonl", 2, 1)
    assert true["witness"] is None and true["rests_on"] == [] and true["seconds"] >= 0
    assert true["numeric"]["digits"] == 60 and true["numeric"]["trials"] >= 20
    assert set(false["witness"]["values"]) == {"x"}


def test_only_strict_fails_on_what_is_unknown(cli):
    file = claims(good="x <= x + 1", bad="x <= f(x)")
    assert cli("check", file).status == 0
    assert cli("check", file, "--strict").status == 1
    write("pyproject.toml", '[tool.symbolic-bounds]\nstrict = true\ntargets = ["c.jsonl"]')
    assert cli("check").status == 1
    assert cli("check", "--no-strict").status == 0


def test_what_a_file_prints_stays_out_of_the_json(cli):
    outcome = cli("check", write("p.py", SOUND + "import os\nprint('hello')\nos.write(1, b'again')"), "--json")
    assert {name: step["verdict"] for name, step in outcome.steps.items()} == dict.fromkeys(
        ["one", "two", "t"], "proved"
    )
    assert "hello" in outcome.err and "again" in outcome.err


def test_a_broken_file_does_not_stop_the_others(cli):
    outcome = cli("check", write("broken.py", HEAD + "y = z"), "missing.tex", write("p.py", SOUND), "--json")
    assert (outcome.status, outcome.steps["t"]["verdict"]) == (2, "proved")
    assert outcome.err == "broken.py:5:5: error: NameError: name 'z' is not defined\nmissing.tex: error: no such file\n"


@pytest.mark.parametrize(
    "call", [["--timeout", "0"], ["--timeout", "nan"], ["--jobs", "0"], ["--digits", "2"], ["--what"]]
)
def test_a_wrong_call_exits_with_2(cli, call):
    status, out, err = cli("check", claims(a="1 < 2"), *call)
    assert (status, out) == (2, "") and call[0] in err


def test_an_internal_error_exits_with_3(cli, monkeypatch):
    monkeypatch.setattr(runner.judge_steps, "__defaults__", (JOB,))
    status, out, err = cli("check", claims(contradict="1 < 2"), "--json")
    assert (status, out) == (3, "") and "the lanes disagree" in err


@pytest.mark.parametrize(("claim", "status"), [("x > 2", 0), ("x > 0", 1)])
def test_an_erratum_passes_only_when_it_is_confirmed(cli, claim, status):
    outcome = cli("check", write("p.py", SOUND + f't.have({claim}, id="printed", erratum="refuted")'))
    assert outcome.status == status
    assert ("not confirmed" in outcome.out) == bool(status)


def test_a_long_run_lists_its_main_results_and_all_that_fails(cli):
    long = """
helpers = [Theorem(f"helper{k}", kind="lemma", claim=x + k + 1 > x) for k in range(20)]
numbered = Theorem("numbered", "Lemma 1", kind="lemma", claim=x**2 >= 0)
slip = Theorem("slip", kind="remark", claim=x > 0, erratum="refuted")
unconfirmed = Theorem("unconfirmed", kind="remark", claim=x >= x, erratum="refuted")
false = Theorem("false", kind="lemma", claim=x > 1)
"""

    def listed(*options):
        return re.findall(r"^p\.py:\d+:\d+: \w+: (\w+)", cli("check", "p.py", *options).out, re.MULTILINE)

    write("p.py", SOUND + long)
    assert listed() == ["t", "numbered", "unconfirmed", "false"]
    assert "not listed: 20 proved helper results and 1 confirmed erratum;" in cli("check", "p.py").out
    assert listed("--strict") == ["t", "numbered", "slip", "unconfirmed", "false"]
    assert {"helper0", "slip"} <= set(listed("--verbose"))
    assert "refuted: slip" in cli("check", "p.py::slip").out


def test_mutate_names_a_missing_input(cli):
    write("p.tex", r"\documentclass{article}\begin{document}\input{nope} \[ 1 = 1 \]\end{document}")
    status, _, err = cli("mutate", "p.tex", "--per-step", 1)
    assert status == 2 and "nope" in err
    outcome = cli("mutate", "p.tex", "--per-step", 1, "--json")
    assert outcome.status == 2 and "nope" in json.loads(outcome.out)["errors"][0]["message"]


def test_an_unproved_lemma_in_another_file_shows_in_the_theorem(cli):
    fermat = "unequal(a**3 + b**3, c**3)"
    head = HEAD + 'from symbolic_bounds.language.notation import integers, unequal\na, b, c = integers("a b c")\n'
    given = "given=[a > 0, b > 0, c > 0]"
    write("lemmas.py", head + f'lemma = Theorem("lemma", {given}, claim={fermat}, assumed=True)')
    write("p.py", head + f'from lemmas import lemma\nt = Theorem("t", {given}, claim={fermat}, by=lemma)')
    outcome = cli("check", "p.py", "--json")
    assert (outcome.status, outcome.steps["t"]["rests_on"]) == (0, ["lemma"])
    assert outcome.steps["t"]["verdict"] == outcome.steps["lemma"]["verdict"] == "assumed"
    assert "p.py:8:1: assumed: t (rests on lemma)" in cli("check", "p.py").out
    assert cli("check", "p.py", "--strict").status == 1


def test_mutate_catches_errors_and_sorts_the_hypotheses(cli):
    outcome = cli("mutate", write("p.py", SOUND), "--json", "--per-step", 4)
    assert outcome.status == 0
    assert {step["mutant_of"] for step in outcome.steps.values()} == {"one", "two", "t"}
    assert outcome.steps["one~direction1"]["verdict"] == "refuted"
    needed, spare = json.loads(outcome.out)["hypotheses"]
    assert (needed["hypothesis"], needed["status"], spare["hypothesis"], spare["status"]) == (
        "x > 1",
        "needed",
        "y > 0",
        "unused",
    )
    assert "x" in needed["witness"]["values"]
    assert "t: y > 0 is not needed" in cli("mutate", "p.py", "--per-step", 4).out


def test_rules_lists_the_library_and_shows_one_fact(cli):
    facts = json.loads(cli("rules", "--json").out)["rules"]
    axioms = sum(fact["axiom"] for fact in facts)
    assert f"{axioms} axioms, {len(facts) - axioms} proved fact" in cli("rules").out
    assert facts[0]["claim"][:100] in cli("rules", facts[0]["name"]).out
    status, _, err = cli("rules", facts[0]["name"] + "x")
    assert status == 2 and f"did you mean {facts[0]['name']}" in err


def test_report_writes_the_files_that_it_names(cli):
    status, out, _ = cli("report", write("p.py", SOUND), "--format", "tex", "-o", "deep/folder")
    written = [Path(line.removeprefix("wrote ")) for line in out.splitlines() if line.startswith("wrote ")]
    assert status == 0 and any(r"\begin{document}" in path.read_text(encoding="utf-8") for path in written)


def test_discover_passes_over_other_files(cli):
    outcome = cli("check", "--discover", write("setup.py", "raise SystemExit"), write("p.py", SOUND), "--json")
    assert (outcome.status, len(outcome.steps)) == (0, 3)
    assert cli("check", "--discover", "setup.py").out == "nothing was checked\n"


def test_an_id_cannot_steer_the_terminal(cli):
    assert r"\x1b[2J" in cli("check", claims(**{"\x1b[2J": "1 < 2"})).out


def test_monstrous_claims_cost_no_more_than_their_own_verdicts(cli):
    deep = "(" * 20_000 + "x" + ")" * 20_000
    file = claims(deep=f"{deep} <= x", tower="9**9**9**9 > 1", factorial="factorial(10**12) > 1", plain="1 < 2")
    outcome = cli("check", file, "--json", "--timeout", 1)
    assert (outcome.status, outcome.steps["plain"]["verdict"]) == (0, "proved")


def test_a_strict_run_that_checked_nothing_fails(cli):
    write("empty.tex", r"\documentclass{article}\begin{document}Words.\end{document}")
    for options, expected in ((["--strict"], 1), (["--strict", "--quiet"], 1), (["--strict", "--json"], 1), ([], 0)):
        status, out, err = cli("check", "empty.tex", *options)
        assert status == expected
        assert "nothing was checked" in out + err


def test_wildcards_are_expanded_in_targets_alone(cli):
    for name in ("a", "b", "[a]"):
        write(f"{name}.jsonl", f'{{"id": "{name}", "claim": "1 < 2"}}')
    assert set(cli("check", "*.jsonl", "--json").steps) == {"a", "b", "[a]"}
    assert set(cli("check", "[a].jsonl", "--json").steps) == {"[a]"}
    assert cli("check", "*.tex").status == 2
