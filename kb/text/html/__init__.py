"""HTML to a tree, for built pages and for the HTML inside Markdown alike."""

from kb.text.elements import math, math_block
from kb.text.html.fragments import html_blocks

__all__ = ["html_blocks", "math", "math_block"]
