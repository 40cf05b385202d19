"""Runs one program against its asserts, and says how it fared as JSON."""

import ast
import builtins
import io
import json
import operator
import os
import random
import reprlib
import sys
import traceback
import types

# Programs import these often, and what is not imported here is loaded afresh for each one.
import bisect, collections, copy, functools, heapq, itertools, math, re, string, typing

MAX_OUTPUT, SHOWN_OUTPUT, SHOWN_TEXT, MAX_ASSERTS = 100_000, 2000, 300, 1000
PROGRAM, TESTS = "program", "tests"
COMPARISONS = {
    "Eq": ("", operator.eq),
    "Is": ("", operator.is_),
    "NotEq": ("not ", operator.ne),
    "Lt": ("below ", operator.lt),
    "LtE": ("at most ", operator.le),
    "Gt": ("above ", operator.gt),
    "GtE": ("at least ", operator.ge),
}
show = reprlib.Repr(
    maxlist=30, maxtuple=30, maxset=30, maxdict=15, maxstring=SHOWN_TEXT, maxlong=80, maxother=80
).repr


class Halt(BaseException):
    """Not an Exception, so that most programs do not catch it."""


class Trial(io.TextIOBase):
    """One program's results. It also stands in for the three standard streams."""

    def __init__(self):
        self.sources = []
        self.results = {}
        self.printed = ""
        self.fault = None

    def halt(self, outcome, message=None):
        """The first fault stands, even if the program catches this and goes on."""
        self.fault = self.fault or (outcome, message)
        raise Halt

    def write(self, text):
        self.printed += text[: MAX_OUTPUT + 1 - len(self.printed)]
        if len(self.printed) > MAX_OUTPUT:
            self.halt("output")
        return len(text)

    def read(self, size=-1):
        self.halt("input")

    readline = read

    def compare(self, index, actual, comparison, expected):
        words, holds = COMPARISONS[comparison]
        self.record(index, bool(holds(actual, expected)), lambda: (words + show(expected), show(actual)))

    def confirm(self, index, actual):
        self.record(index, bool(actual), lambda: ("a true value", show(actual)))

    def raised(self, index):
        error = sys.exception()
        if isinstance(error, MemoryError):
            self.halt("memory")
        self.record(index, False, lambda: ("no error", describe(error)))

    def record(self, index, passed, describe_values):
        if index not in self.results or (self.results[index]["passed"] and not passed):
            expected, actual = (text[:SHOWN_TEXT] for text in describe_values())
            source = self.sources[index][:SHOWN_TEXT]
            self.results[index] = {"source": source, "passed": passed, "expected": expected, "actual": actual}

    def report(self):
        tests = [self.results[index] for index in sorted(self.results)]
        verdict = "no-tests" if not tests else "passed" if all(test["passed"] for test in tests) else "failed"
        outcome, message = self.fault or (verdict, None)
        optional = {"message": message and message[:SHOWN_TEXT], "output": self.printed[:SHOWN_OUTPUT]}
        return {"outcome": outcome, "tests": tests[:MAX_ASSERTS], **{k: v for k, v in optional.items() if v}}


class Recording(ast.NodeTransformer):
    """Has each assert report its two sides to the trial, and lets the next one run after a failure."""

    def __init__(self, trial):
        self.trial = trial

    def visit_Assert(self, node):
        test = node.test
        if isinstance(test, ast.Constant) and test.value:
            return ast.copy_location(ast.Pass(), node)
        index = len(self.trial.sources)
        self.trial.sources.append(ast.unparse(test))
        comparison = isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]).__name__
        guarded = ast.parse(f"try: __trial__.confirm({index})\nexcept Exception: __trial__.raised({index})").body[0]
        for part in ast.walk(guarded):
            ast.copy_location(part, node)
        call = guarded.body[0].value
        if comparison in COMPARISONS:
            actual, expected = test.left, test.comparators[0]
            if comparison == "Eq" and calls(expected) and not calls(actual):
                actual, expected = expected, actual
            call.func.attr = "compare"
            call.args += [actual, ast.copy_location(ast.Constant(comparison), node), expected]
        else:
            call.args.append(test)
        return guarded


def calls(expression):
    return any(isinstance(node, ast.Call) for node in ast.walk(expression))


def is_test_function(name, value):
    """One that pytest would call, and that a file of tests therefore need not."""
    code = getattr(value, "__code__", None)
    return name.startswith("test") and code and code.co_filename == TESTS and code.co_argcount == 0


def describe(error):
    if isinstance(error, SyntaxError) and error.filename in (PROGRAM, TESTS):
        return f"{error.msg} (line {error.lineno} of the {error.filename})"
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [f" (line {line} of the {name})" for name, line in places if name in (PROGRAM, TESTS)]
    return f"{type(error).__name__}: {error}{own[-1] if own else ''}"


def execute(program, tests, trial):
    try:
        program_code = compile(program, PROGRAM, "exec")
        test_code = compile(Recording(trial).visit(ast.parse(tests, TESTS)), TESTS, "exec")
    except (SyntaxError, ValueError) as error:
        trial.halt("syntax-error", describe(error))
    # Dataclasses look a class's module up by its name.
    names = vars(sys.modules.setdefault(PROGRAM, types.ModuleType(PROGRAM)))
    try:
        exec(program_code, names)
        names.update(__name__="__main__", __trial__=trial)
        exec(test_code, names)
        for function in [value for name, value in names.items() if is_test_function(name, value)]:
            function()
    except SystemExit:
        trial.halt("exit")
    except MemoryError:
        trial.halt("memory")
    except BaseException as error:
        trial.halt("error", describe(error))
    finally:
        names.clear()


def refuse_writes(event, arguments):
    """Python's files live in memory that its own cap does not cover, and would outlast the program."""
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
        raise PermissionError("a program cannot write files")


def restore():
    """Undoes what a program did to the modules, which is far quicker than starting Python again."""
    for names, saved in CLEAN_MODULES:
        names.update(saved)
    for name in [name for name in sys.modules if name not in CLEAN_NAMES]:
        del sys.modules[name]
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.settrace(None)


def run(program, tests):
    trial = Trial()
    sys.stdin = sys.stdout = sys.stderr = trial
    random.seed(0)
    try:
        execute(program, tests, trial)
    except Halt:
        pass
    finally:
        restore()
    return json.dumps(trial.report())


sys.dont_write_bytecode = True
sys.addaudithook(refuse_writes)
RECURSION_LIMIT = sys.getrecursionlimit()
CLEAN_NAMES = set(sys.modules)
CLEAN_MODULES = [
    (vars(module), dict(vars(module)))
    for name, module in [("builtins", builtins), *sys.modules.items()]
    if type(module) is type(sys) and name != "__main__"
]
