// Downloads, and uploads on a host that takes them.

import { controlOf } from "./part.js";

let pasted = ""; // It outlasts a change of language, which draws the page anew.

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt());

export function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function listenToFiles(page) {
  const { root, host, lab, words } = page;

  const pasteBox = page.find("[data-pasted]");
  if (pasteBox) pasteBox.value = pasted;
  page.listening.signal.addEventListener("abort", () => (pasted = pasteBox?.value ?? pasted));

  const download = async (button) => {
    const part = page.partOf(button);
    // The file would hold the value from before, which is not what was asked for.
    const refusal = await page.takeRefusal(part);
    if (refusal) return page.notify(refusal);
    page.notify(words.preparing, true);
    const { error, name, content } = await part.ask("file", button.value);
    page.notify(error ?? "");
    if (!error) save(name, new Blob([bytesOf(content)]));
  };

  // A file that cannot be read changes nothing, and the reason stays on the page. A file can be
  // dropped anywhere, so whatever comes of it is scrolled into view.
  const upload = async (file) => {
    page.find(".warning").textContent = "";
    page.notify(words.reading, true);
    const { error, isOvertaken } = await host.upload(file, page.language).catch(() => ({ error: words.unsent }));
    if (isOvertaken) return;
    page.notify("");
    if (error) page.find(".warning").textContent = error;
    else lab.state.change("file", file.name);
    await lab.state.settled();
    page.find(error ? ".warning" : ".file")?.scrollIntoView({ block: "nearest" });
  };

  page.on(root, "change", ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    upload(target.files[0]);
    target.value = ""; // The same file can then be chosen again, once it has been mended.
  });
  page.on(root, "dragover", (event) => page.find("[type=file]") && event.preventDefault());
  page.on(root, "drop", (event) => {
    if (!page.find("[type=file]") || !event.dataTransfer.files.length) return;
    event.preventDefault();
    upload(event.dataTransfer.files[0]);
  });
  page.on(root, "click", ({ target, detail }) => {
    const button = target.closest("button");
    if (button && controlOf(button) === "download" && detail < 2) download(button);
    if (!button?.closest("[data-forget]")) return;
    host.forget();
    page.notify("");
    page.find("[data-pasted]").value = page.find(".warning").textContent = "";
  });
  // The newer clipboard API is absent over plain http, which is how a class joins.
  page.commands["copy-code"] = () => {
    getSelection().selectAllChildren(page.find("[data-code]"));
    if (document.execCommand("copy")) page.notify(words.copied);
  };
  // The byte order mark tells the reader that this is UTF-8, so that it need not guess.
  page.commands.paste = () => upload(new File(["\uFEFF", page.find("[data-pasted]").value], "pasted.txt"));
}
