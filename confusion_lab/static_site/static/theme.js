// Light or dark: the device's, until the visitor chooses the other.

const KEY = "confusion-lab theme";
const device = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

const deviceTheme = () => (device.matches ? "dark" : "light");
export const theme = () => dataset.theme ?? deviceTheme();

export function listenToTheme(onchange) {
  device.addEventListener("change", onchange);
  addEventListener("click", ({ target }) => {
    if (!target.closest?.(".theme")) return;
    dataset.theme = theme() === "dark" ? "light" : "dark";
    if (dataset.theme === deviceTheme()) delete dataset.theme;
    onchange();
    try {
      if (dataset.theme) localStorage.setItem(KEY, dataset.theme);
      else localStorage.removeItem(KEY);
    } catch {} // The choice then lasts until a reload.
  });
}
