"""A small PyTorch model for `kb port` to read. It is never run."""

import numpy as np
import torch
from torch import nn


class Digits(nn.Module):
    def __init__(self):
        super().__init__()
        self.edges = nn.Conv2d(1, 8, 3)
        self.shapes = nn.Conv2d(8, 8, 3, padding=1)
        self.scores = nn.Linear(8 * 26 * 26 * 2, 10, device="cpu")

    def forward(self, images):
        edges = self.edges(images)
        both = torch.cat([edges, self.shapes(edges)], dim=1)
        return self.scores(both.view(len(images), -1))


def brightness(pixels):
    np.clip(pixels, 0, 1, out=pixels)
    return torch.sum(torch.from_numpy(pixels), dim=1)
