"""A projector and several phones, each in a browser profile of its own."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from confusion_lab.classroom.asked import asked_on
from confusion_lab.classroom.slides import source_of
from confusion_lab.live.qr import qr_image
from confusion_lab.text import LANGUAGES
from tests.axe import violations
from tests.classroom.voting import ASKING, seat
from tests.course.test_projector import SCREEN
from tests.tabs import Tab

slow = pytest.mark.slow
RISK = "matrix?present=1&scene=risk"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# While `network` is "cut" a room's socket closes on use, and while "silent" it sends nothing.
BREAK = """(state) => {
    if (!("network" in window)) {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (data) {
            if (!this.url.includes("/lab/room")) return send.call(this, data);
            this.fault ||= network;
            if (this.fault === "cut") this.close();
            else if (!this.fault) send.call(this, data);
        };
    }
    window.network = state;
}"""


class Phone(Tab):
    def __init__(self, page):
        super().__init__(page)
        self.heard = []
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: self.heard.append(f))
        )

    def pick(self, letter):
        self.page.locator(f"button[value={letter}]").tap()

    def vote(self, answer):
        if answer.isalpha():
            self.pick(answer)
        else:
            self.page.get_by_label("Your answer").locator("visible=true").fill(answer)
            self.press("Vote")
        self.says("Counted")


class Projector(Tab):
    def open_room(self):
        self.page.locator("[data-do=room]").click()
        self.code = "".join(self.page.locator(".room .code").inner_text().split())
        self.page.keyboard.press("PageDown")
        return self

    def turn(self, key, step):
        self.page.keyboard.press(key)
        self.stands_at(step)

    def stands_at(self, step):
        expect(self.page.locator(".votes")).to_have_attribute("data-votes", step)

    def counts(self, votes):
        expect(self.page.locator(".votes .counted b")).to_have_text(str(votes))

    def splits(self, *counts):
        expect(self.page.locator(".votes .voted")).to_have_text([str(each) for each in counts])


@pytest.fixture
def present(visit):
    return lambda path: Projector(visit(path, SCREEN, reduced_motion="reduce").page).open_room()


@pytest.fixture
def join(browser, server):
    faults = []
    with ExitStack() as stack:

        def phone(code="", **options):
            page = stack.enter_context(browser.new_context(**PHONE, **options)).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            joined = Phone(page)
            page.goto(f"{server.url}join?room={code}")
            return joined

        yield phone
    assert faults == []


def test_a_room_votes_twice_on_a_guess(present, join):
    projector = present(RISK)
    phones = one, two, typist = join(projector.code), join(projector.code), join()
    typist.page.get_by_label("six digits").fill("000 000")
    typist.press("Join")
    typist.says("No room has this code")
    typist.page.get_by_label("six digits").fill(f"{projector.code[:3]} {projector.code[3:]}")
    typist.press("Join")
    for phone, letter in zip(phones, "BCA", strict=True):
        phone.vote(letter)
    one.pick("C")
    one.says("Counted: C")
    projector.counts(3)
    projector.splits()
    projector.turn("PageDown", "split")
    projector.splits(1, 0, 2)
    expect(one.page.locator("button[value=A]")).to_be_disabled()
    projector.turn("PageDown", "second")
    one.says("Your first vote was C")
    for phone, letter in zip(phones, "AAB", strict=True):
        phone.vote(letter)
    projector.counts(3)
    projector.turn("PageDown", "both")
    projector.splits(1, 2, 0, 1, 2, 0)
    expect(projector.page.locator(".votes .right, .current:not(.veiled)")).to_have_count(0)
    assert one.heard and not re.search("right|solution|risk", "".join(one.heard), re.I)
    projector.turn("PageDown", "answer")
    projector.says("9.2%")
    expect(projector.page.locator(".votes .right")).to_contain_text("about 10%")
    one.says("Right: A")
    typist.says("The answer: A")
    for step in ("both", "second", "split", "first"):
        projector.turn("PageUp", step)
        expect(one.page.locator("#solution")).to_be_empty()
    one.says("Counted: C")

    projector.page.locator("[data-do=room]").click()
    qr = qr_image(one.page.url)
    expect(projector.page.get_by_alt_text("QR code to join")).to_have_attribute("src", qr)
    assert ",A,about 10%,1,,1,2" in projector.download("Download the tallies")
    projector.page.once("dialog", lambda question: question.accept())
    projector.press("End the room")
    two.says("The room has ended")
    projector.page.keyboard.press("PageDown")
    projector.says("9.2%")


@slow
def test_a_deck_names_the_mistakes_and_a_reload_loses_nothing(present, join):
    projector = present("lecture?slides=matrix.question-1,f1.lab,matrix.risk&present=1")
    one, two = join(projector.code), join(projector.code)
    one.page.get_by_placeholder("0.25").fill("<b>88")
    one.press("Vote")
    expect(one.page.get_by_role("alert")).to_contain_text("0.25")
    one.vote("0.5")
    two.vote("78/115")
    one.page.reload()
    one.says("Counted: 0.5")
    other_tab = Phone(one.page.context.new_page())
    other_tab.page.goto(one.page.url)
    other_tab.vote("88%")
    one.says("Counted: 0.88")
    projector.counts(2)
    projector.turn("PageDown", "split")
    projector.page.reload()
    projector.splits(1, 1)
    projector.turn("PageDown", "second")
    projector.turn("PageDown", "answer")
    projector.page.reload()
    projector.says("The answer: 0.678")
    projector.says("Taking precision for recall")
    one.says("Taking precision for recall")
    projector.page.keyboard.press("PageDown")
    two.says("The next question will appear here")
    projector.turn("PageDown", "first")
    two.says("How likely is it that you are sick?")
    projector.page.keyboard.press("PageDown")
    projector.says("9.2%")


@slow
@pytest.mark.parametrize("fault", ["cut", "silent"])
def test_dropped_connections(present, join, fault):
    projector = present(RISK)
    one, late = join(projector.code), join(projector.code)
    for phone in (one, late):
        phone.vote("B")
        phone.page.evaluate(BREAK, fault)
        phone.pick("A")
        phone.says("Sending your vote")
    one.says("Connecting to the room")
    one.page.evaluate(BREAK, "")
    one.says("Counted: A")
    projector.page.evaluate(BREAK, fault)
    projector.page.keyboard.press("PageDown")
    projector.says("The votes are kept")
    projector.page.evaluate(BREAK, "")
    projector.splits(1, 1, 0)
    late.page.evaluate(BREAK, "")
    late.says("was not counted")
    late.says("Your vote: B")


@slow
def test_the_room_follows_the_lecturer_to_the_next_lesson_and_off_the_projector(present, join):
    projector = present("matrix?present=1&scene=lab")
    phone = join(projector.code, locale="ko-KR")
    phone.says("다음 문제가 여기에 나타납니다")
    projector.page.keyboard.press("PageDown")
    expect(projector.page).not_to_have_url(re.compile("matrix"))
    projector.says("1 joined")
    projector.page.goto(projector.page.url.rpartition("/")[0] + "/" + RISK)
    phone.says("10%쯤")
    assert violations(phone.page) == []
    projector.page.keyboard.press("Escape")
    phone.says("다음 문제가 여기에 나타납니다")


def crowded_votes(source):
    asked = asked_on(source, "")
    mistakes = asked.question.mistakes.values()
    numbers = [] if asked.choices else [f"{mistake.gives:f}" for mistake in mistakes]
    return [*asked.choices] or [*numbers, "0.013", "0.023", "0.033", "0.043", "0.053"]


@slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tally_fits_the_screen(present, server, language):
    projector = present(f"lecture?slides={','.join(ASKING)}&present=1&lang={language}")
    crowded = []

    def note_overflow(*place):
        projector.settle()
        if projector.page.locator(".lab").evaluate("(lab) => lab.scrollHeight > lab.clientHeight"):
            crowded.append(place)

    with ExitStack() as stack:
        phones = [stack.enter_context(seat(server, projector.code)) for _ in range(6)]
        for source in ASKING:
            answers = crowded_votes(source)[: len(phones)]
            for step, closed in (("first", "split"), ("second", "both")):
                for phone, answer in zip(phones, answers * 3, strict=False):
                    phone.ask(want="vote", ballot=phone.ballot_of(step), answer=answer)
                projector.counts(len(phones))
                note_overflow(source, step)
                projector.turn("PageDown", closed)
                projector.page.keyboard.press("PageDown")
            projector.stands_at("answer")
            note_overflow(source, "answer")
            for _ in range(len(getattr(source_of(source).page, "moves", ())) + 1):
                projector.page.keyboard.press("PageDown")
    assert crowded == []
