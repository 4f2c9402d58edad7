"""The texts that some source files and templates can spell, read from their syntax trees.

A pattern is a text that is joined from pieces, with a hole for each piece that is known only at run time. A hole takes
only what the same files spell elsewhere: a whole literal, the name of a field or a function, or another pattern.
"""

import ast
from functools import cache
from itertools import product

from jinja2 import Environment, nodes

HOLE = None


def speller(paths):
    """A function that tells whether the files can spell a text."""
    patterns = {pattern for path in paths for pattern in _patterns_in(path)}
    whole = {"".join(pattern).lstrip("-") for pattern in patterns if HOLE not in pattern}
    words = whole | {text.lstrip(".") for text in whole} | {name for path in paths for name in _names_in(path)}
    joined = [one for one in patterns if HOLE in one and _is_telling(one)]

    @cache
    def is_joined(text):
        return any(fits(text, one) for one in joined if all(piece in text for piece in one if piece))

    def fits(text, pattern):
        if not pattern:
            return not text
        if pattern[0] is not HOLE:
            return text.startswith(pattern[0]) and fits(text.removeprefix(pattern[0]), pattern[1:])
        cuts = (at for at in range(len(text) + 1) if fits(text[at:], pattern[1:]))
        return any(text[:at] in words or is_joined(text[:at]) for at in cuts)

    return lambda text: text in whole or is_joined(text)


def _is_telling(pattern):
    """Holes with only a dot beside them would spell nearly anything."""
    written = "".join(filter(None, pattern))
    return any(map(str.isalpha, written)) or pattern == ("_", HOLE)


def _patterns_in(path):
    text = path.read_text("utf-8")
    if path.suffix == ".py":
        return set().union(*map(_of_python, ast.walk(ast.parse(text))))
    return set().union(*map(_of_template, Environment().parse(text).find_all(nodes.Expr)))


def _names_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))) if path.suffix == ".py" else ():
        match node:
            case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)):
                yield name


def _of_python(node):
    match node:
        case ast.Constant(str(text)):
            return {(text,)}
        case ast.FormattedValue(value):
            return _of_python(value)
        case ast.JoinedStr(values):
            return _joined(map(_of_python, values))
        case ast.BinOp(left, ast.Add(), right):
            return _joined(map(_of_python, (left, right)))
        case ast.BinOp(ast.Constant(str(text)), ast.Mult()):
            return {(text,), ()}
        case ast.IfExp(_, body, orelse):
            return _of_python(body) | _of_python(orelse)
    return {(HOLE,)}


def _of_template(node):
    match node:
        case nodes.Const(value=str(text)):
            return {(text,)}
        case nodes.Concat():
            return _joined(map(_of_template, node.nodes))
        case nodes.CondExpr():
            return _of_template(node.expr1) | (_of_template(node.expr2) if node.expr2 else {()})
    return {(HOLE,)}


def _joined(parts):
    return {sum(choice, ()) for choice in product(*parts)}
