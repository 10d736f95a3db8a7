// Building the DOM. A string always becomes a text node.

export function element(name, attributes = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(key, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child != null && child !== false));
  return made;
}

/** `highlights` count code points, where a string's own indices count UTF-16 units. */
export function highlighted(text, highlights) {
  const characters = [...text];
  const nodes = [];
  let done = 0;
  for (const [start, end] of highlights) {
    nodes.push(characters.slice(done, start).join(""), element("mark", {}, characters.slice(start, end).join("")));
    done = end;
  }
  return [...nodes, characters.slice(done).join("")];
}

export function isSearchKey(event) {
  return (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key?.toLowerCase() === "k";
}

export const searchKeyName = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘ K" : "Ctrl K";
