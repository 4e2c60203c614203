"""The shape of a default model, and how it is trained."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    longest: int = 4  # The longest n-gram or listed word that is looked up; at most 16.
    counted_longest: int = 3  # The longest n-gram whose gaps are counted in the corpus,
    least_count: int = 2  # and how often one of three or more characters must occur for that.
    own_longest: int = 2  # The longest n-gram with a vector of its own,
    own_count: int = 2  # and how often it must occur for that.
    reach: int = 3  # Characters on each side of a gap.
    width: int = 8
    hidden: int = 16
    epochs: int = 12
    learning_rate: float = 0.004
    dropout: float = 0.2
    own_dropout: float = 0.6
    noise: float = 0.3
    seed: int = 0

    @classmethod
    def for_language(cls, lang: str) -> "Settings":
        """A Thai character is a letter, so its words are about twice as long as the others'."""
        if lang == "th":
            return cls(longest=10, counted_longest=4, own_longest=3, reach=5, dropout=0.15, noise=0.1)
        return cls()
