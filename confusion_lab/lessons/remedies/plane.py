"""Two classes as points in a plane, with the straight lines that models draw between them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from confusion_lab.live.markup import Html, Macros
from metrics.clouds import Clouds
from metrics.logistic import Logistic, log_odds
from metrics.remedies import Remedy, TrainingSet

MACROS = Macros(__file__)
Points = NDArray[np.floating]
WIDTH, HEIGHT = 480, 290
FAR = 2_000  # Nothing this far from the middle is in the picture.
LEVELS = 0.4 / 5.0 ** np.arange(5)  # The densities at which an endless cloud is outlined.
MARKS = {"weights": "weighted", "oversample": "copied", "undersample": "dropped", "smote": "made"}


class Boundary(NamedTuple):
    """Where a model's probability equals the threshold."""

    label: str
    model: Logistic
    threshold: float


class Layer(NamedTuple):
    """`kind` is a class of the stylesheet. A layer without a label stays out of the legend."""

    kind: str
    label: str
    path: str


def sample_layers(
    clouds: Clouds, training: TrainingSet, remedy: Remedy, labels: Sequence[str]
) -> list[Layer]:
    """The training points. `labels` name the positives, the negatives and the remedy's marks."""
    scale, sample, kept = _scale(clouds), training.sample, training.negative_counts > 0
    positives, negatives = scale * sample.positives, scale * sample.negatives
    changed = ""
    if remedy == "undersample":
        changed = _dots(negatives[~kept])
    elif remedy == "smote":
        changed = _dots(scale * training.synthetic, "m-3 0h6m-3-3v6")
    elif remedy != "none":
        more = training.positive_counts > 1
        changed = _discs(positives[more], 4 + 2.4 * np.log2(training.positive_counts[more]))
    ground = [
        Layer("negatives", labels[1], _dots(negatives[kept])),
        Layer(MARKS.get(remedy, ""), labels[2], changed),
    ]
    if remedy == "undersample":  # The dropped negatives lie under those that are kept.
        ground.reverse()
    return [*ground, Layer("positives", labels[0], _dots(positives))]


def ideal_layers(clouds: Clouds, weight: float, labels: Sequence[str]) -> list[Layer]:
    """Each class as contours of its density, so the one that counts for less has fewer."""
    scale, sizes = _scale(clouds), np.array([clouds.share * weight, 1 - clouds.share])
    paths = []
    for centre, share in zip(clouds.centres, sizes / sizes.sum(), strict=True):
        radii = np.sqrt(2 * np.log(np.maximum(share / LEVELS, 1)))
        paths.append([_discs(scale * centre[None], scale * radius[None]) for radius in radii])
    return [
        Layer(f"haze {mark}", "" if at else label, path)
        for mark, label, rings in (("c1", labels[1], paths[1]), ("c0", labels[0], paths[0]))
        for at, path in enumerate(rings)
    ]


def plane(
    clouds: Clouds, layers: Sequence[Layer], lines: Sequence[Boundary], shaded: str, alt: str
) -> Html:
    """The first line is solid, and its positive side is `shaded`. A second one is dashed."""
    blanks = {"alt": alt, "shaded": shaded}
    for at, layer in enumerate(layers):
        blanks |= {f"path.{at}": layer.path, f"label.{at}": layer.label}
    for at, line in enumerate(lines):
        blanks |= {f"line.{at}": _placed(line, _scale(clouds)), f"name.{at}": line.label}
    kinds = tuple((layer.kind, bool(layer.label)) for layer in layers)
    return MACROS.stencil(
        "plane", width=WIDTH, height=HEIGHT, far=2 * FAR, layers=kinds, lines=len(lines)
    ).fill(blanks)


def _scale(clouds: Clouds) -> float:
    """The picture's units in one standard deviation. It zooms out to keep both clouds in."""
    return WIDTH / max(10, clouds.separation + 7)


def _placed(line: Boundary, scale: float) -> str:
    """The transform that moves the upright line through the middle onto the boundary."""
    (across, up), gap = line.model.slopes, log_odds(line.threshold) - line.model.intercept
    steepness = math.hypot(across, up)
    distance = scale * gap / steepness if steepness else (FAR if gap > 0 else -FAR)
    angle = math.degrees(math.atan2(up, across))
    return f"rotate({angle:.2f}) translate({min(max(distance, -FAR), FAR):.1f})"


def _dots(points: Points, shape: str = "h0") -> str:
    return (f"M%d %d{shape}" * len(points)) % tuple(points.round().astype(int).ravel().tolist())


def _discs(centres: Points, radii: Points) -> str:
    return "".join(
        f"M{x:.0f} {y - radius:.1f}a{radius:.1f} {radius:.1f} 0 1 0 .1 0z"
        for (x, y), radius in zip(centres.tolist(), radii.tolist(), strict=True)
        if radius
    )
