// Share: the link and its QR code, the iframe for a course page, and a figure as a picture.

import { isLocal, joined, languageLink } from "./address.js";
import { save } from "./files.js";

export function listenToSharing(page) {
  const dialog = page.find("dialog.share");
  const field = (name) => page.find(`[data-share=${name}]`, dialog);
  const titleOf = ({ element }) => element.dataset.title ?? element.querySelector("h2")?.textContent;
  let figures = [];
  let part; // What is in view is what is shared.

  // The path and the query of what is in view. A lecture's slide leads to where it came from.
  const placeOf = (slide) => {
    const { link, slide: name } = slide.dataset;
    if (link) return link.split("?");
    return [
      page.find(".top").dataset.path,
      name ? joined(`scene=${name}`, page.stepper.numbersOf(slide)) : part.state.query,
    ];
  };

  const fill = async () => {
    const home = page.host.home();
    const [path, names] = placeOf(page.stepper.slide);
    const query = joined(names, languageLink());
    const link = home + path + (query && `?${query}`);
    const view = path.startsWith("lecture") ? "present=1" : "only=1";
    const frame = Object.assign(document.createElement("iframe"), { src: `${home}${path}?${joined(query, view)}` });
    Object.assign(frame, { title: titleOf(part), width: "100%", height: 720 });
    field("link").value = link;
    field("iframe").value = frame.outerHTML;
    field("reach").textContent = page.words[isLocal(home) ? "local" : "reach"].replace("{url}", home);

    const inside = [...part.element.querySelectorAll(".chart, .matrix")].filter(
      (one) => !one.closest("details:not([open])"),
    );
    const nameOf = (one) => one.getAttribute("aria-label") ?? one.querySelector("figcaption, .across").textContent;
    figures = [part.element.querySelector(".frame"), ...inside];
    field("figure").replaceChildren(
      ...[page.words.whole_figure, ...inside.map(nameOf)].map((name) => new Option(name)),
    );

    const picture = page.find("img", dialog);
    picture.style.visibility = "hidden";
    const { image } = await part.ask("qr", link);
    Object.assign(picture, { hidden: !image, style: "" }, image && { src: image });
    dialog.classList.toggle("without-qr", !image);
    if (!image) field("reach").append(document.createElement("br"), page.words.no_qr);
  };

  page.commands.share = async () => {
    page.takeTyping();
    part = page.partOf(page.stepper.slide) ?? page.lab;
    if (!page.requests.isDown) await part.state.settled();
    for (const copy of dialog.querySelectorAll("[data-copy]")) copy.textContent = page.words.copy;
    fill();
    dialog.showModal();
  };

  page.on(dialog, "click", async ({ target }) => {
    const { copy, picture } = target.dataset;
    if (target === dialog) dialog.close();
    if (copy) {
      // The newer clipboard API is absent over plain http, which is how a class joins.
      field(copy).select();
      if (document.execCommand("copy")) target.textContent = page.words.copied;
    }
    if (picture) {
      const { pictureOf } = await import("./picture.js");
      const name = [page.name, part.name].filter(Boolean).join("-");
      save(`${name}.${picture}`, await pictureOf(page.root, figures[field("figure").selectedIndex], picture));
    }
  });
}
