import pytest

from benchmarks.coverage import Setting, coverage
from tests.report.helpers import counted, sample


@pytest.mark.parametrize(
    "setting",
    [
        Setting((8, 392), (0.0, 0.0)),
        Setting((8, 392), (2.2, 1.8)),
        Setting((100, 100), (1.3, 1.0), weighting=0.7, thinning=50),
        Setting((6, 60, 100), (1.3, 1.0)),
    ],
    ids=["rare and useless", "rare and excellent", "weighted", "three classes"],
)
def test_intervals_and_gaps_cover_the_truth(setting):
    found = coverage(setting, runs=60, each=40_000)
    assert found.keys() >= {"f1", "macro_f1", "mcc", "gap in mcc", "gap in roc_auc"}
    assert {name: share for name, share in found.items() if share.covered < 0.85} == {}


def test_only_what_the_methods_do_not_cover_is_flagged():
    def flagged(report):
        return {name for name, found in report.intervals.items() if found.flag}

    assert flagged(counted(4, 2, 40, 900)) == flagged(sample("many_classes")) == set()
    assert flagged(counted(2, 1, 40, 900)) >= {"recall", "macro_f1", "mcc"}
    perfect = counted(500, 0, 0, 500).intervals["mcc"]
    assert perfect.low < perfect.high == 1 and perfect.flag is None
