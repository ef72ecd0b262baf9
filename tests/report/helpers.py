import io

import pandas as pd

from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.report import analyse
from confusion_lab.report.wording.verdict import findings


def counted(tp, fn, fp, tn):
    return analyse(f"y,p,n\n1,1,{tp}\n1,0,{fn}\n0,1,{fp}\n0,0,{tn}".encode(), Choices())


def sample(name, **choices):
    return analyse(SAMPLES[name].path, Choices(**choices))


def by_name(report):
    return {finding.name: finding for finding in findings(report)}


def as_csv(**columns):
    file = io.BytesIO()
    pd.DataFrame(columns).to_csv(file, index=False)
    return file.getvalue()
