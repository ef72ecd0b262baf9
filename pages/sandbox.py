"""The first lab in plain Streamlit. Save a copy, change it, and start it with `streamlit run`."""

import math
from pathlib import Path

import plotly.express as px
import streamlit as st

from metrics import ConfusionMatrix

WORDS = {
    "title": ("The first lab in plain Streamlit", "Streamlit만으로 만든 첫 실험실"),
    "cats": ("Cat photos", "고양이 사진 수"),
    "dogs": ("Dog photos", "강아지 사진 수"),
    "tp": ("Cats that the model calls “cat”", "모델이 “고양이”라고 답한 고양이"),
    "fp": ("Dogs that the model calls “cat”", "모델이 “고양이”라고 답한 강아지"),
    "cat": ("cat", "고양이"),
    "dog": ("dog", "강아지"),
    "actual": ("Actual", "실제"),
    "predicted": ("Predicted", "예측"),
    "f1": ("F1 for cats", "고양이의 F1"),
    "negative_f1": ("F1 for dogs", "강아지의 F1"),
    "macro_f1": ("Macro-F1 (mean)", "macro-F1(평균)"),
    "accuracy": ("Accuracy", "정확도"),
    "undefined": ("undefined", "정의 안 됨"),
    "why": ("0/0: no photo counts towards it.", "0/0: 계산에 들어갈 사진이 없습니다."),
    "source": ("This page’s code, to copy and change", "복사해서 고쳐 볼 수 있는 이 페이지의 코드"),
}

st.caption("Confusion Lab")
opens_in = "한국어" if st.session_state.get("language") == "ko" else "English"
language = st.pills("Language · 언어", ["English", "한국어"], default=opens_in, required=True)
words = {
    key: korean if language == "한국어" else english for key, (english, korean) in WORDS.items()
}
st.header(words["title"], anchor=False)
controls, boxes, grades = st.columns(3, gap="medium")

# Streamlit runs this whole file again each time that a slider is let go.
cats = controls.slider(words["cats"], 0, 1000, 100, key="positives")
dogs = controls.slider(words["dogs"], 0, 1000, 200, key="negatives")
tp = round(cats * controls.slider(words["tp"], 0, 100, 100, format="%d%%", key="tp") / 100)
fp = round(dogs * controls.slider(words["fp"], 0, 100, 100, format="%d%%", key="fp") / 100)
matrix = ConfusionMatrix(tp=tp, fn=cats - tp, fp=fp, tn=dogs - fp)

figure = px.imshow(
    [[matrix.tp, matrix.fn], [matrix.fp, matrix.tn]],
    x=[words["cat"], words["dog"]],
    y=[words["cat"], words["dog"]],
    labels={"x": words["predicted"], "y": words["actual"]},
    text_auto=True,
    color_continuous_scale="Purples",
    range_color=(0, max(matrix.total, 1)),
    height=300,
)
figure.update_traces(textfont_size=24, xgap=4, ygap=4, hoverinfo="skip", hovertemplate=None)
figure.update_layout(coloraxis_showscale=False, xaxis_side="top", margin={"b": 0})
boxes.plotly_chart(figure, config={"staticPlot": True})

tiles = grades.container(horizontal=True)
for measure in ("f1", "negative_f1", "macro_f1", "accuracy"):
    value, tile = getattr(matrix, measure), tiles.container(border=True, width=165)
    if math.isnan(value):
        tile.metric(words[measure], words["undefined"])
        tile.caption(words["why"])
    else:
        tile.metric(words[measure], f"{value:.3f}")
        tile.progress(value)

st.subheader(words["source"], anchor=False)
st.code(Path(__file__).read_text(encoding="utf-8"), line_numbers=True)
