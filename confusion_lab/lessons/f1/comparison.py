"""The pinned model beside the current one, on the same cases."""

import math
from urllib.parse import urlencode

from confusion_lab.figures.controls import Button, buttons
from confusion_lab.figures.layout import sentence
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.measures import direction
from confusion_lab.figures.scores import Line, table
from confusion_lab.lessons.shared.rivals import rival_rates
from confusion_lab.live.frame import Card
from confusion_lab.live.markup import GAP, Html, group
from confusion_lab.text import Text
from metrics import ConfusionMatrix

HEADLINE = ("f1", "macro_f1", "accuracy")


def comparison(
    pinned: ConfusionMatrix, current: ConfusionMatrix, classes: Classes, t: Text
) -> Card:
    headers = ["", "TP", "FN", "FP", "TN", *(t(f"measures.{name}.name") for name in HEADLINE)]
    lines = [
        Line(t(f"f1.compare.{who}"), [*vars(m).values(), *(getattr(m, name) for name in HEADLINE)])
        for who, m in (("pinned", pinned), ("current", current))
    ]
    verdict = ranking_verdict(pinned, current)
    do_they_differ = verdict not in ("undefined", "tie", "current", "pinned")
    tools = [buttons(t("app.tools"), [Button("pinning", "off", t("f1.unpin"))])]
    if current.positives and current.negatives:
        link = imbalance_link(pinned, current, classes, t)
        tools.append(Html(f'<a href="{GAP}">{GAP} →</a>', [link, t("f1.compare.at_every_share")]))
    return [
        table(t("f1.compare.title"), headers, lines, t),
        group(
            "stack", sentence(t(f"f1.ranking.{verdict}"), 2, do_they_differ), group("ways", *tools)
        ),
    ]


def ranking_verdict(pinned: ConfusionMatrix, current: ConfusionMatrix) -> str:
    """How F1 and macro-F1 rank the current model against the pinned one."""
    if math.isnan(pinned.f1 + current.f1):
        return "undefined"
    moves = direction(pinned.f1, current.f1), direction(pinned.macro_f1, current.macro_f1)
    verdicts = {
        (1, 1): "current",
        (-1, -1): "pinned",
        (0, 0): "tie",
        (1, -1): "f1_current",
        (-1, 1): "f1_pinned",
    }
    return verdicts.get(moves, "macro_tie" if moves[0] else "f1_tie")


def imbalance_link(
    pinned: ConfusionMatrix, current: ConfusionMatrix, classes: Classes, t: Text
) -> str:
    """The pinned model is the rival there. The rates keep enough decimals to tell single cases."""
    rates = rival_rates(current, pinned)
    decimals = len(str(current.total)) + 3
    link = {name: str(round(rate, decimals)) for name, rate in rates.items()}
    link |= {"pos": classes.positive, "neg": classes.negative}
    link |= {"name": t("f1.compare.current"), "rival_name": t("f1.compare.pinned")}
    return f"./imbalance?{urlencode(link)}"
