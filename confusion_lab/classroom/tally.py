"""What a phone, the projector and the CSV file are told of a room's votes."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from confusion_lab.classroom.asked import Asked, Vote, wording, written
from confusion_lab.classroom.room import Poll, Room
from confusion_lab.live.markup import Json
from confusion_lab.text import Text

MOST_NUMBERS = 4  # Besides the right one and a row for the rest. More do not fit a screen.
COLUMNS = "question,source,prompt,answer,choice,is_right,mistake,first_vote,second_vote"


class Group(NamedTuple):
    """Votes that mean the same, under the commonest of them, and their number in each round."""

    vote: Vote
    counts: list[int]


def groups_of(asked: Asked, rounds: Sequence[dict[str, Vote]]) -> list[Group]:
    """Every choice in its order, or the numbers that were typed, with the commonest first."""
    counted = [Counter(votes.values()) for votes in rounds]
    if asked.choices:
        return [Group(letter, [each[letter] for each in counted]) for letter in asked.choices]
    alike = defaultdict[Hashable, list[Vote]](list)
    for vote, _ in sum(counted, Counter[Vote]()).most_common():
        alike[_meaning(asked, vote)].append(vote)
    groups = [
        Group(votes[0], [sum(each[vote] for vote in votes) for each in counted])
        for votes in alike.values()
    ]
    return sorted(groups, key=lambda group: (-sum(group.counts), group.vote))


def for_phone(room: Room, voter: str, t: Text) -> Json:
    """Nothing in it depends on the answer until the answer is revealed."""
    if not (poll := room.poll):
        return {"step": None}
    words, own = wording(poll.asked, t), [votes.get(voter) for votes in poll.rounds]
    view: Json = {"step": poll.step, "ballot": poll.ballot, **words._asdict()}
    view["votes"] = [None if vote is None else written(vote) for vote in own]
    if poll.step != "answer":
        return view
    view["solution"] = _solution(poll.asked, t)
    if cast := [vote for vote in own if vote is not None]:
        view |= _judged(poll.asked, cast[-1], t)
    return view


def for_projector(room: Room, t: Text) -> Json:
    if not (poll := room.poll):
        return {}
    return {
        "slide": poll.slide,
        "step": poll.step,
        "totals": [len(votes) for votes in poll.rounds],
        "closed": [len(votes) for votes in poll.closed_rounds],
        "rows": _rows(poll, t),
    }


def tallies_csv(room: Room, t: Text) -> str:
    """One row for each answer to each question that got a vote. No voter can be told from it."""
    with io.StringIO() as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS.split(","))
        polls = [poll for poll in room.polls.values() if any(poll.rounds)]
        for number, poll in enumerate(polls, start=1):
            asked, words = poll.asked, wording(poll.asked, t)
            for vote, counts in groups_of(asked, poll.rounds):
                answer = written(vote)
                about = [number, asked.source.name, words.prompt, answer, words.choices.get(answer)]
                marked = [int(_is_right(asked, vote)), " / ".join(asked.mistakes(vote, t))]
                writer.writerow([*about, *marked, *counts])
        return file.getvalue()


def _rows(poll: Poll, t: Text) -> list[Json]:
    asked, rounds, is_revealed = poll.asked, poll.closed_rounds, poll.step == "answer"
    groups = groups_of(asked, rounds)
    shown = groups
    if not asked.choices:
        shown = _telling(asked, groups, len(rounds)) if is_revealed else groups[:MOST_NUMBERS]
    rows: list[Json] = []
    for vote, counts in shown:
        answer = written(vote)
        row = {"answer": answer, "words": wording(asked, t).choices.get(answer), "counts": counts}
        rows.append(row | _judged(asked, vote, t) if is_revealed else row)
    if rest := [group.counts for group in groups if group not in shown]:
        counts = [sum(column) for column in zip(*rest, strict=True)]
        rows.append({"answer": "", "words": t("room.others"), "counts": counts})
    return rows


def _telling(asked: Asked, groups: list[Group], rounds: int) -> list[Group]:
    """The right number, even if nobody typed it, and then the commonest wrong ones. Among equals
    a known mistake comes first."""
    right = [group for group in groups if _is_right(asked, group.vote)]
    wrong = [group for group in groups if group not in right]
    wrong.sort(key=lambda group: (-sum(group.counts), not asked.mark(group.vote).mistakes))
    return [*(right or [Group(asked.solution, [0] * rounds)]), *wrong[:MOST_NUMBERS]]


def _meaning(asked: Asked, vote: Vote) -> Hashable:
    """Being right, making known mistakes, or else the number itself, to two decimals."""
    marking = asked.mark(vote)
    return marking if marking.verdict == "right" or marking.mistakes else f"{vote:.2f}"


def _is_right(asked: Asked, vote: Vote) -> bool:
    return asked.mark(vote).verdict == "right"


def _judged(asked: Asked, vote: Vote, t: Text) -> Json:
    mistakes = f" {t('room.or')} ".join(asked.mistakes(vote, t))
    return {"isRight": _is_right(asked, vote), "mistakes": mistakes}


def _solution(asked: Asked, t: Text) -> str:
    if isinstance(letter := asked.solution, str):
        return f"{letter} · {wording(asked, t).choices[letter]}"
    return asked.question.written_solution(t)
