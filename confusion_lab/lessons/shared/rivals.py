"""Two models as the lesson on imbalance takes them in its link."""

from metrics.binary import Counted

RAREST, COMMONEST = 0.001, 0.999  # The shares of positives that its lab reaches.


def nearest_share(test: Counted) -> float:
    """A test's share of positives, or the nearest one that the lab reaches."""
    return min(max(test.prevalence, RAREST), COMMONEST)


def rival_rates(first: Counted, rival: Counted) -> dict[str, float]:
    return {
        "share": nearest_share(first),
        "recall": first.recall,
        "specificity": first.specificity,
        "rival_recall": rival.recall,
        "rival_specificity": rival.specificity,
    }
