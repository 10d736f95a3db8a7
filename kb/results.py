from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    type: str | None = None
    default: str | None = None
    description: str | None = None
