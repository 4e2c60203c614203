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

if TYPE_CHECKING:
    from aiascg.codic import Dictionary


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
        from aiascg.extraction import analyse

        return analyse(
            document,
            answers=decisions.answers,
            corrections=decisions.corrections,
            dictionary=self.dictionary,
            segmenter=self._own_segmenter() if document.language == "zh" else None,
            second_opinion=decisions.second_opinion,
            hml=hml,
        )

    def _own_segmenter(self) -> Segmenter | None:
        if self._workspace is None or not (folder := self._workspace.settings.segmenter):
            return None
        from aiascg import segmentation

        return self._workspace.resource(("segmenter", folder), lambda: segmentation.load("zh", Path(folder)))
