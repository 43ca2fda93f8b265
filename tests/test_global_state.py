"""The library leaves the process as it found it, also when it is called from several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from damage import FOLDER
from processes import needs_linux, shell

import corefscore

KEY = FOLDER / "conll-2012.conll"
PROGRAM = """
import csv, decimal, gc, glob, io, locale, logging, os, pathlib, random, signal, sys
import threading, warnings
from concurrent.futures import ThreadPoolExecutor

# What these do when they are imported is their own affair.
import matplotlib.figure, matplotlib.backends.backend_svg, numpy, numpy.random, scipy.optimize

def ours(path):
    return os.path.isfile(path) and not path.endswith((".ttf", ".otf", ".ttc"))

def state():
    return {
        "streams": (sys.stdin, sys.stdout, sys.stderr, sys.stdout.encoding, sys.stdout.errors),
        "path": list(sys.path),
        "finders": list(sys.meta_path),
        "arguments": list(sys.argv),
        "the user's modules": [name for name in ("beside", "<run_path>") if name in sys.modules],
        "main": sys.modules["__main__"],
        "hooks": (sys.excepthook, threading.excepthook, sys.gettrace()),
        "interpreter": (sys.getrecursionlimit(), sys.getswitchinterval()),
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "open files": list(filter(ours, map(os.path.realpath, glob.glob("/dev/fd/*")))),
        "threads": threading.active_count(),
        "signals": [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        "warnings": (list(warnings.filters), warnings.showwarning),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "csv": (csv.field_size_limit(), csv.list_dialects()),
        "locale": locale.setlocale(locale.LC_ALL),
        "decimals": decimal.getcontext().prec,
        "random": (random.getstate(), repr(numpy.random.get_state(legacy=False))),
        "numpy": (numpy.geterr(), numpy.get_printoptions()),
        "matplotlib": (dict.copy(matplotlib.rcParams), "matplotlib.pyplot" in sys.modules),
    }

before = state()
import corefscore

samples = pathlib.Path(sys.argv[1])
key, *responses = (samples / name for name in ("conll-2012.conll", "jsonl.jsonl", "tagged.txt"))
typer = "rules/typer.py:f"
calls = [
    *(lambda sample=sample: corefscore.check(sample) for sample in samples.glob("[!.]*")),
    *[lambda: corefscore.score(key, *responses, typer=typer, groups="groups.csv")] * 4,
    *[lambda: corefscore.compare(key, *responses, trials=20, plot="compare.svg")] * 2,
    lambda: corefscore.breakdown(key, *responses, trials=20, plot="breakdown.svg"),
    lambda: corefscore.score(key, responses[0], preset="corefud"),
    lambda: corefscore.sweep(key, *responses, steps=2),
    lambda: corefscore.explain(key, responses[0]),
    lambda: corefscore.agree(key, *responses, trials=20),
    lambda: corefscore.report(key, *responses, output="report.html"),
    lambda: corefscore.convert(key, "key.conllu"),
    lambda: corefscore.load_result(io.StringIO(corefscore.score(key, key).render("json"))),
]
if sys.argv[2] == "threads":
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda call: call(), calls))
else:
    for call in calls:
        call()
gc.collect()
print([name for name, value in state().items() if value != before[name]], file=sys.__stdout__)
"""


def typer_beside(write, folder, answer):
    write(f"{folder}/beside.py", f"ANSWER = {answer!r}\n")
    code = """
import time
def f(*_):
    time.sleep(0.001)
    import beside
    return beside.ANSWER
"""
    return f"{write(f'{folder}/typer.py', code)}:f"


@needs_linux
@pytest.mark.parametrize("way", ["in-turn", "threads"])
def test_no_function_changes_the_process(write, tmp_path, way):
    pytest.importorskip("matplotlib")
    typer_beside(write, "rules", "NAME")
    write("groups.csv", "cafe,news\n")
    write("program.py", PROGRAM)
    done = shell(f"python program.py '{FOLDER}' {way}", tmp_path)
    assert (done.status, done.output) == (0, "[]\n"), done.errors


def test_each_typer_imports_the_module_beside_itself(write):
    typers = [typer_beside(write, "names", "NAME"), typer_beside(write, "pronouns", "PRONOUN")]

    def weight_of_links(typer):
        return corefscore.score(KEY, KEY, typer=typer)["lmuc"].recall_den

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(weight_of_links, typers * 4)) == [4, 1] * 4


def test_a_typers_modules_keep_their_state_and_libraries_stay_imported(write, monkeypatch):
    monkeypatch.syspath_prepend(write("rules/venv/installed_below.py", "").parent)
    write("rules/package/__init__.py", "")
    write("rules/package/calls.py", "SEEN = []\n")
    code = """
import installed_below
def f(*_):
    from package.calls import SEEN
    SEEN.append(None)
    return "NAME" if len(SEEN) > 1 else "PRONOUN"
"""
    result = corefscore.score(KEY, KEY, typer=f"{write('rules/typer.py', code)}:f")
    assert result["lmuc"].recall_den == 4
    assert sys.modules.pop("installed_below")
    assert not {"package", "package.calls"} & set(sys.modules)
