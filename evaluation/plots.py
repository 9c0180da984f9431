"""Pictures of the comparison and of training, as PNG bytes."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evaluation.comparison import Comparison
from newsloom.selection import FIELDS

Curve = Sequence[tuple[int, float]]

_SMOOTHING = 0.7


def field_plot(comparison: Comparison) -> bytes:
    return _bars(comparison, "Accuracy by field", FIELDS)


def group_plot(comparison: Comparison) -> bytes:
    return _bars(comparison, "Accuracy by language group", comparison.groups)


def loss_plot(curves: Mapping[str, Curve]) -> bytes:
    figure, axes = _canvas("Loss", xlabel="step")
    for number, (name, curve) in enumerate(curves.items()):
        axes.plot(*zip(*curve, strict=True), color=f"C{number}", alpha=0.3, label=f"{name}, raw")
        axes.plot(*zip(*smoothed(curve), strict=True), color=f"C{number}", label=f"{name}, smoothed")
    return _png(figure)


def boosting_plot(curves: Mapping[str, Curve]) -> bytes:
    """Of curves named like "body/train": a colour for each model, dashed for validation."""
    figure, axes = _canvas("Log loss", xlabel="round", yscale="log")
    models = list(dict.fromkeys(name.partition("/")[0] for name in curves))
    for name, curve in curves.items():
        model, _, side = name.partition("/")
        axes.plot(*zip(*curve, strict=True), f"C{models.index(model)}{'-' if side == 'train' else '--'}", label=name)
    return _png(figure)


def cascade_plot(curve: Sequence[tuple[float, float]], fitted: tuple[float, float]) -> bytes:
    figure, axes = _canvas("The cascade", xlabel="% of pages sent to the language model", ylabel="accuracy")
    axes.plot(*zip(*curve, strict=True), marker=".", label="one threshold\nfor all fields")
    axes.plot(*fitted, "*", markersize=14, label="thresholds fitted\non validation sites")
    return _png(figure)


def smoothed(curve: Curve) -> Curve:
    """An exponential moving average, corrected so that the first points are not pulled towards nought."""
    points, average = [], 0.0
    for count, (step, value) in enumerate(curve, start=1):
        average = _SMOOTHING * average + (1 - _SMOOTHING) * value
        points.append((step, average / (1 - _SMOOTHING**count)))
    return points


def data_url(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _bars(comparison: Comparison, title: str, parts: Sequence[str]) -> bytes:
    figure, axes = _canvas(title, ylim=(0, 102), ylabel="%", xticks=range(len(parts)), xticklabels=parts)
    width = 0.8 / len(comparison.results)
    for number, (extractor, result) in enumerate(comparison.results.items()):
        places = np.arange(len(parts)) - 0.4 + width * (number + 0.5)
        axes.bar(places, [result.figures.get(f"{part}/accuracy", np.nan) for part in parts], width, label=extractor)
        spans = [result.intervals.get(f"{part}/accuracy", (np.nan, np.nan)) for part in parts]
        axes.vlines(places, *np.transpose(spans), color="0.2", linewidth=0.8)
    return _png(figure)


def _canvas(title: str, **settings: object) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    axes = figure.add_subplot(title=title, axisbelow=True, **settings)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="0.9")
    return figure, axes


def _png(figure: Figure) -> bytes:
    figure.legend(loc="outside right center", frameon=False)
    picture = BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
