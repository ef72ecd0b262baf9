"""The steps that a visitor takes on the predictions page."""

PETS = "actual;predicted\n" + "cat;cat\n" * 8 + "cat;dog\n" * 2 + "dog;cat\n" * 4 + "dog;dog\n" * 6


def start_upload(tab, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    tab.page.locator('input[type="file"]').set_input_files(file)


def upload(tab, content, name="mine.csv"):
    start_upload(tab, content, name)
    tab.says(name)


def box_for(tab, label):
    return tab.page.get_by_role("combobox", name=label)


def choose(tab, label, option):
    box_for(tab, label).select_option(label=option)
