# What kb port takes an argument for, by the class that the type checker gives it.
builtins.int: SCALAR
builtins.float: SCALAR
builtins.str: SCALAR  # A literal of any type has this class.
builtins.list: SEQUENCE
builtins.tuple: SEQUENCE
numpy.ndarray: SEQUENCE
torch._C.Size: SEQUENCE
