"""TeX's lengths, which are layout and must not come out as words."""

import re

from ...readers.latex.tex.tokens import Stream, is_command

_UNIT = re.compile(r"(true)?(pt|em|ex|in|cm|mm|bp|pc|sp|mu|fil+)(plus|minus)?")
_REGISTER = re.compile(r"\\\w*(skip|width|height|indent|sep|margin|amount|stretch|penalty|fill)|\\[pz]@")


def is_length(command: str) -> bool:
    return bool(_REGISTER.fullmatch(command))


def pass_length(stream: Stream) -> None:
    """Takes `= -2.5pt plus 1fil`, or `width 4pt`, if that comes next."""
    while True:
        while stream.peek() in ("=", "plus", "minus", "width", "height", "depth", "to"):
            stream.next()
        has_number = False
        while re.fullmatch(r"[-+.0-9]", stream.peek()):
            has_number = stream.next() is not None
        unit = stream.peek()
        if (has_number and _UNIT.fullmatch(unit)) or (is_command(unit) and is_length(unit)):
            stream.next()
        if not unit.endswith(("plus", "minus")) and stream.peek() not in ("plus", "minus", "height", "depth"):
            return
