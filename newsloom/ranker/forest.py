"""Scoring rows with a LightGBM model, through LightGBM's C API.

`import lightgbm` takes over a second wherever scikit-learn and pandas are installed, and its `predict` costs more for
each call than our small tables do to score.
"""

import ctypes
import weakref
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.errors import NewsloomError

Matrix = NDArray[np.float32]
Vector = NDArray[np.float64]

_FLOAT32, _ROW_MAJOR, _PROBABILITY, _ALL_ROUNDS = 0, 1, 0, -1


@cache
def _library() -> ctypes.CDLL:
    package = find_spec("lightgbm")
    folder = Path(package.origin).parent if package and package.origin else None
    if folder is None or (path := next(folder.glob("*/lib_lightgbm.*"), None)) is None:
        raise NewsloomError("LightGBM's library is missing. Install it with: pip install lightgbm")
    library = ctypes.CDLL(str(path))
    library.LGBM_GetLastError.restype = ctypes.c_char_p
    return library


def _check(status: int) -> None:
    if status:
        raise ValueError(_library().LGBM_GetLastError().decode(errors="replace"))


def _address(array: NDArray) -> object:
    return ctypes.byref(ctypes.c_char.from_buffer(array.data))


class Forest:
    """A binary classifier in LightGBM's text format. Raises `ValueError` if the text is not one."""

    def __init__(self, text: str) -> None:
        if "end of trees" not in text:  # LightGBM would read past the end of a model that is cut short.
            raise ValueError("not a whole LightGBM model")
        self.text = text
        self._handle = ctypes.c_void_p()
        rounds = ctypes.c_int()
        _check(_library().LGBM_BoosterLoadModelFromString(text.encode(), *map(ctypes.byref, (rounds, self._handle))))
        weakref.finalize(self, _library().LGBM_BoosterFree, self._handle)

    def __reduce__(self) -> tuple[type[Forest], tuple[str]]:
        return Forest, (self.text,)

    def predict(self, rows: Matrix) -> Vector:
        """Each row's probability."""
        rows = np.ascontiguousarray(rows, np.float32)
        chances = np.empty(len(rows))
        if len(rows):
            table = (_address(rows), _FLOAT32, *rows.shape, _ROW_MAJOR)
            options = (_PROBABILITY, 0, _ALL_ROUNDS, b"num_threads=1")
            output = (ctypes.byref(ctypes.c_int64()), _address(chances))
            _check(_library().LGBM_BoosterPredictForMat(self._handle, *table, *options, *output))
        return chances
