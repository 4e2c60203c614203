"""Whether an argument is the name of a contract or of a file."""

from pathlib import Path

from aiascg.workflow.context import Workspace


def names_a_file(workspace: Workspace, given: str) -> bool:
    """A contract's name comes before a file of that name."""
    path = Path(given)
    if not (path.is_file() or path.suffix in (".zip", ".json", ".txt", ".md") or path.name != given):
        return False
    if not (workspace.path.exists() or workspace.settings.database):
        return True
    from aiascg.workspace import drafts

    with workspace.store.read() as db:
        return not drafts.exists(db, given)
