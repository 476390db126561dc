"""One record for each function, law and binder. docs/architecture.md walks through adding one.

Records are written with terms, so `terms.py` cannot import them: they declare their signatures here instead.
"""

from ..signatures import FUNCTION_ARITIES, NAMED_LAWS, declare
from ..sorts import INTEGER, REAL, VALUE, law_sort
from .binders import BINDERS
from .functions import FUNCTIONS
from .laws import LAWS

for _function in FUNCTIONS.values():
    FUNCTION_ARITIES[_function.name] = _function.arity
    declare(_function.name, "n" * _function.arity, VALUE)
for _law in LAWS.values():
    NAMED_LAWS.add(_law.name)
    declare(_law.name, "n" * len(_law.parameters), law_sort(REAL))
for _binder in BINDERS.values():
    declare(_binder.name, ("s" if _binder.variable == INTEGER else "f") + "n" * _binder.ends, VALUE, _binder.options)
