import json
import sys
from pathlib import Path

import pytest

from symbolic_bounds.checking.results import Result
from symbolic_bounds.checking.running.claims_files import read_claims
from symbolic_bounds.checking.running.loading import bundled_names, bundled_title, load_bundled, load_file
from symbolic_bounds.checking.running.settings import read_settings
from symbolic_bounds.checking.running.targets import expand, load, read
from symbolic_bounds.language.errors import InputError

HEAD = """from symbolic_bounds.language.theorems import Theorem
from symbolic_bounds.language.notation import real
x = real("x")
"""
LINES = ['{"id": "a", "given": ["x > 0"], "claim": "x >= 0"}', '{"id": "b", "claim": "α**2 >= 0", "extra": 1}']


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return written


def ids(path):
    return [theorem.id for theorem in load_file(path).theorems]


def test_theorems_come_in_source_order_once_each(write):
    body = (
        'z = None\nmany = [Theorem(f"m{k}", claim=x <= k) for k in (1, 2)]\nz = Theorem("z", claim=x <= 0)\nagain = z'
    )
    assert ids(write("my proof.v2.py", HEAD + body)) == ["m1", "m2", "z"]


@pytest.mark.parametrize("module", ["lemmas", ".lemmas"])
@pytest.mark.parametrize("is_package", [False, True])
def test_an_imported_theorem_is_not_the_files_own(write, module, is_package):
    if is_package:
        write("paper/__init__.py", "")
    write(
        "paper/lemmas.py", HEAD + 'lemma = Theorem("lemma", claim=x <= 0)\ndef make(n): return Theorem(n, claim=x <= 1)'
    )
    main = write("paper/main.py", HEAD + f'from {module} import *\nt = Theorem("t", claim=x <= 0)\nmade = make("made")')
    path = sys.path[:]
    assert ids(main) == ["t", "made"]
    assert "lemmas" not in sys.modules and sys.path == path
    assert not (main.parent / "__pycache__").exists()


def test_siblings_are_read_afresh_and_never_mixed(write):
    for folder, name in (("a", "one"), ("b", "two"), ("b", "six")):
        write(f"{folder}/names.py", f"NAME = '{name}'")
        assert ids(write(f"{folder}/main.py", HEAD + "from names import NAME\nt = Theorem(NAME, claim=x <= 0)")) == [
            name
        ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("y = undefined_name", "NameError"),
        ("y = (1 +", "SyntaxError"),
        ("y = 0 < x < 1", "no truth value"),
        ("import json; json.loads('{')", "JSONDecodeError"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit(0)", "ends the program"),
        ("Theorem('t', claim=x + 1)", "a statement"),
    ],
)
def test_an_error_is_placed_in_the_users_file(write, line, said):
    helper = write("helper.py", HEAD + line)
    for path in (helper, write("main.py", "import helper")):
        with pytest.raises(InputError, match=said) as caught:
            load_file(path)
        assert (Path(caught.value.place.file).name, caught.value.place.line) == ("helper.py", 4)


def test_an_id_used_twice_in_a_file_is_an_error(write):
    path = write("twice.py", HEAD + 'a = Theorem("t", claim=x <= 0)\nb = Theorem("t", claim=x <= 1)')
    with pytest.raises(InputError, match=r"twice.py:5:1: the id t is used twice: first at .*twice.py:4"):
        read(path)


def test_one_result_of_a_file_can_be_named(write):
    path = write(
        "two.py", HEAD + 'a = Theorem("a", claim=x <= 0)\nb = Theorem("b", claim=x <= 1)\nb.have(x < 1, id="b.1")'
    )
    assert load(f"{path}::b.1").id == "b"
    assert [step.id for step in read(f"{path}::b.1").entries] == ["b.1"]
    with pytest.raises(InputError, match="holds 2 theorems"):
        load(path)
    with pytest.raises(InputError, match=r"did you mean b\.1"):
        load(f"{path}::b.2")


def test_a_folder_yields_only_what_is_ours(write, tmp_path):
    ours = [write("a.jsonl", LINES[0]), write("paper.tex", r"\documentclass{article}"), write("sub/proof.py", HEAD)]
    write("env/pyvenv.cfg", "")
    for name in (".hidden/proof.py", "env/proof.py", "test_proof.py"):
        write(name, HEAD)
    write("setup.py", "raise SystemExit  # plots Theorem 3")
    write("section.tex", "% sb: given x > 0")
    write("log.jsonl", '{"loss": 1}')
    assert [path for path, _ in expand(tmp_path)] == ours


