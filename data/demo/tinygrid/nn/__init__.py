"""Layers, which hold weights and learn them."""

from tinygrid.nn._layers import Conv2D, Dense, Layer, StepDecay

__all__ = ["Conv2D", "Dense", "Layer", "StepDecay"]
