"""What a descriptor says of a segment, ready to store."""

from typing import NamedTuple


class Description(NamedTuple):
    """One encoded value of one version of one descriptor."""

    descriptor: str
    version: int
    value: bytes
