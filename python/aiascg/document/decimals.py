"""The place of a number such as 4.2.1, which names its own ancestors."""

from aiascg.document.items import Item
from aiascg.document.styles import DIVISIONS, NAMED, Label

_FAR = 9


def decimal_depth(text: str, label: Label, ahead: list[Label], levels: list[Item], floor: int) -> int | None:
    """Its depth among the open `levels`, of which the first `floor` are a schedule. None if it is only a figure."""
    path = label.path
    top = next((at for at in range(floor, len(levels)) if levels[at].style not in DIVISIONS), len(levels))
    ancestors = [at for at in range(top, len(levels)) if _is_above(levels[at], path)]
    parent = max(ancestors, key=lambda at: len(_stem(levels[at].path)), default=None)
    depth = top if parent is None else parent + 1
    if depth < len(levels) and (parent is None or levels[depth].style == "decimal"):
        step = _distance(levels[depth].path, path)
    else:
        step = max(path[-1], 1) if parent is not None or path[0] <= 1 or label.number[0].isalpha() else _FAR
    if not _fits(text, label, ahead, step):
        return None
    if parent is None and step != 1 and top < len(levels) and levels[top].style in (*NAMED, "1.", "一."):
        return top + 1  # a 6.2 in clause 5 is misnumbered, and stays there
    return depth


def _is_above(item: Item, path: tuple[int, ...]) -> bool:
    stem = _stem(item.path)
    return (item.label.is_major or item.style == "I.") and len(stem) < len(path) and stem == path[: len(stem)]


def _fits(text: str, label: Label, ahead: list[Label], step: int) -> bool:
    if label.place != "line":
        comes_again = any(other.number == label.number and other.place == "line" for other in ahead)
        reach = (0 if label.bare else 1) if label.place == "within" else (1 if label.bare else 3)
        return 1 <= step <= reach and not comes_again
    if label.bare:
        return step == 1
    worded = text[label.end : label.end + 40].lstrip()[:2].strip('"“(').isalpha()
    if 0 <= step <= 3 or (label.path[0] < 100 and worded):
        return True
    return any(other.style == "decimal" and _distance(label.path, other.path) == 1 for other in ahead)


def _stem(path: tuple[int, ...]) -> tuple[int, ...]:
    """2.0 heads 2.1."""
    return path[:-1] if len(path) > 1 and path[-1] == 0 else path


def _distance(previous: tuple[int, ...], path: tuple[int, ...]) -> int:
    """1 if `path` comes straight after `previous`, more if numbers were skipped, and less if it goes back."""
    for index, (old, new) in enumerate(zip((*previous, 0), path, strict=False)):
        if old != new:
            return new - old + sum(max(0, part - 1) for part in path[index + 1 :]) if new > old else -1
    return 0
