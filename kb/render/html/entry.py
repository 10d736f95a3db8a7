"""An entry's page. Each language's texts are in a `section.text` of their own, and the page shows one of them."""

from kb.model.results.details import Detail
from kb.render.html.blocks import Renderer
from kb.render.html.document import PictureFinder, no_picture
from kb.render.html.tags import Html
from kb.render.layout.entry import WEB, entry_blocks


def entry_html(entry: Detail, pictures: PictureFinder = no_picture) -> Html:
    return Renderer(pictures).page(entry_blocks(entry, WEB))
