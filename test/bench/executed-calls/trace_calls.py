"""A pytest plugin that records which call expressions of a project ran which of its functions.

The project is the working folder, and CLEW_TRACE names the output. Needs Python 3.11, for the columns of instructions.
"""

import ast
import builtins
import collections
import dis
import functools
import inspect
import json
import os
import sys
import threading
import weakref

import pytest

ROOT = os.getcwd() + os.sep
CALLS = {"CALL", "PRECALL", "CALL_KW", "CALL_FUNCTION_EX"}
RESUMED = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
CALLED_BY_SYNTAX = {"__init__", "__new__", "__call__"}

targets = collections.defaultdict(set)
left_out = collections.defaultdict(set)
in_builtin = set()
bound_sockets = weakref.WeakSet()


def is_own(code):
    return code.co_filename.startswith(ROOT) and code.co_filename.endswith(".py")


def span_of(node):
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


@functools.cache
def outline(path):
    """A file's calls by where they end, where its decorators end, and the line of each `def` by its first line."""
    with open(path, "rb") as file:
        nodes = list(ast.walk(ast.parse(file.read())))
    calls = {span_of(node)[1::2]: node for node in nodes if isinstance(node, ast.Call)}
    decorators = {span_of(one)[1::2] for node in nodes for one in getattr(node, "decorator_list", ())}
    functions = [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    lines = {min(one.lineno for one in [node, *node.decorator_list]): node.lineno for node in functions}
    return calls, decorators, lines


@functools.cache
def calls_in(path, code):
    """The call expression that each offset of the bytecode belongs to. Applying a decorator is no such expression."""
    calls, decorators, _ = outline(path)
    found, done = {}, set()
    instructions = list(dis.get_instructions(code))
    for instruction, following in zip(instructions, instructions[1:]):
        end = instruction.positions.end_lineno, instruction.positions.end_col_offset
        if instruction.opname not in CALLS or end not in calls or end in done:
            continue
        found.update(dict.fromkeys(range(instruction.offset, following.offset), calls[end]))
        if end in decorators and instruction.opname != "PRECALL":
            done.add(end)
    return found


def named_function(frame, name):
    """The function that runs, or the one of this name that it is a decorator's wrapper of."""
    code = frame.f_code
    for variable in code.co_freevars if code.co_name != name else ():
        held = frame.f_locals.get(variable)
        if type(held) is type(named_function) and held.__name__ == name:
            return getattr(inspect.unwrap(held), "__code__", code)
    return code


def record(frame, caller):
    path = caller.f_code.co_filename
    call = calls_in(path, caller.f_code).get(caller.f_lasti)
    name = call and getattr(call.func, "attr", getattr(call.func, "id", ""))
    code = named_function(frame, name)
    is_special = code.co_name.startswith("__") and code.co_name.endswith("__")
    if code.co_name.startswith("<") or not is_own(code):
        return
    # Calling a built-in type, as in `dict(jar)`, raises no event of its own.
    is_builtin = call and isinstance(call.func, ast.Name) and isinstance(getattr(builtins, name, None), type)
    is_callback = code.co_name != name and (is_builtin or (is_special and code.co_name not in CALLED_BY_SYNTAX))
    place = path, caller.f_lineno
    if code.co_flags & RESUMED:
        left_out["generators and coroutines"].add(place)
    elif not call:
        left_out["properties, operators and decorators"].add(place)
    elif id(caller) in in_builtin or is_callback:
        left_out["called back by a built-in"].add(place)
    else:
        line = outline(code.co_filename)[2].get(code.co_firstlineno, code.co_firstlineno)
        site = path[len(ROOT) :], call.func.end_lineno, name, call.end_lineno, call.end_col_offset
        targets[site].add((code.co_filename[len(ROOT) :], line, code.co_qualname))


def on_event(frame, event, _):
    if not is_own(frame.f_code):
        return
    if event == "call":
        if frame.f_back and is_own(frame.f_back.f_code):
            record(frame, frame.f_back)
    elif event == "c_call":
        in_builtin.add(id(frame))
    else:
        in_builtin.discard(id(frame))


def own_ports():
    return {one.getsockname()[1] for one in list(bound_sockets) if one.fileno() >= 0 and one.family.name != "AF_UNIX"}


def keep_off_network(event, args):
    """Skips a test that would reach anything but a server which the suite has started on this machine."""
    local = (None, "", "localhost", "127.0.0.1", "::1")
    if event == "socket.bind":
        bound_sockets.add(args[0])
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr") and args[0] not in local:
        pytest.skip("needs the network")
    elif event in ("socket.connect", "socket.sendto") and not (args[1][0] in local and args[1][1] in own_ports()):
        pytest.skip("needs the network")


def pytest_unconfigure():
    sys.setprofile(None)
    sites = [
        {"path": path, "line": line, "name": name, "targets": sorted(ran)}
        for (path, line, name, *_), ran in sorted(targets.items())
    ]
    with open(os.environ["CLEW_TRACE"], "w", encoding="utf-8") as file:
        json.dump({"sites": sites, "leftOut": {why: len(lines) for why, lines in left_out.items()}}, file)


sys.addaudithook(keep_off_network)
threading.setprofile(on_event)
sys.setprofile(on_event)
