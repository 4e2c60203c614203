"""Each contract's summary: from memory or the database while it holds, and else worked out again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from aiascg.model import codec
from aiascg.model.errors import InputError
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import log_fault
from aiascg.workflow.hosted.summaries import Stage, Summary, summarise
from aiascg.workflow.hosted.watching import stamps_of
from aiascg.workspace import agreements, drafts, members, serving
from aiascg.workspace.serving import Place


def summaries_of(workspace: Workspace, places: Sequence[Place]) -> list[Summary]:
    known: dict[str, Summary] = workspace.resource("summaries", dict)
    stamps = stamps_of(workspace, places)

    def holds(name: str) -> bool:
        summary, (stamp, now) = known.get(name), stamps[name]
        return summary is not None and summary.stamp == stamp and now < (summary.expires or now + 1)

    if stale := [name for name in stamps if not holds(name)]:
        with workspace.store.read() as db:
            for name, body in serving.summaries_of(db, stale).items():
                with suppress(InputError):  # one of another version is worked out again
                    known[name] = codec.decode(body, Summary, name)
    for name in stale:
        if not holds(name):
            known[name] = _fresh(workspace, name, *stamps[name], known.get(name))
    return [known[place.contract] for place in places]


def _fresh(workspace: Workspace, name: str, stamp: str | None, now: int, last: Summary | None) -> Summary:
    """One contract that cannot be opened must not hide the others. It keeps its last summary for a minute."""
    try:
        if stamp:
            summary = summarise(workspace, name, stamp)
            with workspace.store.write() as db:
                serving.keep_summary(db, name, codec.encode(summary))
            return summary
    except Exception as error:
        log_fault(error)
    if last:
        return replace(last, stamp=stamp, expires=now + 60)
    with workspace.store.read() as db:
        title = members.title(db, name) or drafts.heads(db, name)[-1].title or name
        stage: Stage = "running" if agreements.is_published(db, name) else "drafting"
    return Summary(stamp, now + 60, title, stage, (), {}, ())
