"""Contracts' names, and the names of files."""

import re
from pathlib import Path

from aiascg.model.errors import ConflictError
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


def name_after(workspace: Workspace, file: Path) -> str:
    """For a new contract only: two that are both called `contract.docx` must not become revisions of one."""
    from aiascg.workspace import drafts

    name = re.sub(r"[^\w.-]+", "-", file.stem).strip("-.")[:64]
    with workspace.store.read() as db:
        if not drafts.exists(db, name):
            return name
    raise ConflictError(
        "name-taken",
        f"A contract here is named “{name}”. Give --name {name} for a new revision of it, or another name.",
        f"本工作区已有名为“{name}”的合同。如为其新一稿，请加上 --name {name}；否则请另取名称。",
    )
