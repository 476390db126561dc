from fractions import Fraction

import pytest

from symbolic_bounds import InputError, evaluate, parse
from symbolic_bounds.cli.tables import read_table


def read(tmp_path, text):
    (tmp_path / "t.csv").write_bytes(text.encode())
    return read_table(tmp_path / "t.csv", ["p"])


@pytest.mark.parametrize(
    "text",
    [
        "0.5,0.125\n0.375,0",
        "0.5;0.125\r\n0.375;0\r\n",
        "0,5;0,125\n0,375;0",
        "sep=;\n0,5;1/8;\n3,75e-1;0;\n;;\n",
        "0.5\t0.125\n0.375\t0\t\n",
        "0,5\t0,125\n0,375\t0",
        "0.5,\t0.125\t\n0.375,\t0",
        '"0,5", "0,125"\n"0,375",0',
        "\ufeff\n0.5,0.125,\n \n0.375,0,,\n,,\n\n",
        "# a comment; this\n,p,12.5%\r,0.375,0",
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    values = [[evaluate(8 * parse(cell), {"p": Fraction(1, 2)}) for cell in row] for row in read(tmp_path, text)]
    assert values == [[4, 1], [3, 0]]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n\n", "t.csv: the table is empty"),
        ("1,2\n\n3", "t.csv:3: row 3, column 1: this row has 1 cell"),
        ("1,2,3\n1,,3", "t.csv:2: row 2, column 2: the cell is empty"),
        ("1,2\n,3", "t.csv:2: row 2, column 1: the cell is empty"),
        ("y0,y1\n1,2", "t.csv:1: row 1, column 1: `y0` is not a number"),
        ("1,2\n3,n/a", "t.csv:2: row 2, column 2: `n/a` is not a number"),
        ("1,2\n#DIV/0!,3", "t.csv:2: row 2, column 1: `#DIV/0!` is not a number"),
        ("1;2\n3;1,234", "t.csv:2: row 2, column 2: 1,234 is ambiguous"),
        ("0,5;1.234", "t.csv:1: row 1, column 2: 1.234 is ambiguous"),
    ],
)
def test_a_fault_names_the_file_and_the_row(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        read(tmp_path, text)


def test_a_table_that_is_no_law_is_named(cli, tmp_path):
    (tmp_path / "t.csv").write_text("0,5;0,1\n0,1;0,1")
    status, _, err = cli("bound", "egi.cor2", "X,Y=@t.csv", "A={(0, 0)}", "alpha=2")
    assert status == 2
    assert "add up to 0.8, not to 1 (with X,Y=@t.csv)" in err
