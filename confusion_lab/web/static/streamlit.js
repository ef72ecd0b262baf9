// Puts a page into Streamlit's component, and does for it what only this host can.

import { chosenLanguage, isLocal } from "./address.js";
import { Page } from "./page.js";
import { Socket } from "./socket.js";

const HOME = new URL("../../../", import.meta.url);
const socket = new Socket(HOME);
const styled = Promise.all(["lab.css", "streamlit.css"].map(addSheet));
let latest; // What Streamlit last called the component with.
let page;
let uploading;

function addSheet(name) {
  const sheet = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: new URL(name, import.meta.url),
  });
  document.head.append(sheet);
  return new Promise((done) => (sheet.onload = sheet.onerror = done));
}

const host = {
  transport: socket,
  showLanguage: (language) => latest.setTriggerValue("language", language),
  home: () => (isLocal(HOME) && latest.data.join) || HOME.href,

  // Streamlit follows the history.
  go(url) {
    history.pushState({}, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  },

  async upload(file, language) {
    uploading?.abort();
    const { signal } = (uploading = new AbortController());
    const request = { method: "PUT", body: file, headers: { "x-file-name": encodeURIComponent(file.name) }, signal };
    try {
      const reply = await (await fetch(new URL(`lab/upload?lang=${language}`, HOME), request)).json();
      if (reply.token) socket.hold(reply.token);
      return reply;
    } catch (error) {
      if (signal.aborted) return { isOvertaken: true };
      throw error;
    }
  },

  forget() {
    uploading?.abort();
    socket.hold("");
  },
};

// On a phone Streamlit's menu has a handle without a name, nests its groups in a way that is no
// valid list, and stays open over the chosen page.
function mendMenu(label) {
  document.documentElement.style.setProperty("--menu-label", JSON.stringify(label));
  document.querySelector('[data-testid="stExpandSidebarButton"]')?.setAttribute("aria-label", label);
  const items = document.querySelectorAll('[data-testid="stSidebarNav"] :is(ul, li)');
  for (const item of items) item.setAttribute("role", "none");
}
addEventListener("click", ({ target }) => {
  if (target.closest?.('[data-testid="stSidebarNavLink"]')) {
    setTimeout(() => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click());
  }
});

function themeOf(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  return parseInt(background.slice(3, 5), 16) < 128 ? "dark" : "light";
}

export async function mount(component) {
  await styled;
  const { data, parentElement } = component;
  const root = parentElement.querySelector(".lab");
  // Calls can arrive out of order while this script loads, so one for a page that was left is
  // dropped. An address that is no page's shows the first lesson.
  const here = location.pathname.slice(HOME.pathname.length);
  if (!root?.isConnected || data.path !== (data.paths.includes(here) ? here : "")) return;
  latest = component;
  // The browser owns the language too, and tells a Streamlit that is behind or has restarted.
  const language = chosenLanguage(data.languages) ?? data.language;
  if (language !== data.language) return host.showLanguage(language);
  mendMenu(data.menu);
  if (page?.root !== root || page.name !== data.name || page.language !== language || page.hasMoved) {
    page?.remove();
    root.innerHTML = data.html;
    page = new Page(root, data.name, language, host);
  }
  page.setTheme(themeOf(root));
  page.address.show();
}

// Back and Forward can lead to another state of the page that is open, and then nothing reruns.
addEventListener("popstate", () => {
  if (!page) return;
  page.takeTyping();
  page.hasMoved = true;
  if (location.pathname === page.address.path) mount(latest);
});
