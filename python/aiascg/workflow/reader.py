"""The reader of prose, with a workspace's dictionary and segmenter."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from aiascg.model.analysis import Analysis
from aiascg.model.document import Document
from aiascg.model.draft import Decisions
from aiascg.model.hml import Token
from aiascg.model.segmenter import Segmenter
from aiascg.workflow.context import Workspace
from aiascg.workspace.recent import Recent

if TYPE_CHECKING:
    from aiascg.codic import Dictionary
    from aiascg.extraction.reader import Parsed

_MOST_CHARACTERS_KEPT = 600_000
# For the next answer to the same draft. Each holds the HML whose id is its key, so no other object can have that id.
_parsed: "Recent[int, Parsed]" = Recent(_MOST_CHARACTERS_KEPT)


class Reader:
    """Without a workspace it has the shipped dictionary and segmenter."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self._workspace = workspace

    @cached_property
    def dictionary(self) -> "Dictionary":
        if self._workspace is None:
            from aiascg.codic import Dictionary

            return Dictionary.core()
        from aiascg.workflow.concepts import dictionary

        return dictionary(self._workspace)

    def analyse(
        self, document: Document, decisions: Decisions, hml: dict[str, tuple[Token, ...]] | None = None
    ) -> Analysis:
        """`hml` is that of an earlier reading, if the words and their corrections are the same."""
        from aiascg.extraction.reader import interpret, parse

        parsed = _parsed.get(id(hml))
        if parsed is None or parsed.document != document or parsed.dictionary is not self.dictionary:
            segmenter = self._own_segmenter() if document.language == "zh" else None
            parsed = parse(document, self.dictionary, decisions.corrections, segmenter, hml=hml)
        if self._workspace and len(document.text) <= _MOST_CHARACTERS_KEPT:
            _parsed.put(id(parsed.hml), parsed, len(document.text))
        return interpret(parsed, decisions.answers, second_opinion=decisions.second_opinion)

    def _own_segmenter(self) -> Segmenter | None:
        if self._workspace is None or not (folder := self._workspace.settings.segmenter):
            return None
        from aiascg import segmentation

        return self._workspace.resource(("segmenter", folder), lambda: segmentation.load("zh", Path(folder)))
