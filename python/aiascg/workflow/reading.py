"""Reading a contract without a workspace."""

from pathlib import Path
from typing import TYPE_CHECKING

from aiascg.model.document import Document
from aiascg.model.draft import Decisions, Draft
from aiascg.model.errors import InputError
from aiascg.model.text import Lang
from aiascg.workflow.composition import compose
from aiascg.workflow.reader import Reader

if TYPE_CHECKING:
    from aiascg.document import Changes
    from aiascg.workflow.review import Review


def propose(file: str | Path | Document, *, changes: "Changes" = "accept", second_opinion: bool = False) -> Draft:
    """The draft that the reader would make, which is stored nowhere."""
    from aiascg.document import read_file

    document = file if isinstance(file, Document) else read_file(Path(file), changes=changes)
    decisions = Decisions(second_opinion=second_opinion)
    return compose(Reader().analyse(document, decisions), decisions)


def read(
    file: str | Path | Document,
    *,
    lang: Lang = "en",
    changes: "Changes" = "accept",
    second_opinion: bool = False,
    hml: bool = False,
) -> "Review":
    """A contract's title zone, clauses, norms, readings and questions."""
    from aiascg.workflow.review import review

    draft = propose(file, changes=changes, second_opinion=second_opinion)
    return review(draft, lang, dictionary=Reader().dictionary if hml else None)


def contracts_in(folder: str | Path) -> list[Path]:
    """The files in a folder and below it that may be contracts. An old .doc is among them, to be refused by name."""
    from aiascg.document import SUFFIXES

    root = Path(folder)
    files = sorted(
        path
        for path in root.rglob("*")
        if path.suffix.lower() in (*SUFFIXES, ".doc")
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(root).parts)  # hidden, or Word's locks
    )
    if not files:
        raise InputError(
            "no-contracts",
            f"{folder} holds no file that ends in {', '.join(SUFFIXES)}. Give a contract, or a folder of them.",
            f"{folder} 中没有扩展名为 {'、'.join(SUFFIXES)} 的文件。请指定合同文件或其所在文件夹。",
        )
    return files
