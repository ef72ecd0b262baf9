// Shows the page's link in the address bar, in place, so that Back leads to the page before.

export default function ({ data: { path, query, language, session }, setStateValue }) {
  const page = document.documentElement;
  page.lang = language;
  const here = location.pathname;
  if (path ? !here.replace(/\/$/, "").endsWith(`/${path}`) : !here.endsWith("/")) return;
  // After a restart, Streamlit gives the new session the link that this tab first came by.
  const isRestarted = (page.dataset.session ?? session) !== session;
  page.dataset.session = session;
  if (isRestarted) return setStateValue("news", { session, words: location.search.slice(1) });
  const embedding = location.search.match(/\bembed(_options)?=\w*/g) ?? [];
  const search = [query, ...embedding].filter(Boolean).join("&");
  history.replaceState(history.state, "", search ? `?${search}` : here);
}
