"""The author's mathematics as MathML, by math-core, in pieces that flow like words."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from html import escape, unescape
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from math_core import LatexError, LatexToMathML

from ...readers.latex.tex.symbols import RELATIONS, SYNONYMS, commands
from ...readers.latex.tex.tokens import Stream, Token, is_command, joined
from ...readers.latex.tex.vocabulary import TEXT_BOXES
from .lengths import pass_length

MARK = "\\mark relation"  # stands before a relation; the token's line is the mark's number
# Characters for private use carry a mark, or ready HTML, through the conversion. The author's own are dropped.
_MARKED, _READY = "\ue000", "\ue001"
_RENAMED = {
    **dict.fromkeys(commands("mathbbm mathds Bbb"), "\\mathbb"),
    **dict.fromkeys(commands("bm pmb bold"), "\\boldsymbol"),
    **dict.fromkeys(commands("nicefrac sfrac"), "\\tfrac"),
    **dict.fromkeys(commands("mathclap mathllap mathrlap lefteqn smash ensuremath shoveleft shoveright"), ""),
    **dict.fromkeys(commands("toprule midrule bottomrule mathpalette"), ""),
    **dict.fromkeys(commands("nonumber notag qedhere qed protect relax allowbreak nobreak hfill hline par"), ""),
    **dict.fromkeys(commands("tiny scriptsize footnotesize small normalsize large Large boldmath delimsize / -"), ""),
    **dict.fromkeys(commands("displaybreak MoveEqLeft nolimits strut IEEEeqnarraynumspace IEEEQEDhere sc em"), ""),
    **{"\\mleft": "\\left", "\\mright": "\\right", "\\stackrel": "\\overset", "\\cr": "\\\\", "\\": "\\ "},
    **{"\\hdots": "\\dots", "\\Bar": "\\bar", "\\Hat": "\\hat", "\\Tilde": "\\tilde"},
}
_GRIDS = {"split": "aligned", "alignedat": "aligned", "multlined": "gathered", "dcases": "cases", "tabular": "array"}
_WORDS = TEXT_BOXES | commands("emph textsc fbox")
_REFERENCES = commands("ref eqref cref Cref autoref cite citep citet footnote")
_DROPPED = commands("hspace vspace color textcolor tag raisebox scalebox cline cmidrule")
_SIZE = re.compile(r"\\(left|right|middle|[Bb]igg?[lrm]?)")
_BREAKS = frozenset("=≤≥<>≠≈⩽⩾≲≳∼≔∈⊂⊆→⇒⟹⟺+−")
_LONG = 28  # characters, beyond which a bracket is opened up so that a line can break inside it


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(ignore_unknown_commands=True, allow_unreliable_rendering=True, fancy_error=False)


def is_relation(text: str) -> bool:
    return (
        SYNONYMS.get(text, text) in (*RELATIONS, ":", "\\not", "\\overset", "\\underset", "\\buildrel")
        or not text.isascii()
    )


class Formulas:
    def __init__(self, words: Callable[[list[Token]], str], mark: Callable[[int, str], str]) -> None:
        """`words` sets text, and `mark` wraps the HTML of a relation."""
        self._words, self._mark = words, mark

    def html(self, tokens: list[Token], is_display: bool = False, continues: bool = False) -> str:
        """`continues` tells that something stands to its left, as in the second cell of a row."""
        ready: list[str] = []
        parts = self._latex(tokens, ready)
        if not "".join(parts).strip():
            return ""
        # Sizes are the usual fault: TeX allows more after them than MathML has.
        unsized = [
            part
            for before, part in zip(["", *parts], parts, strict=False)
            if not _SIZE.fullmatch(part.strip()) and not (part == "." and _SIZE.fullmatch(before.strip()))
        ]
        for attempt in (parts, unsized, [part for part in unsized if part.strip() not in ("\\limits", "&", "\\\\")]):
            try:
                latex = "{}" * continues + "".join(attempt)
                found = _converter().convert_with_local_state(latex, displaystyle=is_display)
                tree = fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;)\w+;", lambda name: unescape(name[0]), found))
            except (LatexError, ParseError):
                continue
            return self._flowing(tree, ready, is_display)
        written = (self._mark(each.line, "") if each.text == MARK else escape(each.text) for each in tokens)
        return f"<code>{''.join(written)}</code>"

    def _latex(self, tokens: list[Token], ready: list[str]) -> list[str]:
        stream, parts = Stream(tokens), list[str]()
        for token in stream:
            text = _RENAMED.get(token.text, token.text)
            if text == MARK:
                parts.append(f"\\text{{{_MARKED}{token.line}}}")
            elif text in _WORDS or text in _REFERENCES:
                inside = [token.saying("{"), *stream.argument(), token.saying("}")]
                ready.append(self._words(inside if text in ("\\mbox", "\\hbox") else [token, *inside]))
                parts.append(f"{{\\text{{{_READY}{len(ready) - 1}}}}}")
            elif text == "\\operatorname":  # the library takes only letters there
                limits, name = stream.take("*"), stream.argument()
                is_word = re.fullmatch(r"([A-Za-z ]|\\,)+", joined(name))
                opening = [token.saying(each) for each in ("\\mathop", "{", "\\mathrm", "{")]
                parts += [f"\\operatorname{'*' * limits}{{{joined(name)}}}"] if is_word else []
                closing = map(token.saying, ("}", "}", *["\\limits"] * limits))
                stream.push([] if is_word else [*opening, *name, *closing])
            elif text == "\\buildrel":
                stream.push([token.saying("\\overset"), token.saying("{"), *stream.until("\\over"), token.saying("}")])
            elif text in _DROPPED:
                stream.take("*")
                stream.argument()
            elif text in ("\\kern", "\\mkern", "\\hskip", "\\mskip"):
                pass_length(stream)
            elif text == "\\\\":
                parts.append(text)
                pass_row_end(stream)
            elif found := re.fullmatch(r"\\(begin|end)\{(.*?)\*?\}", text):
                parts.append(f"\\{found[1]}{{{_GRIDS.get(found[2], found[2])}}}")
                if found[1] == "begin" and found[2] in ("array", "tabular", "aligned", "alignedat"):
                    stream.optional()
                    columns = (
                        re.sub(r"\{[^{}]*\}|[^lcr|]", "", joined(stream.argument())) if found[2] != "aligned" else ""
                    )
                    parts += [f"{{{columns or 'l'}}}"] * (found[2] in ("array", "tabular"))
            elif text in ("<", ">") and parts and _SIZE.fullmatch(parts[-1].strip()):
                parts.append("\\langle " if text == "<" else "\\rangle ")
            elif text not in (" ", "", "$", _MARKED, _READY) and not text.startswith(("\\label{", "\\change ")):
                parts.append(text + " " * (is_command(text) and text[-1].isalpha()))
        return parts

    def _flowing(self, tree: Element, ready: list[str], is_display: bool) -> str:
        """MathML breaks no lines, so each piece is a formula of its own."""
        style = ' displaystyle="true"' * is_display

        def whole(elements: list[Element]) -> str:
            return f"<math{style}>{''.join(map(written, elements))}</math>" if elements else ""

        def written(element: Element) -> str:
            text = element.text or ""
            if element.tag == "mtext" and text[:1] == _READY:
                return f"<mtext><span class='words'>{ready[int(text[1:])]}</span></mtext>"
            if element.tag == "merror":  # a command that is not known here shows as its name
                return f"<mi mathvariant='normal'>{escape(''.join(element.itertext()).lstrip(chr(92)))}</mi>"
            if text in ("′", "″", "‴"):  # a font's prime is raised already, unless its form for scripts is asked for
                element.set("class", "prime")
            if not len(element):
                return tostring(element, encoding="unicode", short_empty_elements=False)
            opening = tostring(Element(element.tag, element.attrib), encoding="unicode")[:-3] + ">"
            inside = (
                written(child) if number is None else f"<mtext>{marked(number, child)}</mtext>"
                for number, child in _with_marks(list(element))
            )
            return f"{opening}{''.join(inside)}</{element.tag}>"

        def marked(number: int, relation: Element) -> str:
            return self._mark(number, whole([_infix(relation)]))

        pieces: list[str] = []
        waiting: list[Element] = []
        for number, child in _with_marks(_opened(list(tree))):
            is_break = child.tag == "mo" and child.text in _BREAKS and child.get("lspace") != "0"
            if (
                number is not None
                or (is_break and is_display)
                or (child.tag == "mspace" and child.get("width") == "1em")
            ):
                pieces.append(whole(waiting))
                waiting = []
            if number is not None:
                pieces.append(marked(number, child))
            else:
                waiting.append(_infix(child) if is_break else child)
            if is_break and not is_display:
                pieces.append(whole(waiting))
                waiting = []
        return "".join([*pieces, whole(waiting)])


def pass_row_end(stream: Stream) -> None:
    """The star and the length that may follow `\\\\` at once."""
    for opener in "*[":
        if stream.waiting and stream.waiting[-1].text == opener:
            stream.next() if opener == "*" else stream.optional()


def _with_marks(children: list[Element]) -> list[tuple[int | None, Element]]:
    paired: list[tuple[int | None, Element]] = []
    number = None
    for child in children:
        is_mark = child.tag == "mtext" and (child.text or "")[:1] == _MARKED
        if number is not None or not is_mark:
            paired.append((number, Element("mrow") if is_mark else child))
        number = int((child.text or "")[1:]) if is_mark else None
    return paired + [(number, Element("mrow"))] * (number is not None)


def _infix(element: Element) -> Element:
    """At the end of a piece a sign would lose its spaces."""
    element = deepcopy(element)
    for operator in list(element.iter("mo"))[:1]:
        operator.set("form", "infix")
    return element


def _opened(children: list[Element]) -> list[Element]:
    """Without the long groups that only hold a formula together. Brackets that stretch need theirs."""
    flat: list[Element] = []
    for child in children:
        is_group = child.tag == "mrow" and not child.attrib and len("".join(child.itertext())) > _LONG
        stretches = any(
            each.tag == "mo" and each.text in "([{⟨‖|" and each.get("stretchy") != "false"
            for each in child
            if each.text
        )
        is_flat = not any(each.tag in ("mfrac", "munderover", "munder", "mtable") for each in child.iter())
        flat += _opened(list(child)) if is_group and (is_flat or not stretches) else [child]
    return flat
