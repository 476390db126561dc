"""A display as its statements: chains of relations, the conditions on them, and the remarks beside them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from ..tex import symbols
from ..tex.tokens import Token
from .cleaning import TEXT, WORD

_SOFT_BREAKS = ("&", "\\\\", "\\quad")
_PUNCTUATION = (",", ";", ".", ":")
_LOGIC = (
    "\\forall",
    "\\exists",
    "\\implies",
    "\\iff",
    "\\and",
    "\\or",
    "\\because",
    "\\therefore",
    "\\Leftarrow",
    "\\vdots",
)
_OPERATORS = ("+", "-", "/", "\\pm", "\\otimes", "\\circ", "\\cup", "\\cap", *symbols.TIMES)
_NAME_OR_NUMBER = re.compile(r"-?[0-9./]+|\|?(\\[A-Za-z]+|[A-Za-z])(_\w)?\|?")
_CONDITION = re.compile(r"(and |but )?(for|if|where|when|whenever|provided|given|assuming|as long as)\b", re.IGNORECASE)
_REASON = re.compile(r"\(|\)|(by|since|as|because|using|from|see)\b", re.IGNORECASE)
_REMARK = re.compile(r"(by|since|because|using|due to|from) (?!\\\\\w*ref)", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[-+/*^] ?[0-9]|\(?mod\b")
_CONSEQUENCE = re.compile(r"(and )?(and|so|then|hence|thus|therefore|we have|i\.e\.)[ ,:]*$", re.IGNORECASE)
_PLAIN_CONDITION = re.compile(r"\(?(and )?(for|if|where|when|whenever|provided)( all| any| every| each| that)?[ ,:]*")
# Words between the lines of a display that may restrict the lines after them: a condition, a goal, or any name.
_RESTRICTING = re.compile(
    r"\b(if|when|whenever|for|where|provided|unless|case|otherwise|not|assum\w+|suppos\w+|choos\w+|tak\w+|set\w*|small|"
    r"large|positive|negative|approx\w+|neglect\w*|want|need|suffices|probability|event)\b"
    r"|^[^$]*(\$[^$]*\$[^$]*)*\$[^$]*((?<![\\A-Za-z])[A-Za-z]|\\(?!pi|frac|sqrt|log|ln)[a-z])",
    re.IGNORECASE,
)


@dataclass
class Statement:
    """`tokens` without the layout. `role` is claim, condition or remark."""

    role: str
    row: int
    tokens: list[Token] = field(default_factory=list)
    relations: list[int] = field(default_factory=list)  # the positions of those outside all brackets
    rows: list[int] = field(default_factory=list)  # of each relation
    conditions: list["Statement"] = field(default_factory=list)
    premise: "Statement | None" = None  # what stands before `\implies` or `\iff`
    is_equivalent: bool = False
    is_cut: bool = False  # words after it go on with its arithmetic, as in `\text{ + 1}`
    doubts: list[str] = field(default_factory=list)

    @property
    def sides(self) -> list[list[Token]]:
        ends = [-1, *self.relations, len(self.tokens)]
        return [self.tokens[start + 1 : end] for start, end in pairwise(ends)]

    @property
    def is_unfinished(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].text in (*_OPERATORS, *symbols.RELATIONS)


@dataclass
class _Chunk:
    gap: list[Token]  # the breaks, punctuation and words before it
    row: int
    tokens: list[Token] = field(default_factory=list)
    relations: list[int] = field(default_factory=list)

    def follows(self, *texts: str) -> bool:
        return any(token.text in texts for token in self.gap)


@dataclass
class Layout:
    statements: list[Statement] = field(default_factory=list)
    labels: list[tuple[int, str]] = field(default_factory=list)  # with their rows
    tags: dict[int, str] = field(default_factory=dict)
    comments: list[Token] = field(default_factory=list)
    intertext: list[tuple[int, str]] = field(default_factory=list)


@lru_cache(maxsize=1 << 10)
def nesting(text: str) -> int:
    if text in ("\\lvert", "\\rvert", "\\lVert", "\\rVert"):  # `\right|` often stands alone
        return 0
    opens = text in symbols.OPENERS or text == "{" or text.startswith("\\begin{")
    return opens - (text in symbols.CLOSERS or text == "}" or text.startswith("\\end{"))


def _is_break(tokens: list[Token], position: int) -> bool:
    text = tokens[position].text
    if text.startswith(TEXT):  # words are a quantity when they are an operand
        before = next(
            (token.text for token in reversed(tokens[max(position - 3, 0) : position]) if token.text != "&"), ""
        )
        after = next((token.text for token in tokens[position + 1 : position + 4] if token.text != "&"), "")
        return before not in (*_OPERATORS, *symbols.RELATIONS) and (
            after not in symbols.RELATIONS or bool(_REASON.match(text[len(TEXT) :]))
        )
    if text == "." and position + 1 < len(tokens) and tokens[position + 1].text.isdecimal():
        return False
    return text in _SOFT_BREAKS or text in _PUNCTUATION or text in _LOGIC


def _without_bare_groups(tokens: list[Token]) -> list[Token]:
    """Braces that are no argument hide no relation: `\\boxed{a = b}`, `\\textcolor{red}{a \\le b}`."""
    opened: list[int] = []
    marked: dict[int, set[str]] = {}
    dropped: set[int] = set()
    for at, token in enumerate(tokens):
        text = token.text
        if text == "{":
            opened.append(at)
        elif opened and (text in symbols.RELATIONS or text in ("\\over", "\\choose")):
            marked.setdefault(opened[-1], set()).add(text)
        elif opened and text == "}" and (inside := marked.get(start := opened.pop())):
            before = next((tokens[n].text for n in range(start - 1, -1, -1) if tokens[n].text != "{"), "&")
            is_bare = before in (*_SOFT_BREAKS, *_PUNCTUATION, "+", "-", ")") or before in symbols.RELATIONS
            is_scripted = any(each.text in ("^", "_") for each in tokens[at + 1 : at + 2])
            if is_bare and inside <= symbols.RELATIONS and not is_scripted:
                dropped |= {start, at}
                marked.setdefault(opened[-1] if opened else -1, set()).update(inside)
    return [token for at, token in enumerate(tokens) if at not in dropped] if dropped else tokens


def _without_bracketed_words(tokens: list[Token]) -> list[Token]:
    """`(\\text{by the union bound})` at the end of a line is a remark, and no factor."""
    ends = ("\\\\", ".", ",", "")
    texts = [token.text for token in tokens] + [""]
    for at in (at for at in range(len(tokens) - 2, 1, -1) if texts[at].startswith(TEXT)):
        is_remark = _REMARK.match(texts[at].removeprefix(TEXT))
        is_last = (texts[at - 1], texts[at + 1]) == ("(", ")") and texts[at + 2] in ends
        is_event = texts[at - 2].startswith(WORD) or texts[at - 2] in ("P", "\\mathbb{P}")
        if is_remark and is_last and not is_event and texts[at - 2] not in _SOFT_BREAKS:
            remark = tokens[at].saying(f"{TEXT}({texts[at].removeprefix(TEXT)})")
            tokens = [*tokens[: at - 1], remark, *tokens[at + 2 :]]
    return tokens


def _chunks(cleaned: list[Token], layout: Layout) -> list[_Chunk]:
    tokens, row = [], 0
    for token in cleaned:
        row += token.text == "\\\\"
        if token.text[0] == "%":
            layout.comments.append(token)
        elif marked := re.fullmatch(r"\\(label|tag|intertext)\{(.*)\}", token.text, re.DOTALL):
            if marked[1] == "tag":
                layout.tags[row] = marked[2]
            else:
                (layout.labels if marked[1] == "label" else layout.intertext).append((row, marked[2]))
        else:
            tokens.append(token)
    tokens = _without_bare_groups(_without_bracketed_words(tokens))
    is_balanced = sum(nesting(token.text) for token in tokens) == 0
    chunks, depth, row = [_Chunk([], 0)], 0, 0
    for position, token in enumerate(tokens):
        row += token.text == "\\\\"
        if not is_balanced and token.text in symbols.RELATIONS and tokens[position - 1].text in ("&", "\\\\"):
            depth = 0  # a missing bracket spoils one line only
        if depth == 0 and _is_break(tokens, position):
            if chunks[-1].tokens:
                chunks.append(_Chunk([], row))
            chunks[-1].gap.append(token)
            chunks[-1].row = row
            continue
        if depth == 0 and token.text in symbols.RELATIONS:
            chunks[-1].relations.append(len(chunks[-1].tokens))
        chunks[-1].tokens.append(token)
        depth = max(0, depth + nesting(token.text))
    return chunks


def _append(statement: Statement, chunk: _Chunk) -> None:
    statement.relations += [len(statement.tokens) + position for position in chunk.relations]
    statement.rows += [chunk.row] * len(chunk.relations)
    statement.tokens += chunk.tokens


def _is_range(chunk: _Chunk) -> bool:
    """`x > 0` or `t \\in (0, 1)`, after a claim."""
    relations = {chunk.tokens[position].text for position in chunk.relations}
    sides = Statement("", 0, chunk.tokens, chunk.relations).sides
    is_simple = all(_NAME_OR_NUMBER.fullmatch("".join(token.text for token in side)) for side in sides)
    return "\\in" in relations or (bool(relations) and "=" not in relations and is_simple)


def _leads_to_relation(following: _Chunk | None) -> bool:
    return following is not None and [token.text for token in following.gap] == ["&"] and following.relations[:1] == [0]


class _Splitter:
    def __init__(self, layout: Layout, one_formula: bool) -> None:
        self.statements, self.one_formula = layout.statements, one_formula
        self.role = "claim"
        self.premise: Statement | None = None
        self.is_equivalent = False
        self.doubts: list[str] = []  # they hold for the whole display
        self.claim: Statement | None = None

    def add(self, chunk: _Chunk, following: _Chunk | None) -> None:
        current = self.statements[-1] if self.statements else None
        is_hard = self._read_gap(chunk)
        if not chunk.tokens:
            return
        first, new_row = chunk.tokens[0].text, chunk.follows("\\\\")
        if first in symbols.RELATIONS and current and not chunk.follows("\\implies", "\\iff"):
            target = (
                self.claim if new_row and self.claim and (current.relations or current.role != "claim") else current
            )
            self.role = target.role
            return self._extend(target, chunk)
        if current and not is_hard and self._continues(current, chunk, following):
            return _append(current, chunk)
        is_listed = [token.text for token in chunk.gap] == [","] and not _leads_to_relation(following)
        if current and is_listed and not (current.relations and chunk.relations):
            current.tokens += chunk.gap
            is_value = first.isdecimal() and current.relations == [1] and current.tokens[1].text == "="
            if (first == "\\dots" or is_value) and len(self.statements) > 1:  # i = 1, ..., n
                current.role = self.role = "condition"
                self.claim = next((each for each in reversed(self.statements) if each.role == "claim"), None)
            return _append(current, chunk)
        goes_on = new_row and not chunk.relations and not _leads_to_relation(following)
        if goes_on and self.role == "claim" and self.claim and (first in _OPERATORS or not chunk.follows(".", ",")):
            self.role = "claim"
            return self._extend(self.claim, chunk)
        self._start(chunk, current)

    def _extend(self, target: Statement, chunk: _Chunk) -> None:
        """A chain goes on after the remark on its last line."""
        _append(target, chunk)
        if target is not self.statements[-1]:
            self.statements[:] = [each for each in self.statements if each is not target] + [target]

    def _read_gap(self, chunk: _Chunk) -> bool:
        """Sets the role of what follows, and tells whether the gap ends a formula."""
        current = self.statements[-1] if self.statements else None
        in_prefix = current is not None and current.role == "condition" and not self._row_has_claim(chunk.row)
        is_apart = chunk.follows("\\quad", ":", "&")
        is_complete = bool(current and current.relations) or is_apart or len(chunk.tokens) > 8
        if (
            in_prefix
            and is_complete
            and (is_apart or chunk.follows(*_PUNCTUATION))
            and (chunk.follows(":") or not _is_range(chunk))
        ):
            self.role = "claim"
        for token in chunk.gap:
            text = token.text
            if text == "\\\\":
                self.role = "claim"
            elif text == "\\forall":
                self.role = "condition"
            elif text == "\\because":
                self.role = "remark"
            elif text in ("\\exists", "\\or", "\\Leftarrow"):
                self.doubts.append(f"the display has `{'or' if text == chr(92) + 'or' else text}`")
                self.role = "remark" if text == "\\exists" else self.role
            elif text in ("\\implies", "\\iff"):
                self.role, self.premise, self.is_equivalent = "claim", self.claim, text == "\\iff"
                self.doubts += [] if self.claim else [f"`{text}` follows from something before the display"]
            elif text.startswith(TEXT):
                self._read_words(text[len(TEXT) :], chunk)
        return any(token.text not in _SOFT_BREAKS for token in chunk.gap)

    def _read_words(self, words: str, chunk: _Chunk) -> None:
        if _CONDITION.match(words.lstrip("(, ")):
            self.role = "condition"
            self.doubts += [] if _PLAIN_CONDITION.fullmatch(words.lower().lstrip(", ")) else [f"it says “{words}”"]
        elif _CONSEQUENCE.match(words.lstrip(", ")):
            self.role = "claim"
            self.doubts += [] if words == "and" else [f"it says “{words}”"]
        else:
            self.role = "remark" if self._row_has_claim(chunk.row) else "claim"
            if self.claim and self.role == "remark" and _ARITHMETIC.match(words):
                self.claim.is_cut = True
            if not _REASON.match(words) and not (chunk.follows("&") and self.role == "remark"):
                self.doubts.append(f"it says “{words}”")

    def _row_has_claim(self, row: int) -> bool:
        return (
            self.claim is not None
            and bool(self.claim.rows)
            and (self.claim.rows[-1] == row or self.role != "condition")
        )

    def _continues(self, current: Statement, chunk: _Chunk, following: _Chunk | None) -> bool:
        if current.is_unfinished:
            return True
        if self._is_aside(chunk) and current.relations:
            return False
        if current.role != self.role:
            return False
        if not current.relations or (self.one_formula and chunk.follows("\\\\") and not chunk.relations):
            return True
        leads_to_relation = _leads_to_relation(following)
        if chunk.tokens[0].text in _OPERATORS:
            starts_row = bool(chunk.gap) and chunk.gap[-1].text == "\\\\" and not self.one_formula
            return chunk.tokens[0].text != "-" or not (starts_row and (chunk.relations or leads_to_relation))
        in_own_column = not chunk.follows("\\\\") and [token.text for token in chunk.gap].count("&") > 1
        return not chunk.relations and not leads_to_relation and not in_own_column

    def _is_aside(self, chunk: _Chunk) -> bool:
        """A note beside a line: a word, or something in brackets."""
        texts = [token.text for token in chunk.tokens]
        if not chunk.follows("\\\\") and not chunk.relations and texts[0].startswith(WORD):
            return chunk.follows("&") or len(texts) == 1
        if (texts[0], texts[-1]) not in (("(", ")"), ("[", "]"), ("{", "}")) or chunk.relations:
            return False
        has_words = any(
            text.startswith(TEXT) or text in (*symbols.RELATIONS, "\\because", "\\forall") for text in texts
        )
        is_one_piece = all(sum(map(nesting, texts[:end])) for end in range(1, min(len(texts), 200)))
        in_own_column = chunk.follows("&") and not chunk.follows("\\\\")
        return is_one_piece and (has_words or in_own_column or len(texts) == 3)

    def _start(self, chunk: _Chunk, current: Statement | None) -> None:
        role = self.role
        beside_claim = self.claim is not None and bool(self.claim.relations) and not chunk.follows("\\\\")
        if beside_claim and self._is_aside(chunk):
            inside = [] if chunk.tokens[0].text.startswith(WORD) else chunk.tokens[1:-1]
            words = inside[0].text.removeprefix(TEXT) if inside else ""
            is_condition = words == "\\forall" or _CONDITION.match(words)
            bare = _Chunk(
                [], chunk.row, inside, [n for n, token in enumerate(inside) if token.text in symbols.RELATIONS]
            )
            counts_up = any(token.text in ("\\dots", ",") for token in inside) and bare.relations == [1]
            if not (is_condition or counts_up or _is_range(bare)):
                self.statements.append(Statement("remark", chunk.row, chunk.tokens))
            else:
                self.statements.append(Statement("condition", chunk.row, inside[1:] if is_condition else inside))
            return
        if role == "claim" and beside_claim and not chunk.follows("\\implies", "\\iff", "\\and") and _is_range(chunk):
            role = self.role = "condition"
        statement = Statement(role, chunk.row)
        _append(statement, chunk)
        self.statements.append(statement)
        if role == "claim":
            statement.premise, statement.is_equivalent = self.premise, self.is_equivalent
            if self.premise and not chunk.follows("\\implies", "\\iff"):
                statement.is_equivalent = False
                statement.doubts.append("it is not clear how far the implication reaches")
            if chunk.relations or self.claim is None or not self.claim.relations or not beside_claim:
                self.claim = statement


def split_display(cleaned: list[Token], *, one_formula: bool = False) -> Layout:
    """With `one_formula`, as in `multline`, a new row goes on with the formula above."""
    layout = Layout()
    splitter, chunks = _Splitter(layout, one_formula), _chunks(cleaned, layout)
    for chunk, following in zip(chunks, [*chunks[1:], None], strict=True):
        splitter.add(chunk, following)
    layout.statements.sort(key=lambda statement: statement.row)
    conditions = [statement for statement in layout.statements if statement.role == "condition"]
    is_shared = len({condition.row for condition in conditions}) == 1
    for claim in (statement for statement in layout.statements if statement.role == "claim"):
        last_row = max(claim.rows, default=claim.row)
        claim.conditions = [each for each in conditions if is_shared or claim.row <= each.row <= last_row]
        claim.doubts += splitter.doubts
        between = (words for row, words in layout.intertext if row <= last_row and _RESTRICTING.search(words))
        claim.doubts += [f"the text between its lines says “{words.strip()}”" for words in between][:1]
        if conditions and not claim.conditions:
            claim.doubts.append("another line of the display has a condition")
    return layout
