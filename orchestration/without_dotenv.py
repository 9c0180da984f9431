"""`python -m orchestration.without_dotenv MODULE ...` runs one of Dagster's commands.

Each would let a `.env` in the working folder override its settings, and there is no switch for that. `newsloom ui`
could then use another home, database or MLflow server than every other command in the same folder.
"""

import runpy
import sys

from dagster._cli import utils

if __name__ == "__main__":
    utils.get_env_var_dict = lambda base_dir: {}
    runpy.run_module(sys.argv.pop(1), run_name="__main__")
