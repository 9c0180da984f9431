import logging
import os

import pytest

from evaluation.own_process import in_own_process
from newsloom.errors import InputError, NewsloomError
from newsloom.progress import log

LOG = "from newsloom.progress import log"


def test_its_log_and_its_error_come_back(caplog):
    step = f"{LOG}; from newsloom.errors import InputError; log.info('%d%% done', 50); raise InputError('no such page')"
    with caplog.at_level(logging.INFO, "newsloom"), pytest.raises(InputError, match=r"^no such page$"):
        in_own_process(exec, step)
    assert caplog.messages == ["50% done"]


def test_a_death_is_named():
    with pytest.raises(NewsloomError, match="exit code 9"):
        in_own_process(os._exit, 9)


def test_an_interruption_ends_the_step(monkeypatch):
    def interrupt(level, form, pid):
        raise KeyboardInterrupt(int(pid))

    monkeypatch.setattr(log, "log", interrupt)
    with pytest.raises(KeyboardInterrupt) as interrupted:
        in_own_process(exec, f"{LOG}; import os, signal; log.warning(os.getpid()); signal.pause()")
    with pytest.raises(ProcessLookupError):
        os.kill(interrupted.value.args[0], 0)
