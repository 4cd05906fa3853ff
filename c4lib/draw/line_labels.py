"""Writing each line's name beside it, in place of a legend, so that no two names collide."""

from __future__ import annotations

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox, offset_copy

GAP = 9  # points between the end of a line and its name
PAD = 3  # points of clear space round a name


def label_lines(ax: Axes) -> None:
    """Name every labelled line: at its last point if there is room, else in the right margin."""
    lines = named_lines(ax)
    right = max((points_of(line)[-1][0] for line in lines), default=0)
    labels = {line: _label(ax, line, right) for line in lines}
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]
    taken: list[Bbox] = []
    margin = []
    for line, label in labels.items():
        if points_of(line)[-1][0] == right or not _fit_inside(ax, label, taken):
            margin.append(label)
    _stack_in_margin(ax, margin, right)


def named_lines(ax: Axes) -> list[Line2D]:
    """matplotlib starts a name with "_" where none was given."""
    return [line for line in ax.lines if str(line.get_label())[:1].strip("_") and points_of(line)]


def points_of(line: Line2D) -> list[tuple[float, float]]:
    return [(x, y) for x, y in np.asarray(line.get_xydata()) if np.isfinite(y)]


def _label(ax: Axes, line: Line2D, right: float) -> Annotation:
    """A name level with the line's end, in the margin, so that the layout leaves room for it."""
    end, colour = points_of(line)[-1], line.get_color()
    leader = {"arrowstyle": "-", "color": colour, "lw": 0.8, "ls": ":", "relpos": (0, 0.5)}
    label = ax.annotate(
        str(line.get_label()),
        end,
        xytext=(right, end[1]),
        textcoords="data",
        color=colour,
        va="center",
        parse_math=line.get_gid() == "guide",
        annotation_clip=False,
        arrowprops={**leader, "shrinkA": 1, "shrinkB": 5},
    )
    label.set_gid("line label")
    _move(ax, label, (right, end[1]), 2 * GAP, 0)
    return label


def _move(ax: Axes, label: Annotation, to: tuple[float, float], dx: float, dy: float) -> None:
    """Put the middle of a name's left edge dx and dy points away from a place in the data."""
    label.anncoords = offset_copy(ax.transData, ax.figure, dx, dy, units="points")  # type: ignore[arg-type]
    label.xyann = to


def text_box(label: Annotation) -> Bbox:
    """The rectangle of the words alone, in pixels, without the leader."""
    label.update_positions(label.figure.canvas.get_renderer())  # type: ignore[attr-defined]
    return super(Annotation, label).get_window_extent()


def _fit_inside(ax: Axes, label: Annotation, taken: list[Bbox]) -> bool:
    """Try places round the end of a line that stops early, clear of every line and name."""
    pixel = ax.figure.dpi / 72
    width, height = np.array(text_box(label).size) / pixel
    paths = [line.get_transform().transform_path(line.get_path()) for line in ax.lines]
    for dy, dx in product((0, height, -height), (GAP, -width - GAP)):
        _move(ax, label, label.xy, dx, dy)
        box = text_box(label).padded(PAD * pixel)
        inside = ax.bbox.contains(*box.p0) and ax.bbox.contains(*box.p1)
        crossed = any(path.intersects_bbox(box, filled=False) for path in paths)
        if inside and not crossed and not box.count_overlaps(taken):
            taken.append(box)
            label.arrow_patch.set_visible(False)  # type: ignore[union-attr]
            return True
    return False


def _stack_in_margin(ax: Axes, labels: list[Annotation], right: float) -> None:
    """Keep the names in the order of their lines, each as near its own as the others allow."""
    pixel = ax.figure.dpi / 72
    labels = sorted(labels, key=lambda label: label.xy[1])
    wanted = np.array([ax.transData.transform(label.xy)[1] for label in labels]) / pixel
    heights = np.array([text_box(label).height for label in labels]) / pixel + PAD
    low, high = ax.bbox.intervaly / pixel
    for label, was, y in zip(labels, wanted, _spread(wanted, heights, low, high), strict=True):
        _move(ax, label, (right, label.xy[1]), 2 * GAP, y - was)


def _spread(wanted: np.ndarray, heights: np.ndarray, low: float, high: float) -> np.ndarray:
    """The centres nearest to `wanted` at which boxes of these heights do not overlap."""
    packed = np.cumsum(heights) - heights / 2
    groups: list[list[float]] = []  # boxes that touch move as one, by the mean of their wishes
    for shift in wanted - packed:
        groups.append([shift])
        while len(groups) > 1 and np.mean(groups[-2]) > np.mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = np.array([np.mean(group) for group in groups for _ in group])
    return np.asarray(packed + np.maximum(np.minimum(shifts, high - heights.sum()), low))
