"""An answer may assign any name, so an example keeps to names that no answer would use."""

import ast
from symtable import symtable

from course_facts import cells, every_lesson, number_of, tags

from lessonkit.questions.exercises import EXERCISES

# What a learner calls things, whatever the exercise. Names of one letter count too.
EVERYDAY = """
    after alpha answer area average before belief beta bias chance count counts curve data density
    draws estimate evidence factor failure failures fit flat grid guess heads height high hits
    interval likelihood loss low lower margin mass mean median misses mode mu odds post posterior
    prediction predictive prior prob probability product rate ratio result rng sample samples score
    sd share sigma size strength success successes tail tails theta thetas tosses total trials upper
    value values var variance weight weights width wins
"""


def globals_read(scope):
    own = {each.get_name() for each in scope.get_symbols() if each.is_global()}
    return own.union(*map(globals_read, scope.get_children()))


def lasting_names(lesson):
    """The names that one of the lesson's cells assigns, and a function or another cell reads."""
    assigned, read = set(), set()
    for cell in cells(lesson, "code"):
        if "exercise" not in tags(cell):
            top = symtable(cell.source, "cell", "exec")
            own = {each.get_name() for each in top.get_symbols() if each.is_assigned()}
            functions = [each for each in top.get_children() if not is_comprehension(each)]
            assigned |= own
            read |= (globals_read(top) - own).union(*map(globals_read, functions))
    return assigned & read


def is_comprehension(scope):
    return scope.get_name() in ("listcomp", "setcomp", "dictcomp", "genexpr")


def names_in_solutions(lesson):
    """What the solutions assign, and what they call their functions and arguments."""
    for exercise in EXERCISES.of_lesson(number_of(lesson)).values():
        for node in ast.walk(ast.parse(exercise.code)):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id
            elif isinstance(node, ast.arg | ast.FunctionDef):
                yield node.arg if isinstance(node, ast.arg) else node.name


@every_lesson
def test_an_example_has_names_that_no_answer_would_use(lesson):
    taken = {*EVERYDAY.split(), *names_in_solutions(lesson)}
    assert not sorted(name for name in lasting_names(lesson) if name in taken or len(name) == 1)
