"""What a blind guesser would get on a file's cases."""

from statistics import fmean

from confusion_lab.report.analysis.measures import REPORTED
from confusion_lab.report.analysis.tallies import Tallies
from metrics import blind_baselines, expected_average_precision


def blind(tallies: Tallies) -> dict[str, float]:
    """The best that a blind guesser is expected to score on each measure."""
    reading, sizes = tallies.reading, tallies.sizes
    first = reading.classes.index(reading.choices.positive) if reading.choices.positive else 0
    best = blind_baselines(sizes[first], *sizes[:first], *sizes[first + 1 :])
    found = {name: getattr(best, "f1" if name == "dice" else name) for name in REPORTED}
    ranked = [0] if len(sizes) == 2 else [place for place, size in enumerate(sizes) if size]
    levels = [_random_average_precision(tallies, place) for place in ranked]
    return found | {"average_precision": fmean(levels)}


def _random_average_precision(tallies: Tallies, place: int) -> float:
    """The class's share of the weight, and the luck that its effective cases leave room for."""
    positives, negatives = map(round, tallies.effective_sizes(place))
    level = expected_average_precision(positives, negatives)
    if not (tallies.is_weighted and positives and negatives):
        return level
    luck = (level - positives / (positives + negatives)) / (negatives / (positives + negatives))
    share = tallies.sizes[place] / tallies.total
    return share + (1 - share) * luck
