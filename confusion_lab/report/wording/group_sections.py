"""The table and the sentence on whether a result holds in every group."""

from collections.abc import Iterator, Sequence

from confusion_lab.predictions.notices import shortened, shortened_apart
from confusion_lab.report.analysis.estimates import FEW_CASES
from confusion_lab.report.analysis.groups import Group, PerGroup, per_group
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording.blocks import (
    LONGEST_NAME,
    Blocks,
    Grid,
    flag_notes,
    headings,
    label,
    span_text,
    with_interval,
)
from confusion_lab.text import Text


def groups(report: Report, t: Text) -> Blocks:
    """Why the mean differs, and then the pooled result, each group, their mean and their range."""
    if (found := per_group(report)) is None:
        return
    names = _measures(report)
    yield _why(report, found, names[0], t)
    yield _grid(report, found, names, t)
    intervals = [g.intervals[n] for g in found.groups for n in names if n in g.intervals]
    if intervals:
        yield t("report.groups.small", few=FEW_CASES, name=shortened(found.sought))
    yield from flag_notes(intervals, t)
    if any(len(found.defined(name)) < len(found.groups) for name in names):
        yield t("report.groups.undefined")


def _measures(report: Report) -> list[str]:
    """The one that the sentence is about comes first."""
    wanted = ("f1", "precision", "recall", "roc_auc")
    if len(report.classes) > 2:
        wanted = ("macro_f1", "accuracy", "f1", "roc_auc")
    return [name for name in wanted if name in report.measures]


def _why(report: Report, found: PerGroup, measure: str, t: Text) -> str:
    mean, pooled = found.mean(measure), report.measures[measure]
    reason = measure
    if not found.defined(measure):
        reason = "no_mean"
    elif t.write(mean) == t.write(pooled):
        reason = "alike"
    values = {"mean": mean, "pooled": pooled, "column": shortened(found.column)}
    return t(f"report.groups.why.{reason}", measure=t(f"measures.{measure}.name"), **values)


def _grid(report: Report, found: PerGroup, names: list[str], t: Text) -> Grid:
    share = report.tallies.sizes[report.classes.index(found.sought)] / report.tallies.total
    pooled = [report.measures[name] for name in names]
    titles = shortened_apart((group.name for group in found.groups), LONGEST_NAME)
    shares = [group.share for group in found.groups]
    rows: list[Sequence[object]] = [
        [t("report.groups.pooled"), report.rows, t.write(share, "%"), *pooled],
        *(
            [title or t("report.groups.blank"), *_cells(group, names, t)]
            for title, group in zip(titles, found.groups, strict=True)
        ),
        [t("report.groups.mean"), "", "", *map(found.mean, names)],
        [
            t("report.groups.range"),
            "",
            f"{t.write(min(shares), '%')} – {t.write(max(shares), '%')}",
            *(span_text(*found.range(name), t) if found.defined(name) else "" for name in names),
        ],
    ]
    of_sought = t("report.groups.share", name=shortened(found.sought, 14))
    headers = [shortened(found.column, LONGEST_NAME), *headings(t, "cases"), of_sought]
    return Grid([*headers, *(label(report, name, t) for name in names)], rows)


def _cells(group: Group, names: list[str], t: Text) -> Iterator[int | str]:
    yield group.rows
    yield t.write(group.share, "%")
    for name in names:
        yield with_interval(group.measures[name], group.intervals.get(name), t)
