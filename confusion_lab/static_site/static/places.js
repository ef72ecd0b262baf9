// Where each page is, in each language, and a copy of it for when the network has gone.

export const HOME = new URL("../../", import.meta.url);
export const SITE = JSON.parse(document.documentElement.dataset.site);
export const LANGUAGES = Object.keys(SITE.languages);

export const pathOf = (language, folder) => HOME.pathname + SITE.languages[language] + folder;

const PLACES = new Map(
  LANGUAGES.flatMap((language) => SITE.pages.map((folder) => [pathOf(language, folder), { language, folder }])),
);
const copies = new Map();

// The language and the folder of the page at this address, if it is one of ours.
export const placeOf = ({ pathname }) => PLACES.get(pathname.replace(/(\/index\.html|\/)?$/, "/"));

// Nothing, if the page cannot be had. The next call tries again.
function htmlAt(path) {
  if (!copies.has(path)) {
    const html = fetch(path).then((response) => (response.ok ? response.text() : Promise.reject()));
    copies.set(
      path,
      html.catch(() => void copies.delete(path)),
    );
  }
  return copies.get(path);
}

// A page of another build needs that build's script and Python, so it does not count.
export async function documentAt(path) {
  const found = new DOMParser().parseFromString((await htmlAt(path)) ?? "", "text/html");
  return found.documentElement.dataset.site === document.documentElement.dataset.site ? found : null;
}

export const fetchAllPages = () => Promise.all([...PLACES.keys()].map(htmlAt));

// A frame links to `./matrix`, as in the app. Here each page is a folder of its own.
export function mendLinks(element, folder) {
  for (const link of element.querySelectorAll("a[href^='./']")) {
    const mend = (_, name) => `./${folder && "../"}${name && `${name}/`}`;
    link.setAttribute("href", link.getAttribute("href").replace(/^\.\/([\w-]*)(?=[?#]|$)/, mend));
  }
}
