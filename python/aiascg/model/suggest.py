"""The name that a person probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches

from aiascg.model.text import Text


def nearest(word: str, options: Iterable[str]) -> str | None:
    by_folded = {option.casefold(): option for option in options}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.5)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, options: Iterable[str]) -> Text:
    """A sentence to append to a message, or nothing if no option is near."""
    match = nearest(word, options)
    return Text(f" Did you mean “{match}”?", f"是否指“{match}”？") if match else Text("", "")
