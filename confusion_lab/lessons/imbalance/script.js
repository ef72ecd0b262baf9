// Copies the table of shares as Markdown or LaTeX.

import { save } from "./files.js";

// The newer clipboard API is absent over plain http, which is how a class joins.
function copy(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style = "position: fixed; top: 0; opacity: 0";
  document.body.append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  return isCopied;
}

export function listen(page) {
  page.commands["copy-table"] = async (button) => {
    const refusal = await page.takeRefusal(page.partOf(button));
    if (refusal) return page.notify(refusal);
    const { error, name, content } = await page.partOf(button).ask("file", button.value);
    if (error) return page.notify(error);
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt());
    // A browser may refuse to copy this long after the click. The table then comes as a file.
    if (copy(new TextDecoder().decode(bytes))) page.notify(page.words.copied);
    else save(name, new Blob([bytes]));
    button.focus({ preventScroll: true });
  };
}
