// Makes a page of the static site live, and goes from page to page without starting Python again.

import { chooseLanguage, chosenLanguage, languageLink, linkIn } from "./address.js";
import { loadPlotly } from "./charts.js";
import { Page } from "./page.js";
import { documentAt, fetchAllPages, HOME, LANGUAGES, mendLinks, pathOf, placeOf, SITE } from "./places.js";
import { listenToTheme, theme } from "./theme.js";
import { Transport } from "./transport.js";

const NEEDS_PYTHON = ".frame :not([data-do]), [data-do=restart], [data-do=show-me], [data-do=to-lab], [data-do=share]";
const html = document.documentElement;
let language = firstLanguage();
let page;
let shown; // The path of the page on screen.
let visits = 0;

const host = {
  transport: new Transport(new URL(SITE.runtime, HOME), onPython),
  home: () => HOME.origin + pathOf(language, ""),

  go(url) {
    leave();
    history.pushState(null, "", url);
    show(0);
  },

  showLanguage(wanted) {
    language = wanted;
    show(scrollY);
  },
};

// A link's `lang` comes first, then a language's own folder, an earlier choice, and the browser's.
function firstLanguage() {
  const chosen = chosenLanguage(LANGUAGES);
  const isLinked = LANGUAGES.includes(new URLSearchParams(location.search).get("lang"));
  if (isLinked || !SITE.languages[html.lang]) {
    return chosen ?? LANGUAGES.find((code) => code === navigator.language.split("-")[0]) ?? html.lang;
  }
  if (chosen !== html.lang) chooseLanguage(null);
  return html.lang;
}

function leave() {
  page?.remove();
  page = null;
}

// Shows the page that the address names, in the visitor's language. On Back and Forward there is
// no `scrolled`, since the browser restores the place itself.
async function show(scrolled, folder = placeOf(location)?.folder) {
  if (folder === undefined) return location.reload();
  const visit = ++visits;
  leave();
  const path = pathOf(language, folder);
  // The page rewrites its address only once Python has answered, and a reload may come sooner.
  const search = location.search.replace(new RegExp(`([?&]lang=)(${LANGUAGES.join("|")})\\b`), `$1${language}`);
  history.replaceState(null, "", path + search + location.hash);
  html.classList.add("linked");
  const found = await documentAt(path);
  if (visit !== visits) return;
  if (!found) return location.reload();
  const wasOnSwitch = document.activeElement?.matches("[data-language]");
  document.title = found.title;
  document.body.replaceWith(found.body);
  if (scrolled !== undefined) scrollTo(0, scrolled);
  mount();
  const focused = wasOnSwitch && document.querySelector(`[data-language=${language}]`);
  (focused || document.querySelector("h1")).focus({ preventScroll: true });
}

function mount() {
  const { page: name, folder, fields, opening } = document.body.dataset;
  const root = document.querySelector(".lab");
  html.lang = language;
  shown = location.pathname;
  wake();
  if (root) {
    root.querySelector(".top").dataset.path = folder;
    // A link that changes nothing, such as one that a mailer has tagged, needs no new numbers.
    const link = linkIn(location.search);
    const isOpening = link === opening || !fields.split(" ").some((field) => new URLSearchParams(link).has(field));
    if (isOpening) root.querySelector("[data-query]").dataset.query = link;
    page = new Page(root, name, language, host);
    page.on(root, "settled", ({ target }) => mendLinks(target, folder));
  }
  html.classList.remove("linked");
  showTheme();
}

function wake() {
  for (const control of document.querySelectorAll("[data-asleep]")) {
    if (html.dataset.python !== "ready" && control.matches(NEEDS_PYTHON)) continue;
    control.disabled = false;
    control.removeAttribute("data-asleep");
  }
}

function showTheme() {
  document.querySelector(".theme").setAttribute("aria-pressed", theme() === "dark");
  page?.setTheme(theme());
}

// The rest of the site is fetched once the page in view is live, to be here when the network goes.
async function onPython(status) {
  html.dataset.python = status;
  wake();
  if (status !== "ready") return;
  await page?.lab.state.settled();
  await Promise.all([fetchAllPages(), loadPlotly(), import("./picture.js")]);
  html.dataset.fetched = "";
  // It lets the site be opened again offline, where the browser allows that: over https.
  navigator.serviceWorker?.register(new URL("offline.js", HOME)).catch(() => {});
}

// The page handles the links inside it. These are the menu's.
addEventListener("click", (event) => {
  const menu = document.querySelector(".menu");
  if (!menu.contains(event.target)) menu.open = false;
  const link = event.target.closest?.(".masthead a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hreflang) chooseLanguage((language = link.hreflang));
  if (link.pathname === shown) menu.open = false;
  else host.go(link.pathname + (languageLink() && `?${languageLink()}`));
});
addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.firstChild.focus();
});
addEventListener("popstate", () => show());
listenToTheme(showTheme);

// A relative address would lead elsewhere on the next page.
document.querySelector("link[rel=icon]").href = new URL("icon.svg", import.meta.url);
if (language === html.lang) mount();
else show(0, document.body.dataset.folder);
