class Grid:
    """A rectangular block of numbers with any number of axes.

    Args:
        values (list): Nested lists of equal lengths.
        dtype (str, optional): The type of each cell. Default: "float32".
    """

    def __init__(self, values, dtype="float32"): ...

    @property
    def shape(self):
        """The length of each axis, as a tuple."""

    def tolist(self):
        """Return the cells as nested Python lists."""

    def item(self): ...
