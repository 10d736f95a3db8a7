"""What `models` prepares and `encoder` runs."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Model:
    """A model that is ready to run. `folder` has its model.onnx and tokenizer.json."""

    name: str
    folder: str
    digest: str  # Of its files. Vectors can be compared only if it is the same.
    first_token: bool  # Whether that token's state stands for a text, and not the mean of all.
    query_prompt: str
    text_prompt: str
