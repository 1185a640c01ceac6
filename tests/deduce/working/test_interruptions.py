import signal
import subprocess
import sys
import threading
import time

import pytest
from pysat.card import CardEnc

import deduce
from benchmarks.workloads import midgame
from deduce.core.refutation import refutation
from deduce.core.sat import Formula, mines_in, model_of
from deduce.limits import watching

# Fourteen pigeons in thirteen holes, which no solver refutes by resolution in a lifetime.
PIGEONS = """
import itertools
from deduce.core.refutation import refutation
rows = [range(13 * pigeon + 1, 13 * pigeon + 14) for pigeon in range(14)]
clauses = rows + [(-a, -b) for hole in zip(*rows) for a, b in itertools.combinations(hole, 2)]
"""


def test_pysat_encodes_off_the_main_thread_where_it_leaves_ctrl_c_alone(monkeypatch):
    threads, encode = [], CardEnc.atmost

    def atmost(*arguments, **options):
        threads.append(threading.current_thread())
        return encode(*arguments, **options)

    monkeypatch.setattr(CardEnc, "atmost", atmost)
    assert mines_in(model_of(Formula(40, ()), (17, 17))) == 17
    assert threads and threading.main_thread() not in threads


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent to one process")
def test_ctrl_c_during_a_proof_is_a_keyboard_interrupt():
    program = f"""{PIGEONS}
import signal
from deduce.console import run_command
signal.signal(signal.SIGINT, signal.default_int_handler)
raise SystemExit(run_command(lambda: print(flush=True) or refutation(clauses)))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
        try:
            child.stdout.readline()
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=60)[1], child.returncode) == (b"", 130)
        finally:
            child.kill()


def test_a_hard_proof_meets_the_deadline():
    names = {}
    exec(PIGEONS, names)
    with pytest.raises(deduce.LimitReached), watching(0.1):
        refutation(names["clauses"])


def test_a_large_count_meets_the_deadline():
    def progress(task, done, total):
        if task == "writing the mine count" and done > 100:
            raise deduce.LimitReached("stopped in the count")

    with pytest.raises(deduce.LimitReached, match="in the count"), watching(None, progress):
        deduce.to_dimacs(midgame(60, 60, 700, 0)[0], mines=700)
