"""Terms as written, their meaning, and the statements made of them."""

from . import operators  # noqa: F401  (it declares its signatures, which must be there before any term is built)
