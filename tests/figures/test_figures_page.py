import pytest

pytestmark = pytest.mark.slow

# Words and numbers that lie on two lines, and boxes or counts that are wider than their room.
FAULTS = """(root) => {
    const faults = [];
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/[\\w(][\\w,.()]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const tops = [...range.getClientRects()].map((box) => Math.round(box.top));
            if (new Set(tops).size > 1) faults.push(word[0]);
        }
    }
    for (const box of root.querySelectorAll("input[type=number], .matrix td, .halfway b")) {
        if (box.scrollWidth > box.clientWidth + 1) faults.push(box.value ?? box.textContent);
    }
    return faults;
}"""


@pytest.mark.parametrize(("size", "view"), [((390, 844), ""), ((1280, 720), "&present=1")])
@pytest.mark.parametrize("path", ["", "matrix"])
def test_no_word_or_number_is_broken_or_cut(visit, path, size, view):
    case = "tp=370000&fn=630000&fp=1000000&tn=98000000&pos=positive&neg=Technical+support"
    tab = visit(f"{path}?{case}{view}", size=size)
    tab.shows(tp=370_000)
    assert tab.page.locator(".stage").evaluate(FAULTS) == []
