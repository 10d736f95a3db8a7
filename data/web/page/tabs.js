// Boxes that a document wrote as tabs, such as one for each operating system.
import { element } from "../ui/elements.js";

const TAB = '.admonition[data-kind="tab"]';

export function groupTabs(article) {
  for (const first of article.querySelectorAll(`${TAB}:not(${TAB} + *)`)) {
    const panels = [first];
    while (panels.at(-1).nextElementSibling?.matches(TAB)) panels.push(panels.at(-1).nextElementSibling);
    if (panels.length > 1) group(panels);
  }
}

function group(panels) {
  const tabs = panels.map((panel, place) => {
    const title = panel.querySelector(":scope > .kind");
    title?.remove();
    panel.ariaLabel = title?.textContent ?? String(place + 1);
    panel.className = "";
    panel.role = "tabpanel";
    panel.addEventListener("kb-reveal", () => choose(place)); // A link leads to something in it.
    const onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (step) choose((place + step + tabs.length) % tabs.length).focus();
    };
    return element("button", { type: "button", role: "tab", onclick: () => choose(place), onkeydown }, panel.ariaLabel);
  });

  function choose(chosen) {
    for (const [place, tab] of tabs.entries()) {
      tab.ariaSelected = place === chosen;
      tab.tabIndex = place === chosen ? 0 : -1;
      panels[place].hidden = place !== chosen;
    }
    return tabs[chosen];
  }

  const box = element("div", { class: "tabs" }, element("div", { role: "tablist" }, tabs));
  panels[0].before(box);
  box.append(...panels);
  choose(0);
}