def test_bundled_results_are_found_by_id():
    assert {"egi", "bzv"} <= set(bundled_names())
    for name in bundled_names():
        assert bundled_title(name) != name
        theorem = load_bundled(name).theorems[0]
        assert load(theorem.id) is load(theorem.derivation().steps[0].id) is theorem
    with pytest.raises(InputError, match="did you mean egi"):
        read("egii")


def test_blank_lines_a_byte_order_mark_and_crlf_change_nothing(write):
    clean = read_claims(write("clean.jsonl", "\n".join(LINES)))
    messy = read_claims(write("messy.jsonl", "\ufeff" + "\r\n \r\n".join(LINES) + "\r\n\r\n"))
    assert [step.as_fact() for step in messy] == [step.as_fact() for step in clean]
    assert [(step.id, step.place.line) for step in messy] == [("a", 1), ("b", 3)]


@pytest.mark.parametrize(
    "bad",
    [
        "{not json",
        "[1, 2]",
        "[" * 100_000,
        '{"claim": 3}',
        '{"claim": "x > 0", "given": [1]}',
        '{"claim": "x > 0", "Given": ["x > 1"]}',
        '{"claim": "x > 0", "given": ["x > 1"], "given": []}',
        '{"claim": "x > > 0"}',
        json.dumps({"claim": "(" * 20_000 + "x" + ")" * 20_000 + " + f(x) > 0"}),
    ],
    ids=lambda bad: bad[:40],
)
def test_a_bad_line_is_named_and_the_others_are_read(write, bad):
    first, broken, last = read_claims(write("claims.jsonl", "\n".join([LINES[0], bad, LINES[1]])))
    assert (first.id, last.id) == ("a", "b")
    assert isinstance(broken, Result) and broken.verdict == "unknown"
    assert "line 2" in broken.message and broken.place.line == 2


@pytest.mark.parametrize("content", [b"", b"id,claim\na,x > 0", "\n".join(LINES).encode("utf-16")])
def test_a_file_with_no_claim_is_unreadable(tmp_path, content):
    (tmp_path / "claims.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=r"claims\.jsonl"):
        read(tmp_path / "claims.jsonl")


def test_settings_come_from_the_nearest_table(write, tmp_path):
    write("pyproject.toml", '[tool.symbolic-bounds]\ntimeout = 3\nstrict = true\ntargets = ["proofs", "egi"]')
    write("proofs/pyproject.toml", "[project]\nname = 'other'")
    settings = read_settings(tmp_path / "proofs")
    assert (settings.options.timeout, settings.strict, settings.digits) == (3.0, True, 50)
    assert settings.targets == (str(tmp_path / "proofs"), "egi")
    assert settings.overridden(timeout=None, strict=False).timeout == 3
    assert not settings.overridden(strict=False).strict


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("timout = 3", "did you mean timeout"),
        ("jobs = 0", "an integer from 1"),
        ("cache = 1", "true or"),
        ("=", "line 2"),
    ],
)
def test_a_bad_setting_is_named(write, tmp_path, line, said):
    write("pyproject.toml", f"[tool.symbolic-bounds]\n{line}")
    with pytest.raises(InputError, match=said):
        read_settings(tmp_path)


def test_files_loaded_together_run_once_and_a_broken_one_fails_each_time(write, capsys):
    shared = write("shared.py", HEAD + 'print("ran")\ns = Theorem("s", claim=x <= 0)')
    user = write("user.py", "from shared import *\nu = Theorem('u', claim=x <= 0, by=s)")
    broken, imported = write("broken.py", "1 / 0"), {}
    assert [theorem.id for path in (user, shared) for theorem in load_file(path, imported).theorems] == ["u", "s"]
    assert capsys.readouterr().err == "ran\n"
    for _ in range(2):
        with pytest.raises(InputError, match="ZeroDivisionError"):
            load_file(broken, imported)


def test_a_file_outside_the_root_is_named_without_verbose(cli):
    Path("paper").mkdir()
    Path("macros.tex").write_text("")
    Path("paper/main.tex").write_text(r"\input{../macros} \[ 1 < 2 \] \[ x \]")
    out = cli("check", "paper/main.tex").out
    assert out.count("skipped:") == 1 and "`macros.tex` lies outside the root folder" in out
