// Bring a subtree up to date in place, so that focus and drags survive and nothing flickers.

export function morph(parent, html, isHeld) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(parent, template.content, isHeld);
  for (const input of parent.querySelectorAll("input")) {
    if (!isHeld(input) && input.value !== input.defaultValue) input.value = input.defaultValue;
  }
}

function morphChildren(parent, wanted, isHeld) {
  const olds = [...parent.childNodes];
  const news = [...wanted.childNodes];
  news.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) old.replaceWith(fresh);
    else if (old.nodeType === Node.TEXT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (!old.isEqualNode(fresh)) morphElement(old, fresh, isHeld);
  });
  for (const old of olds.slice(news.length)) old.remove();
}

function morphElement(old, fresh, isHeld) {
  if (old.nodeName === "INPUT" && isHeld(old)) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // Plotly owns what is inside a plot.
  if (!old.hasAttribute("data-plot")) morphChildren(old, fresh, isHeld);
}
