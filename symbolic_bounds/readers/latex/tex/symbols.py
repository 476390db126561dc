"""LaTeX's mathematical vocabulary."""

import re
import unicodedata
from functools import cache

from ....language import operators
from ...declarations import DECLARATIONS
from ...forms import FORMS
from ...syntax import spell
from .tokens import Token, is_word, tokenize


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


LETTERS = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi "
    "rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi "
    "Psi Omega ell"
)
SYNONYMS = {
    **dict.fromkeys(commands("leq leqslant leqq"), "\\le"),
    **dict.fromkeys(commands("geq geqslant geqq"), "\\ge"),
    **dict.fromkeys(commands("coloneqq coloneq triangleq defeq eqdef"), ":="),
    **dict.fromkeys(commands("Rightarrow Longrightarrow"), "\\implies"),
    **dict.fromkeys(commands("Leftrightarrow Longleftrightarrow"), "\\iff"),
    **dict.fromkeys(commands("rightarrow longrightarrow"), "\\to"),
    **dict.fromkeys(commands("ldots cdots dotsc dotsb dotsm dotsi dotso hdots textellipsis"), "\\dots"),
    **dict.fromkeys(commands("dfrac tfrac cfrac nicefrac sfrac"), "\\frac"),
    **dict.fromkeys(commands("dbinom tbinom"), "\\binom"),
    **dict.fromkeys(commands("qquad hfill"), "\\quad"),
    **dict.fromkeys(commands("bm boldsymbol pmb bf"), "\\mathbf"),
    **dict.fromkeys(commands("mathbbm mathds Bbb"), "\\mathbb"),
    **dict.fromkeys(commands("mathscr cal"), "\\mathcal"),
    **dict.fromkeys(commands("operatorname mathsf mathtt mathit rm sf tt it sl"), "\\mathrm"),
    **dict.fromkeys(commands("textrm textup textit textbf textsf texttt textsc textnormal mbox hbox emph"), "\\text"),
    **{"\\var" + letter[1:]: letter for letter in LETTERS if letter[1].isupper()},
    **{"\\up" + letter[1:]: letter for letter in LETTERS if letter[1].islower()},
    **{"\\vcentcolon": ":", "\\centerdot": "\\cdot", "\\cdotp": "\\cdot", "\\smallsetminus": "\\setminus"},
    **{"\\neq": "\\ne", "\\lt": "<", "\\gt": ">", "\\eqqcolon": "=:", "\\colon": ":", "\\ast": "*", "\\star": "*"},
    **{"\\lbrace": "\\{", "\\rbrace": "\\}", "\\lbrack": "[", "\\rbrack": "]", "\\vert": "|", "\\Vert": "\\|"},
    **{"\\widehat": "\\hat", "\\widetilde": "\\tilde", "\\overline": "\\bar", "\\stackrel": "\\overset"},
    **{"\\land": "\\wedge", "\\lor": "\\vee", "\\lnot": "\\neg", "\\cr": "\\\\", "\\intercal": "\\top"},
    **{
        "\\shortintertext": "\\intertext",
        "\\longmapsto": "\\mapsto",
        "\\preccurlyeq": "\\preceq",
        "\\succcurlyeq": "\\succeq",
        "\\Vec": "\\vec",
        "\\Hat": "\\hat",
        "\\Tilde": "\\tilde",
        "\\Bar": "\\bar",
        "\\sp": "^",
        "\\sb": "_",
    },
}
OLD_FONTS = commands("bf cal rm sf tt it sl")  # these last to the end of their group
FONTS = {"\\mathbf": "bf", "\\mathbb": "bb", "\\mathcal": "cal", "\\mathfrak": "frak"}
ACCENTS = commands("hat tilde bar vec check dot ddot breve underline mathring")
COMPARISONS = {"=": "eq", "\\le": "le", "\\ge": "ge", "<": "lt", ">": "gt", "\\ne": "ne"}
DEFINING = (":=", "=:")
INEXACT = commands("approx lesssim gtrsim asymp simeq propto preceq succeq prec succ ll gg cong equiv doteq")
MATRIX_ORDERS = ("\\preceq", "\\prec", "\\succeq", "\\succ")
OTHER_RELATIONS = commands("in notin sim to subset subseteq supset supseteq subsetneq downarrow uparrow searrow")
OTHER_RELATIONS |= commands("nearrow leftarrow gets leftrightarrow rightsquigarrow")
STEP_RELATIONS = frozenset((*COMPARISONS, *DEFINING, *INEXACT))
RELATIONS = STEP_RELATIONS | OTHER_RELATIONS
TIMES = ("\\cdot", "\\times", "*")
OPENERS = {"(": "(", "[": "[", "\\{": "{", "\\langle": "⟨", "\\lfloor": "⌊", "\\lceil": "⌈", "\\lvert": "|"}
OPENERS["\\lVert"] = "‖"
CLOSERS = {")": ")", "]": "]", "\\}": "}", "\\rangle": "⟩", "\\rfloor": "⌋", "\\rceil": "⌉", "\\rvert": "|"}
CLOSERS["\\rVert"] = "‖"
INVISIBLE = commands(
    ", ; : ! > / - nonumber notag IEEEnonumber IEEEyesnumber IEEEyessubnumber displaystyle textstyle scriptstyle "
    "limits nolimits qedhere qed allowbreak displaybreak thinspace enspace medspace thickspace negthinspace relax "
    "protect par small footnotesize scriptsize tiny large normalsize boldmath strut mathstrut delimsize nobreak hline "
    "mathop mathbin mathrel mathord mathopen mathclose mathinner mathclap mathllap mathrlap smash boxed "
    "scriptscriptstyle displaylimits mathpunct mathnormal footnotemark Large LARGE negmedspace negthickspace "
    "lefteqn shoveleft shoveright MoveEqLeft numberthis normalfont noindent IEEEQEDhere"
) | {" ", "\\ ", "~", "\\", "\\\t"}
DROPPED_WITH_ARGUMENT = commands("hspace vspace mspace footnote")
REFERENCES = commands("ref eqref cref Cref autoref cite citep citet")
BIG_OPERATORS = commands("sum prod int sup inf max min lim")
# Words that stand for a function which may go without brackets.
FUNCTIONS = {
    word: word if word in record.aliases else op
    for op, record in operators.FUNCTIONS.items()
    if record.arity == 1 and op.islower() and not record.yields
    for word in (op, *record.aliases, *record.spellings)
}
_YIELDING = [op for op, record in (operators.FUNCTIONS | operators.LAWS).items() if record.yields]
RESERVED = frozenset(FORMS).difference(_YIELDING, map(str.capitalize, _YIELDING))
WORD_COMMANDS = commands(
    "log ln lg exp sin cos tan sinh cosh tanh arctan arcsin arccos cot sec csc coth det dim deg gcd ker arg Pr limsup "
    "liminf"
)
# Often typed as bare letters. Each is a word before one of its tokens; `log` is one before any operand.
UPRIGHT_BY_HABIT = {
    **dict.fromkeys(("KL", "TV", "Var", "Cov", "Pr", "exp", "ln", "sin", "cos", "tanh"), ("(", "[", "\\left")),
    **dict.fromkeys(("max", "min", "sup", "inf", "lim"), ("(", "_", "\\{", "\\left")),
}
PLAIN_WORDS = frozenset(word for word in (*FORMS, *DECLARATIONS) if len(word) > 1)
NO_NAMES = PLAIN_WORDS & {*RESERVED, *DECLARATIONS}
_STANDARD = commands(
    "infty dots cdot times circ otimes oplus odot boxtimes cup cap setminus backslash wedge vee neg pm mp nabla "
    "partial top bot perp dagger emptyset varnothing prime forall exists mid parallel mapsto implies iff bigcup "
    "bigcap bigotimes bigoplus iint oint bmod pmod mod frac sqrt binom mathrm quad lvert rvert lVert rVert vdots "
    "ddots div bullet # % | & _ { } \\ sharp triangle diamond square not complement"
)
_PRINTABLE = _STANDARD | LETTERS | ACCENTS | RELATIONS | BIG_OPERATORS | WORD_COMMANDS | {*FONTS, *OPENERS, *CLOSERS}


