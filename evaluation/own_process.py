"""Running a heavy step in a process of its own, since Python keeps much of the memory that it has once used."""

import logging
import multiprocessing
import traceback
from collections.abc import Callable
from functools import partial
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any

from newsloom.errors import NewsloomError
from newsloom.progress import log

_SPAWN = multiprocessing.get_context("spawn")


def in_own_process[**Arguments, Result](
    step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Its log joins this process's, and it ends when this one is interrupted. A process pool would do neither."""
    pipe, far_end = _SPAWN.Pipe(duplex=False)
    process = _SPAWN.Process(target=_work, args=[partial(step, *args, **kwargs), far_end, log.getEffectiveLevel()])
    with far_end:
        process.start()
    try:
        while isinstance(message := pipe.recv(), logging.LogRecord):
            log.log(message.levelno, "%s", message.msg)
    except EOFError:
        process.join()
        raise NewsloomError(f"A step's process died with exit code {process.exitcode}; is memory short?") from None
    except BaseException:
        process.kill()
        raise
    finally:
        pipe.close()
        process.join()
    if isinstance(message, Exception):
        raise message
    return message


def _work(step: Callable[[], object], pipe: Connection, level: int) -> None:
    to_parent: Any = SimpleNamespace(put_nowait=pipe.send)
    log.addHandler(QueueHandler(to_parent))
    log.setLevel(level)
    log.propagate = False
    try:
        pipe.send(step())
    except Exception as error:
        if not isinstance(error, NewsloomError):
            error.add_note(traceback.format_exc())
        pipe.send(error)
