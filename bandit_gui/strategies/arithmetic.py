"""Typed arithmetic on arrays. The text is parsed and checked against an allow-list; it is never executed."""

import ast
import difflib
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any, TypeAlias

import numpy as np

from bandit_gui.core.errors import InputError

MAX_LENGTH = 300
MAX_DEPTH = 40

Term: TypeAlias = Callable[[Mapping[str, Any]], Any]

_OF_ONE = {"sqrt": np.sqrt, "log": np.log, "ln": np.log, "exp": np.exp, "abs": np.abs}
_OF_SEVERAL = {"min": np.minimum, "max": np.maximum}
FUNCTIONS = (*_OF_ONE, *_OF_SEVERAL)

_OPERATORS: dict[type, Any] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
}
_SPELLINGS = {"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "≤": "<=", "≥": ">=", "=": "==", "√": "sqrt"}
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<name>[^\W\d]\w*|√)"
    r"|(?P<sign>\*\*|[<>=!]=|[-+*/^()<>=,×·÷−≤≥])"
    r"|\S"
)
_ONLY_ARITHMETIC = "That is not arithmetic. Commas only part the values in min and max; a half is 0.5."


@dataclass(frozen=True)
class Arithmetic:
    variables: frozenset[str]  # those that it reads
    _term: Term

    def __call__(self, values: Mapping[str, Any]) -> Any:
        """Follows IEEE rules in silence: 1/0 is ∞, and 0/0 or the root of −1 is NaN."""
        with np.errstate(all="ignore"):
            return self._term(values)


@lru_cache(maxsize=256)
def read_arithmetic(text: str, variables: tuple[str, ...]) -> Arithmetic:
    """Understand the text, or say what is wrong with it."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A formula can have at most {MAX_LENGTH} characters.")
    words = _words(text, variables)
    if not words:
        raise InputError("Type a formula, such as q + 1/n.")
    if words.count("(") != words.count(")"):
        raise InputError(
            f"A bracket is never {'closed' if words.count('(') > words.count(')') else 'opened'}."
        )
    if not words[-1][-1].isalnum() and words[-1] != ")":
        raise InputError("The formula is not finished: something must follow its last sign.")
    try:
        tree = ast.parse(" ".join(words), mode="eval")
    except SyntaxError:
        raise InputError("A sign or a bracket is out of place.") from None
    return Arithmetic(frozenset(words).intersection(variables), _term(tree.body, 0))


def _words(text: str, variables: tuple[str, ...]) -> list[str]:
    """The text's numbers, known names and signs, in Python's spelling."""
    words: list[str] = []
    after_value = False
    for token in _TOKEN.finditer(text):
        word = _SPELLINGS.get(token[0], token[0])
        if token.lastgroup is None:
            raise InputError(f'"{word}" cannot be used in a formula.')
        if token.lastgroup == "name" and word not in (*variables, *FUNCTIONS):
            close = difflib.get_close_matches(word.lower(), (*variables, *FUNCTIONS), 1)
            hint = f' Did you mean "{close[0]}"?' if close else ""
            raise InputError(f'There is no variable or function called "{word}".{hint}')
        if token.lastgroup == "number":
            if not math.isfinite(float(word)):
                raise InputError(f"The number {word} is too large.")
            word = repr(float(word))
        if words and words[-1] in FUNCTIONS and word != "(":
            raise _needs_brackets(words[-1])
        if after_value and (token.lastgroup != "sign" or word == "("):
            raise InputError(f'A sign such as * is missing before "{token[0]}".')
        after_value = token.lastgroup == "number" or word in (*variables, ")")
        words.append(word)
    if words and words[-1] in FUNCTIONS:
        raise _needs_brackets(words[-1])
    return words


def _needs_brackets(function: str) -> InputError:
    example = "q, 0" if function in _OF_SEVERAL else "n"
    return InputError(f"{function} is used like this: {function}({example}).")


def _term(node: ast.expr, depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise InputError(f"A formula can have at most {MAX_DEPTH} steps inside one another.")

    def applied(function: Any, *operands: ast.expr) -> Term:
        terms = [_term(operand, depth + 1) for operand in operands]
        return lambda values: function(*[term(values) for term in terms])

    match node:
        case ast.Constant(value=float(constant)):
            return lambda values: constant
        case ast.Name(id=name):
            return lambda values: values[name]
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return applied(_OPERATORS[type(sign)], operand)
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            return applied(_OPERATORS[type(operator)], left, right)
        case ast.Compare(left=left, ops=[test], comparators=[right]) if type(test) in _OPERATORS:
            return applied(lambda a, b: _OPERATORS[type(test)](a, b) * 1.0, left, right)
        case ast.Compare():
            raise InputError("Compare two values at a time, like this: (1 < n) * (n < 5).")
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            if name in _OF_ONE and len(arguments) == 1:
                return applied(_OF_ONE[name], *arguments)
            if name in _OF_SEVERAL and len(arguments) > 1:
                return applied(lambda *several: reduce(_OF_SEVERAL[name], several), *arguments)
            raise _needs_brackets(name)
    raise InputError(_ONLY_ARITHMETIC)
