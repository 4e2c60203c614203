"""Reading entries in ranges that a node will serve, with what is final kept apart from what is not."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from aiascg.chain.node import Block, Node
from aiascg.model.errors import ServiceError
from aiascg.model.evm import Hex
from aiascg.model.gates import Stored
from aiascg.model.history import Entry

ATTEMPTS = 3
_RANGES_PER_SCAN = 200
_HEADS_CHECKED = 5


class Cursor(Stored, frozen=True):
    """The last final block that was read. Store it in one transaction with the entries up to it."""

    block: int
    block_hash: Hex


@dataclass(frozen=True, slots=True)
class Scan:
    """`pending` may yet be undone, and is given again by each scan until it is final.

    Unless `complete`, blocks remain: scan again from `cursor`. If `reorganised`, the chain no longer has the block of
    the cursor that was given, so forget all that was read; this scan started from the beginning.
    """

    final: tuple[Entry, ...]
    pending: tuple[Entry, ...]
    cursor: Cursor | None
    complete: bool
    reorganised: bool


def inconsistent() -> ServiceError:
    return ServiceError(
        "node-inconsistent",
        "The node's logs do not match its own state: it is behind, has pruned them or is reorganising. "
        "Try again, or use another node.",
        "节点的日志与其自身状态不符：节点可能尚未同步、已删减日志或正在重组。请重试，或改用其他节点。",
    )


def required_block(node: Node, number: int | None = None) -> Block:
    found = node.block(number)
    if found is None:
        raise inconsistent()
    return found


def ranges(
    node: Node, first: int, last: int, agreements: Collection[Hex] | None, *, backwards: bool = False
) -> Iterator[tuple[int, list[Entry]]]:
    """The entries of each range, with the block that it reached. A range shrinks when refused, and regrows slowly."""
    width = last - first + 1
    while first <= last:
        width = min(width, last - first + 1)
        start, end = (last - width + 1, last) if backwards else (first, first + width - 1)
        entries = node.entries(start, end, agreements)
        if entries is None:
            width = max(1, width // 4)
            continue
        yield (start if backwards else end), entries
        first, last = (first, start - 1) if backwards else (end + 1, last)
        width += width // 4 + 1


def scan(node: Node, cursor: Cursor | None, agreements: Collection[Hex] | None, limit: int) -> Scan:
    for _ in range(ATTEMPTS):
        latest = required_block(node)
        result = _scan_to(node, latest, cursor, agreements, limit)
        # If the last block is still there, no reorganisation fell between two ranges.
        if _adds_up(node, result, latest) and node.block(latest.number) == latest:
            return result
    raise inconsistent()


def _scan_to(node: Node, latest: Block, cursor: Cursor | None, agreements: Collection[Hex] | None, limit: int) -> Scan:
    final = node.final_block(latest)
    # A node that lacks the cursor's block is behind, which is no reason to forget anything.
    reorganised = cursor is not None and required_block(node, cursor.block).hash != cursor.block_hash
    cursor = None if reorganised else cursor
    first = cursor.block + 1 if cursor else node.first_block()
    entries: list[Entry] = []
    reached = first - 1
    try:
        for count, (reached, found) in enumerate(ranges(node, first, latest.number, agreements), start=1):
            entries += found
            # Stopping among pending blocks would leave a cursor that never gets past them.
            if reached <= final and (len(entries) >= limit or count >= _RANGES_PER_SCAN):
                break
    except ServiceError:
        if min(reached, final) < first:
            raise
    if len(entries) > limit and entries[limit].block <= final:
        reached = entries[max(limit, 1) - 1].block
    if (settled := min(reached, final)) >= first:
        cursor = Cursor(settled, required_block(node, settled).hash)
    return Scan(
        final=tuple(entry for entry in entries if entry.block <= settled),
        pending=tuple(entry for entry in entries if settled < entry.block <= reached),
        cursor=cursor,
        complete=reached >= latest.number,
        reorganised=reorganised,
    )


def _adds_up(node: Node, result: Scan, latest: Block) -> bool:
    """Whether each agreement's entries have no gap, and those of the last few reach the registry's own count."""
    following: dict[Hex, int] = {}
    for entry in result.final + result.pending:
        if following.pop(entry.agreement, entry.index) != entry.index:
            return False
        following[entry.agreement] = entry.index + 1
    sample = list(following.items())[-_HEADS_CHECKED:] if result.complete else []
    return all(node.head(agreement, latest.number).count == count for agreement, count in sample)
