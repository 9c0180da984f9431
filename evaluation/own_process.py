"""Running a heavy step in a process of its own, since Python keeps much of the memory that it has once used."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from newsloom.progress import show_progress

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def in_own_process(step: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), show_progress) as pool:
        return pool.submit(step, *args, **kwargs).result()