def is_printable(latex: str) -> bool:
    """Whether it holds only standard mathematical commands, so that a report can show it as it is."""
    return latex.isascii() and all(
        piece in _PRINTABLE and piece != "\\\\" for piece in re.findall(r"\\[A-Za-z@]+|\\.?|[&#%$]|\^\^", latex)
    )


@cache
def is_standard(command: str) -> bool:
    if command in _PRINTABLE:
        return True
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db().get_macro_spec(command[1:]) is not None


_UNICODE = {
    **{"−": "-", "–": "-", "·": "\\cdot", "⋅": "\\cdot", "×": "\\times", "‖": "\\|", "∥": "\\|", "∣": "\\mid"},
    **{"′": "'", "’": "'", "≔": ":=", "≜": ":=", "ℓ": "\\ell", "…": "\\dots", "⋯": "\\dots"},
    **{"⌊": "\\lfloor", "⌋": "\\rfloor", "⌈": "\\lceil", "⌉": "\\rceil", "∞": "\\infty", "∗": "*", "→": "\\to"},
}


@cache
def unicode_as_latex(character: str) -> tuple[str, ...]:
    """The tokens that one would type for it. A raised or lowered character comes with its `^` or `_`."""
    form, plain = unicodedata.decomposition(character), unicodedata.normalize("NFKC", character)
    name = unicodedata.name(character, "")
    if character in _UNICODE:
        latex = _UNICODE[character]
    elif form.startswith(("<super>", "<sub>")):
        return ("^" if form.startswith("<super>") else "_", _UNICODE.get(plain, plain))
    elif character.isspace() or unicodedata.category(character) == "Cf":
        return ()
    elif "\\" + spell(character) in LETTERS:
        latex = "\\" + spell(character)
    elif form.startswith("<font>"):
        styles = {"DOUBLE-STRUCK": "\\mathbb", "SCRIPT": "\\mathcal", "BOLD": "\\mathbf", "FRAKTUR": "\\mathfrak"}
        latex = next((font for style, font in styles.items() if style in name), "") + f"{{{plain}}}"
    elif character in "½⅓⅔¼¾":
        latex = "\\frac " + plain.replace("⁄", "")
    else:
        from pylatexenc.latexencode import unicode_to_latex

        latex = unicode_to_latex(character, unknown_char_warning=False)
        latex = re.sub(r"^\\ensuremath\{(.*)\}$|^\{(.*)\}$", r"\1\2", latex)
    return tuple(token.text for token in tokenize(latex))


def spell_out(tokens: list[Token]) -> list[Token]:
    """Plain notation's words, in a comment that is otherwise LaTeX, as LaTeX."""
    result: list[Token] = []
    position = 0
    while position < len(tokens):
        token, end = tokens[position], position + 1
        while is_word(token.text) and end < len(tokens) and re.fullmatch(r"\w+", tokens[end].text):
            end += 1
        word = "".join(part.text for part in tokens[position:end])
        following = tokens[end].text if end < len(tokens) else ""
        if word in PLAIN_WORDS and following in ("(", "["):
            result += [token.saying(text) for text in ("\\mathrm", "{", word, "}")]
            position = end
            continue
        position += 1
        if token.text == "*" and following == "*":
            token, position = token.saying("^"), position + 1
        elif "\\" + token.text in (*LETTERS, "\\in"):
            token = token.saying("\\" + token.text)
        elif token.text in ("oo", "~", "and", "or"):
            token = token.saying({"oo": "\\infty", "~": "\\sim", "and": "\\and", "or": "\\or"}[token.text])
        result.append(token)
    return result
