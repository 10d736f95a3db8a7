"""Small grids of numbers, and layers that learn from them."""

from tinygrid import nn
from tinygrid._grid import Grid
from tinygrid._ops import clip, concat, reshape, softmax, sum

__all__ = ["Grid", "clip", "concat", "nn", "reshape", "softmax", "sum"]
