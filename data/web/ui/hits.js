// One hit, as an option of the list of results.
import { element } from "./elements.js";
import { markOnArrival } from "./marks.js";
import { label } from "./words.js";

export function hitOption(hit, href, place, query) {
  const head = [
    element("span", { class: "kb-kind" }, label(hit.status ?? hit.type ?? hit.kind)),
    element("span", { class: hit.name ? "kb-title kb-name" : "kb-title" }, hit.name ?? hit.title),
    hit.section && element("span", { class: "kb-section" }, ` › ${hit.section}`),
  ];
  // Pages may share a title, and their place tells them apart.
  const trail =
    hit.kind === "page" &&
    hit.categories[0]
      ?.slice(1)
      .filter((step) => step !== hit.title)
      .join(" › ");
  const onclick = ({ currentTarget: link }) => markOnArrival(link, query);
  return element(
    "a",
    { class: "kb-hit", id: `kb-hit-${place}`, role: "option", tabindex: -1, href, onclick, onauxclick: onclick },
    element("span", { class: "kb-head" }, head),
    trail && element("span", { class: "kb-trail" }, trail),
    element("span", { class: "kb-snippet", lang: hit.lang }, highlighted(hit.snippet, hit.highlights)),
  );
}

/** `highlights` count code points, where a string's own indices count UTF-16 units. */
function highlighted(text, highlights) {
  const characters = [...text];
  const nodes = [];
  let done = 0;
  for (const [start, end] of highlights) {
    nodes.push(characters.slice(done, start).join(""), element("mark", {}, characters.slice(start, end).join("")));
    done = end;
  }
  return [...nodes, characters.slice(done).join("")];
}
