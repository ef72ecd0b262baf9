"""What axe-core finds on a whole page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

RUN = """async (only) => {
    const options = { resultTypes: ["violations"], runOnly: only ?? undefined };
    const { violations } = await axe.run(options);
    return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
}"""


def violations(page, only=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(RUN, only)


def violations_in_both_themes(page):
    """The dark theme changes colours alone, so only the rules on colour run again."""
    found = []
    for scheme, only in (("light", None), ("dark", ["color-contrast", "link-in-text-block"])):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".lab").first).to_have_attribute("data-theme", scheme)
        found += [(scheme, *fault) for fault in violations(page, only)]
    return found
