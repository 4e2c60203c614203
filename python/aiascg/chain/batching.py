"""Any number of submissions in few transactions, in their order, with the bad ones found by halving."""

from collections import deque
from collections.abc import Iterator, Sequence

from aiascg.chain import calls
from aiascg.chain.calls import Submission
from aiascg.chain.node import Call, Node, Receipt, RevertedError
from aiascg.chain.refusals import Refused, explain
from aiascg.model.evm import Hex

_MOST_ITEMS = 100
_FEWEST_SAMPLED = 8
_MOST_BYTES = 120_000  # nodes relay no transaction over 128 KiB

Result = Receipt | Refused | None


def unrecorded(node: Node, submissions: Sequence[Submission]) -> list[Hex | None]:
    """Each one's record id, or None if the chain has it."""
    ids = [item.record_id() for item in submissions]
    recorded = node.recorded(ids)
    return [None if record in recorded else record for record in ids]


def submit_many(node: Node, submissions: Sequence[Submission]) -> list[Result]:
    results: list[Result] = [None] * len(submissions)
    places = [place for place, record in enumerate(unrecorded(node, submissions)) if record]
    queue = deque(_batches(submissions, places))

    def refuse(batch: list[int], error: RevertedError | Refused) -> None:
        if len(batch) > 1:
            queue.extendleft([batch[len(batch) // 2 :], batch[: len(batch) // 2]])
        else:
            results[batch[0]] = error if isinstance(error, Refused) else explain(error.data)

    while queue:
        ready: list[tuple[list[int], Call]] = []
        while queue and len(ready) < node.window:
            batch = queue.popleft()
            try:
                ready.append((batch, _prepared(node, [submissions[place] for place in batch])))
            except (RevertedError, Refused) as error:
                refuse(batch, error)
        outcomes = node.send([call for _, call in ready]) if ready else []
        for (batch, _), outcome in reversed(list(zip(ready, outcomes, strict=True))):
            if isinstance(outcome, RevertedError):
                refuse(batch, outcome)
            else:
                for place in batch:
                    results[place] = outcome
    return results


def _prepared(node: Node, batch: list[Submission]) -> Call:
    """No item of a batch costs more than the largest does alone, which is far quicker to estimate than the batch."""
    ample = 0
    if len(batch) >= _FEWEST_SAMPLED and node.window > 1:
        largest = max(batch, key=_size)
        ample = len(batch) * node.prepare(Call(node.registry, calls.submit([largest]))).gas
    return node.prepare(Call(node.registry, calls.submit(batch), ample=ample))


def _size(item: Submission) -> int:
    words = 6 + len(item.gate.path) + len(item.gate.item.attesters)
    return 32 * words + len(item.payload) + sum(3 + len(signature.data) for signature in item.signatures)


def _batches(submissions: Sequence[Submission], places: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for place in places:
        needed = _size(submissions[place])
        if batch and (len(batch) == _MOST_ITEMS or size + needed > _MOST_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(place)
        size += needed
    if batch:
        yield batch
