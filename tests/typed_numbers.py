"""What people type into a box, for both the notebook's reader of it and the site's."""

import random

import mpmath

NUMBERS = {
    **dict.fromkeys(["0.25", " .25 ", "1/4", "1 / 4", "25%", "+25 %", "2.5E-1", "−1/−4"], 0.25),
    **dict.fromkeys(["1/2/2", "2^-2", "0.5**2", "SQRT(1/16)", "1 − 3 ÷ 4", "50% × 50%"], 0.25),
    "sqrt(0.3*0.7/40)": 0.07245688373094719,
    "1-0.0898": 0.9102,
    "144,000": 144_000,
    "1,234,567.5/5": 246_913.5,
    "7!/(2!*4!)": 105,
    "0!": 1,
    "√(0.3² + 0.4²)": 0.5,
    "2³": 8,
    "007": 7,
    "3.": 3,
    "-3^2": -9,
    "(-3)^2": 9,
    "2^3^2": 512,
    "2^-1^2": 0.5,
    "exp(-1^2)": 0.36787944117144233,
    "ln(10) - log(5)": 0.6931471805599453,
    "1e-20\u00a0* 3": 3e-20,
}
NOT_NUMBERS = [
    *[
        "",
        " ",
        "0,25",
        "0,250",
        "1,5",
        "1,2345",
        "1234,567",
        "(1, 2)",
        "1 2",
        "1.2.3",
        "2(3)",
        "()",
    ],
    *["1/0", "1/(1/0)", "sqrt(-1)", "(-8)^(1/3)", "log(0)", "9^9^9^9", "1e999", "nan", "inf"],
    *["2.5!", "171!", "1e999!", "(3)!", "3!!", "√"],
    *["0x10", "1_0", "¼", "٣", "1j", "7//2", "7 % 2", "(1)%", "1 +", "(1", "sqrt", "sqrt()"],
    *["true", "null", "this", "not 1", "'1'", "1 # 2", "1; 2", "1 < 2", "[1]", "(sqrt)(4)x"],
    *["Beta(3, 4)", "__import__('os')", "constructor(1)", "alert(1)", "1+" * 5000 + "1"],
]


def random_arithmetic(count):
    """Text, and its value by mpmath. Brackets stand only where they would on paper."""
    rng = random.Random(21)

    def power(depth):
        if depth and rng.random() < 0.4:
            text, value = total(depth - 1)
            return (f"sqrt({text})", mpmath.sqrt(value)) if value > 0 else (f"({text})", value)
        base, exponent = rng.randint(1, 99), rng.choice([1, 1, 2, -1])
        return f"{base / 10}^{exponent}".removesuffix("^1"), (mpmath.mpf(base) / 10) ** exponent

    def product(depth):
        text, value = power(depth)
        if rng.random() < 0.2:
            text, value = f"-{text}", -value
        for sign in rng.choices("*/", k=rng.randint(0, 2)):
            more, other = power(0)
            text, value = f"{text}{sign}{more}", value * other if sign == "*" else value / other
        return text, value

    def total(depth):
        (first, a), (second, b), sign = product(depth), product(depth), rng.choice("+-")
        return f"{first} {sign} {second}", a + b if sign == "+" else a - b

    return [(text, float(value)) for text, value in (total(2) for _ in range(count))]
