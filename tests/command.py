"""The installed command, run as a user would."""

import subprocess
import sys
from pathlib import Path

NEWSLOOM = Path(sys.executable).with_name("newsloom")


def newsloom(*arguments, status=0, **options):
    done = subprocess.run([NEWSLOOM, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done
