"""Reads what is typed into an answer box: a number, or a little arithmetic. Nothing is run.

The site reads its boxes in browser/player/typed.ts, and a test holds the two together.
"""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress

from ..errors import NoAnswer

HOW_TO_TYPE = (
    "Type a number or some arithmetic in each box, such as 0.25, 25% or sqrt(1/16). "
    "Write decimals with a point, * to multiply and ^ for a power."
)
ABOUT_COMMAS = "A comma was read as separating thousands. Write decimals with a point."
LONGEST = 200  # characters
SIGNS = str.maketrans(
    {"−": "-", "×": "*", "÷": "/", "^": "**", "²": "**2", "³": "**3", "√": "sqrt"}
)
ALLOWED = re.compile(r"[-+*/()0-9a-z. ]+")  # once the numbers are written plainly
NUMBER = re.compile(
    r"""((?: [1-9]\d{0,2} (?:,\d{3})+ (?:\.\d*)?  # with commas between the thousands
           | \d+\.?\d* | \.\d+ )
         (?: e[-+]?\d+ )?) (\s*%|!)?""",
    re.VERBOSE | re.ASCII,
)
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "ln": math.log,
}
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def number_in(typed: str) -> float:
    if len(typed) <= LONGEST:
        text = " ".join(typed.lower().translate(SIGNS).split())
        text = NUMBER.sub(plainly, text).strip()
        with suppress(SyntaxError, KeyError, ValueError, ArithmeticError):
            if ALLOWED.fullmatch(text):
                return value_of(ast.parse(text, mode="eval").body)
    raise NoAnswer(HOW_TO_TYPE)


def plainly(number: re.Match[str]) -> str:
    """Between spaces, so that it cannot run into whatever was typed beside it."""
    digits, suffix = number.groups("")
    value = float(digits.replace(",", ""))
    if suffix == "!":
        value = float(math.factorial(int(value))) if value in range(171) else math.nan
    return f" {value / 100 if '%' in suffix else value} "


def value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(value)):
            pass
        case ast.UnaryOp(sign, operand):
            value = OPERATORS[type(sign)](value_of(operand))
        case ast.BinOp(left, sign, right):
            value = OPERATORS[type(sign)](value_of(left), value_of(right))
        case ast.Call(ast.Name(name), [argument], []):
            value = FUNCTIONS[name](value_of(argument))
        case _:
            raise ValueError("This is not arithmetic.")
    if not math.isfinite(value):
        raise OverflowError
    return value
