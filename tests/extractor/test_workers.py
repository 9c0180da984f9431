import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import psutil
import pytest

from newsloom.extractor.worker_process import WorkerError
from newsloom.extractor.workers import Workers, map_with_deadline
from tests.service.running import eventually, has_ended, workers_of

# `sum` holds the GIL, so no thread or signal handler of its worker runs meanwhile.
HANGING = """
from newsloom.extractor.workers import map_with_deadline
try:
    for _ in map_with_deadline(sum, [range(1), range(10**13), range(10**13)], workers=2):
        print(flush=True)
except KeyboardInterrupt:
    pass
"""


@contextmanager
def hanging_script():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HANGING], **pipes, process_group=0) as script:
        try:
            yield script
        finally:
            script.kill()


class SlowToImport:
    def __reduce__(self):
        return time.sleep, (1.2,)


def test_a_worker_that_is_killed_while_idle_costs_nothing():
    with Workers(1, None, deadline=30) as workers:
        first = workers.submit(os.getpid).result()
        os.kill(first, signal.SIGKILL)
        second = workers.submit(os.getpid).result()
        assert psutil.pid_exists(second)
        assert second != first


def test_neither_warming_up_nor_imports_count_against_the_deadline():
    [(_, result)] = map_with_deadline(repr, [SlowToImport()], deadline=1, workers=1, warm_up=partial(time.sleep, 1.2))
    assert result == "None"


def test_workers_that_cannot_start_end_the_batch_with_the_cause():
    with pytest.raises(WorkerError, match="could not start: ZeroDivisionError"):
        list(map_with_deadline(abs, range(1000), workers=1, warm_up=partial(divmod, 1, 0)))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a worker ends only once its page does")
def test_workers_that_hang_do_not_outlive_a_killed_parent():
    with hanging_script() as script:
        script.stdout.readline()
        workers = workers_of(script)
        eventually(lambda: any(worker.cpu_times().user > 0.5 for worker in workers))
        script.kill()
        eventually(lambda: all(map(has_ended, workers)))


@pytest.mark.parametrize("moment", ["starting", "working"])
def test_ctrl_c_prints_nothing_of_the_workers(moment):
    with hanging_script() as script:
        if moment == "working":
            script.stdout.readline()
        workers = eventually(lambda: workers_of(script))
        os.killpg(script.pid, signal.SIGINT)
        assert script.communicate(timeout=60)[1] == b""
        assert all(map(has_ended, workers))


def test_a_script_that_leaves_results_unread_still_ends():
    script = "from newsloom.extractor.workers import *; r = map_with_deadline(sum, [[], range(10**13)]); next(r)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=25).stderr == b""


def test_what_a_task_leaves_in_cycles_is_freed_before_the_next():
    litter = """import gc, sys, weakref
class Page: ...
gc.disable()
page = Page()
page.itself, sys.litter = page, weakref.ref(page)
del page
"""
    with Workers(1, None, deadline=60) as workers:
        assert workers.submit(partial(exec, litter, {})).result() is None
        assert workers.submit(partial(eval, "__import__('sys').litter() is None")).result() is True
