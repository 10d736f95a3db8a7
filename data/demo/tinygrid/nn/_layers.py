class Layer:
    """The base of all that holds weights."""

    def weights(self):
        """List the grids that training changes, those of inner layers included."""


class Dense(Layer):
    """A layer that connects every input to every output: :math:`y = x W + b`.

    Args:
        in_features (int): The length of the input's last axis.
        out_features (int): The length of the output's last axis.
        bias (bool, optional): Whether to add :math:`b`. Default: True.
    """

    def __init__(self, in_features, out_features, bias=True): ...


class Conv2D(Layer):
    r"""A convolution over the height and width of an image.

    With a kernel of size :math:`k` and a stride of :math:`s`, the output's height is

    .. math::

        H_{out} = \left\lfloor \frac{H_{in} - k}{s} \right\rfloor + 1

    Args:
        in_channels (int): Channels in the input.
        out_channels (int): Channels in the output, one for each kernel.
        kernel_size (int): The height and width of a kernel.
        stride (int, optional): How far the kernel moves at each step. Default: 1.

    Examples:
        >>> layer = tinygrid.nn.Conv2D(3, 8, kernel_size=3)
        >>> layer(images).shape
        (1, 8, 30, 30)
    """

    def __init__(self, in_channels, out_channels, kernel_size, stride=1): ...


class StepDecay:
    r"""Lower the learning rate by a factor after each fixed number of epochs.

    .. math::

        rate = start \cdot \gamma^{\lfloor epoch / every \rfloor}

    Args:
        start (float): The first learning rate.
        every (int): Epochs between two cuts.
        gamma (float, optional): The factor of each cut. Default: 0.1.
    """

    def __init__(self, start, every, gamma=0.1): ...
