from tinygrid._grid import Grid


def reshape(x, shape):
    """Give a grid another shape, with the same cells in the same order.

    Args:
        x (Grid): The grid to reshape.
        shape (list[int]): The new lengths. One may be -1, and is then worked out from the others.

    Returns:
        Grid: A view that shares its memory with ``x``.

    Examples:
        >>> tinygrid.reshape(tinygrid.Grid([1, 2, 3, 4]), [2, -1]).shape
        (2, 2)
    """


def concat(x, axis=0):
    """Join several grids end to end along one axis.

    Args:
        x (list[Grid]): Grids whose other axes have equal lengths.
        axis (int, optional): The axis that grows. Default: 0.
    """


def sum(x, axis=None, keepdim=False):
    """Add up the cells of a grid, along one axis or all of them.

    Args:
        x (Grid): The grid to add up.
        axis (int, optional): The axis to add along. Default: None, which adds every cell.
        keepdim (bool, optional): Keep that axis, with a length of 1. Default: False.
    """


def clip(x, low=None, high=None):
    """Limit each cell to a range.

    Args:
        x (Grid): The grid to limit.
        low (float, optional): The least value to keep.
        limit (float, optional): The greatest value to keep.
    """


def softmax(x, axis=-1):
    r"""Turn scores into probabilities that add up to one along an axis.

    .. math::

        y_i = \frac{\exp(x_i)}{\sum_j \exp(x_j)}

    Args:
        x (Grid): The scores.
        axis (int, optional): The axis whose cells compete. Default: -1.

    Returns:
        Grid: Probabilities, in the shape of ``x``.

    Examples:
        >>> tinygrid.softmax(tinygrid.Grid([0.0, 0.0])).tolist()
        [0.5, 0.5]
    """


Grid.reshape = reshape
Grid.sum = sum
