// Building the DOM. A string always becomes a text node.

export function element(name, attributes = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(key, value === true ? "" : value);
  }
  made.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return made;
}

/** Outlines on a grid of 24. */
const ICONS = {
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",
  menu: "M4 6h16M4 12h16M4 18h16",
  theme: "M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0M12 4v16M14 5v14M16 6v12M18 8v8",
  open: "m9 6 6 6-6 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  done: "m5 13 4 4 10-10",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "kb-icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function isPlainClick(event) {
  return !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

export function isSearchKey(event) {
  return (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key?.toLowerCase() === "k";
}

/** These keys choose among an input method's candidates. Safari ends the composition first, and marks the key 229. */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

export const searchKeyName = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘ K" : "Ctrl K";
