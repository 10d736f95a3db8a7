// What the widget reads from the site's page: its theme's own search, its content and its colours.

/**
 * The themes whose search the widget replaces. Its button goes into `bar`, ahead of `before`, and `unused` goes.
 * The `openers` and the single `keys` are the theme's, and open the widget instead.
 */
const THEMES = [
  // Material for MkDocs
  {
    bar: ".md-header__inner",
    before: ".md-header__source",
    unused: ".md-search, .md-header label[for=__search]",
    keys: ["/", "s", "f"],
  },
  // PyData's theme for Sphinx, and those that build on it
  { openers: ".search-button__button, form.bd-search" },
];

export function knownTheme() {
  return THEMES.find(({ bar, openers }) => document.querySelector(bar ?? openers));
}

export function content() {
  const found = ["[role=main]", "main", "article"].map((selector) => document.querySelector(selector));
  return found.find(Boolean) ?? document.body;
}

/** A site's own switch shows only in its colours: the background behind its content or, with none, its text. */
export function colourScheme() {
  const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const measured = (colour) => {
    brush.clearRect(0, 0, 1, 1);
    brush.fillStyle = colour;
    brush.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
    return { isLight: red + green + blue > 384, isSolid: alpha > 127 };
  };
  const text = content().querySelector("p") ?? content();
  for (let box = content() === document.body ? text : content(); box; box = box.parentElement) {
    const { backgroundColor, backgroundImage } = getComputedStyle(box);
    if (backgroundImage !== "none") break;
    const { isLight, isSolid } = measured(backgroundColor);
    if (isSolid) return isLight ? "light" : "dark";
  }
  return measured(getComputedStyle(text).color).isLight ? "dark" : "light";
}

/** Where the page's footer starts in the window. */
export function footerTop() {
  const footer = [...document.querySelectorAll("footer, [role=contentinfo], .footer, #footer")].at(-1);
  const { top, height } = footer?.getBoundingClientRect() ?? {};
  return height && top > 0 ? top : Infinity;
}
