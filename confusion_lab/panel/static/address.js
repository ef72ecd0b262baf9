// Shows the page's link in the address bar, in place, so that Back leads to the page before.

export default function ({ data: { path, query, language } }) {
  document.documentElement.lang = language;
  const here = location.pathname;
  if (path ? !here.replace(/\/$/, "").endsWith(`/${path}`) : !here.endsWith("/")) return;
  const embedding = location.search.match(/\bembed(_options)?=\w*/g) ?? [];
  const search = [query, ...embedding].filter(Boolean).join("&");
  history.replaceState(history.state, "", search ? `?${search}` : here);
}
