"""A question on screen, with what has come of the reader's attempt at it."""

from collections.abc import Sequence
from typing import NamedTuple

from confusion_lab.figures.controls import Button, buttons, choice
from confusion_lab.figures.layout import heading
from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.shared.question import Question
from confusion_lab.live.markup import Html, Macros, group, joined, paragraph
from confusion_lab.practice.attempt import Attempt
from confusion_lab.text import Text

MACROS = Macros(__file__)


class QuestionCard(NamedTuple):
    """`verdict` is for a screen reader."""

    html: Html
    verdict: str


def question_card(
    title: str, question: Question, attempt: Attempt, onward: Sequence[Button], t: Text
) -> QuestionCard:
    """The first of the buttons that lead `onward` takes the place of Check once it is over."""
    is_over, is_right = attempt.is_over(question), attempt.is_right(question)
    made = question.mark(attempt.tries[-1]).mistakes if attempt.tries else ()
    is_hinted = bool(attempt.help or attempt.tries)
    verdict = _verdict(question, attempt, t)
    feedback = [paragraph("marking right" if is_right else "marking", verdict)] if verdict else []
    if made:
        tried = t(attempt.tries[-1]) if question.choices else attempt.tries[-1]
        intro = t("practice.several" if made[1:] else "practice.one_mistake", tried=tried)
        named = [question.explain(name, t) for name in made]
        feedback.append(MACROS.render("mistakes", intro=intro, named=named))
    if is_over:
        feedback.append(_paragraph("working", question.words("working", t)))
    elif is_hinted:
        label = Html("<b><?></b> ", [t("practice.hint_label")])
        feedback.append(_paragraph("hint", label, question.words("hint", t)))
    wanted = "solution" if is_hinted else "hint"
    checking = [
        Button("check", "", t("practice.check")),
        Button("help", wanted, t(f"practice.help.{wanted}")),
    ]
    actions = buttons(
        t("practice.actions"), onward if is_over else [*checking, *onward], own_style="actions"
    )
    blocks = [
        group("posed", heading(title), _paragraph("prompt", question.words("prompt", t))),
        group("pictured", *_figure(question, made, is_hinted, is_over, t)),
        group("answering", _reply(question, attempt, t), group("feedback", *feedback), actions),
    ]
    return QuestionCard(group("asked over" if is_over else "asked", *blocks), verdict)


def link(href: str, words: str) -> Html:
    return Html('<p class="further"><a href="<?>"><?> →</a></p>', [href, words])


def _paragraph(kind: str, *words: Html) -> Html:
    return joined(words, f'<p class="{kind}">', "</p>")


def _verdict(question: Question, attempt: Attempt, t: Text) -> str:
    if attempt.is_over(question):
        ending = "right" if attempt.is_right(question) else "wrong"
        if attempt.help == "solution":
            ending = "shown"
        return t(f"practice.verdicts.{ending}", answer=question.written_solution(t))
    if attempt.remark or attempt.tries:
        return t(f"practice.verdicts.{attempt.remark or 'retry'}")
    return ""


def _reply(question: Question, attempt: Attempt, t: Text) -> Html:
    is_over = attempt.is_over(question)
    if question.choices:
        options = {key: t(key) for key in question.choices}
        chosen = str(question.solution) if is_over else attempt.given
        return choice("given", t("practice.answer"), options, chosen, own_style="options")
    return MACROS.stencil("reply", t=t, is_over=is_over).fill({"given": attempt.given})


def _figure(
    question: Question, made: Sequence[str], is_hinted: bool, is_over: bool, t: Text
) -> list[Html]:
    """A mistake lights its own cells until the solution lights the right ones."""
    figure = question.figure
    if figure is None or (figure.shown == "with_hint" and not is_hinted):
        return []
    lit: Lit = None
    key = ""
    if is_over and figure.lit:
        lit, key = figure.lit, "solution"
    elif made:
        lights = [question.mistakes[name].lit for name in made]
        lit, key = lights[0], "mistake" if len(set(lights)) == 1 else "first_mistake"
    return [figure.draw(t, lit), paragraph("note key", t(f"practice.lit.{key}") if lit else "")]
