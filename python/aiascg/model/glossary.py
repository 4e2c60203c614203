"""The wordings of every id that a contract's terms use, frozen when it is signed."""

from typing import Literal

import msgspec

from aiascg.model.text import Lang

EntryKind = Literal["name", "verb", "unit"]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A concept of CoDic under its IID, or one of the contract's own. One wording may be missing."""

    id: str
    kind: EntryKind = "name"
    en: str | None = None
    zh: str | None = None
    definition: str = ""

    def wording(self, lang: Lang) -> str:
        """The wording in `lang` or, where there is none, in the other language."""
        return (self.en or self.zh if lang == "en" else self.zh or self.en) or self.id


# By id. No two entries of one kind share a wording in one language.
Glossary = dict[str, Entry]


def local_id(wording: str, kind: EntryKind = "name") -> str:
    """The id of an entry that CoDic lacks. It follows from the first wording, so reading a text twice gives one id."""
    return f"{kind}:{wording}"
