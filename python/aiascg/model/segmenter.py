"""What the rest of the program needs of SpIn."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Segmenter(Protocol):
    def boundaries(self, text: str) -> "NDArray[np.bool_]":
        """One flag for each code point: whether a word starts there. A run of white space counts as a word."""
        ...

    def segment(self, text: str) -> list[str]:
        """The words and runs of white space, which joined give back `text` exactly."""
        ...
