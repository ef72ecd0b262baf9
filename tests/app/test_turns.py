import asyncio
import math

from confusion_lab.panel import turns


def test_frames_go_in_order_and_leave_passes_for_streamlit(monkeypatch):
    monkeypatch.setattr(turns, "SPARE_SECONDS", math.inf)
    line, events = turns.Turns(), []

    async def frame(number):
        await line.wait()
        events.append(number)

    async def everyone():
        frames = asyncio.gather(*map(frame, range(3 * turns.AT_ONCE)))
        while not frames.done():
            events.append("message")
            await asyncio.sleep(0)

    asyncio.run(everyone())
    assert [event for event in events if event != "message"] == list(range(3 * turns.AT_ONCE))
    between = events[events.index(0) : events.index(turns.AT_ONCE)]
    assert between.count("message") >= turns.SPARE_PASSES
