"""The first lesson as one would write it in plain Streamlit: the yardstick for the benchmarks."""

import numpy as np
import plotly.express as px
import streamlit as st

from metrics import ConfusionMatrix, ExpectedMatrix, blind_baselines

st.set_page_config(layout="wide")
controls, cases, scores = st.columns(3)
positives = controls.slider("Cats", 1, 1000, 100)
negatives = controls.slider("Dogs", 1, 1000, 200)
tp = controls.slider("Cats called cat", 0, positives, positives)
fp = controls.slider("Dogs called cat", 0, negatives, negatives, key="fp")
m = ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)

names = ["cat", "dog"]
cases.plotly_chart(
    px.imshow([[m.tp, m.fn], [m.fp, m.tn]], x=names, y=names, text_auto=True, height=250)
)
each = np.arange(m.total)
cells = np.repeat(["TP", "FN", "FP", "TN"], [m.tp, m.fn, m.fp, m.tn])
cases.plotly_chart(px.scatter(x=each % 30, y=each // 30, color=cells, height=250))

measures, blind = ["f1", "macro_f1", "accuracy"], blind_baselines(positives, negatives)
bars = px.bar(x=[getattr(m, name) for name in measures], y=measures, range_x=[0, 1], height=250)
bars.add_scatter(x=[getattr(blind, name) for name in measures], y=measures, mode="markers")
scores.plotly_chart(bars)
scores.metric("F1", f"{m.f1:.3f}")
scores.metric("Macro-F1", f"{m.macro_f1:.3f}")

working, gap = st.columns(2)
working.table({"precision": [m.precision, m.npv], "recall": [m.recall, m.specificity]})
working.latex(rf"F_1 = \frac{{2 \cdot {m.tp}}}{{2 \cdot {m.tp} + {m.fp} + {m.fn}}} = {m.f1:.3f}")
rates = np.linspace(0, 1, 41)
models = ExpectedMatrix.from_rates(
    recall=rates[None, :], specificity=rates[:, None], positives=positives, negatives=negatives
)
figure = px.imshow(models.f1 - models.macro_f1, x=rates, y=rates, origin="lower")
gap.plotly_chart(figure.add_scatter(x=[m.recall], y=[m.specificity], name=f"fp {fp}"))
