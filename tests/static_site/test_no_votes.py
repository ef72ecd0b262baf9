"""Votes need a server."""

import pytest
from playwright.sync_api import expect

from tests.static_site.test_visits import EN

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]


def test_the_projector_offers_no_room(site_tab, home):
    with site_tab(service_workers="block") as tab:
        tab.goto(f"{home}matrix/?present=1&scene=risk")
        expect(tab.get_by_role("button", name=EN("app.projector.qr"))).to_be_visible()
        expect(tab.get_by_text(EN("room.script.room_open"))).to_have_count(0)
