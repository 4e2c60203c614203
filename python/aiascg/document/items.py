"""A clause's place in the outline, and the id that follows from it."""

from collections import Counter
from dataclasses import dataclass, field

from aiascg.document.styles import DIVISIONS, NAMED, RESUMED, SCHEDULE, Count, Label


@dataclass(eq=False, slots=True)
class Item:
    label: Label
    count: Count
    parent: "Item | None"
    carries_on: bool = False  # its parent's first child, numbered on from those of the parent before
    id: str = ""
    style: str = field(init=False)

    def __post_init__(self) -> None:
        self.style = self.count.style

    @property
    def path(self) -> tuple[int, ...]:
        return self.label.path if self.style == "decimal" else (self.count.value,)

    @property
    def schedule(self) -> "Item | None":
        """The schedule that it lies in."""
        if self.parent is None:
            return None
        return self.parent if self.parent.style == SCHEDULE else self.parent.schedule


class Ids:
    def __init__(self) -> None:
        self._used = Counter({"0": 1})

    def unique(self, wanted: str) -> str:
        self._used[wanted] += 1
        # A numbered repeat is taken too, for it may be asked for in turn.
        return wanted if self._used[wanted] == 1 else self.unique(f"{wanted}-{self._used[wanted]}")


def name_items(items: list[Item]) -> Ids:
    ids = Ids()
    firsts = Counter((item.schedule, item.style) for item in items if _is_grouped(item) and item.count.value == 1)
    runs_on = {(item.schedule, item.style) for item in items if _is_grouped(item) and item.carries_on}
    for item in items:
        number, parent, kind = item.label.number or str(item.count.value), item.parent, (item.schedule, item.style)
        runs_through = _is_grouped(item) and firsts[kind] <= 1 and (item.style in NAMED or kind in runs_on)
        if parent is None:
            wanted = number
        elif item.style == RESUMED:
            wanted = parent.id
        elif item.style == "decimal" or runs_through:
            wanted = f"{item.schedule.id}.{number}" if item.schedule else number
        elif item.style in ("1.", "一.", *NAMED) and not parent.id.endswith(")"):
            wanted = f"{parent.id}.{number}"
        else:
            wanted = f"{parent.id}({number})"
        item.id = ids.unique(wanted)
    return ids


def _is_grouped(item: Item) -> bool:
    """Whether it lies in a chapter or the like, through which numbers may run without starting again."""
    groups = (*DIVISIONS, "article", "I.", "A.", "一.")
    return item.parent is not None and item.label.is_major and item.parent.style in groups
