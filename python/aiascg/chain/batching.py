"""Any number of submissions in few transactions, in their order, with the bad ones found by halving."""

from collections import deque
from collections.abc import Iterator, Sequence

from aiascg.chain import calls
from aiascg.chain.calls import Submission
from aiascg.chain.node import Call, Node, Receipt, RevertedError
from aiascg.chain.refusals import Refused, explain
from aiascg.model.evm import Hex

_MOST_ITEMS = 100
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
                data = calls.submit(submissions[place] for place in batch)
                ready.append((batch, node.prepare(Call(node.registry, data))))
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


def _batches(submissions: Sequence[Submission], places: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for place in places:
        item = submissions[place]
        words = 6 + len(item.gate.path) + len(item.gate.item.attesters)
        needed = 32 * words + len(item.payload) + sum(3 + len(signature.data) for signature in item.signatures)
        if batch and (len(batch) == _MOST_ITEMS or size + needed > _MOST_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(place)
        size += needed
    if batch:
        yield batch
