"""A workspace's dictionary: looking words up, users' concepts, and the corrections that it remembers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aiascg.codic import Concept, Dictionary, authoring, spreadsheet
from aiascg.codic.folding import key_of
from aiascg.model.errors import ConflictError, NotFoundError
from aiascg.model.files import write_durably
from aiascg.model.hml import Corrections
from aiascg.model.suggest import did_you_mean
from aiascg.workflow.context import Workspace
from aiascg.workspace import concepts as stored


@dataclass(frozen=True, slots=True)
class Lookup:
    """`chosen` is the IID that a person picked for the word, if any."""

    word: str
    senses: tuple[Concept, ...]
    chosen: str | None = None


@dataclass(frozen=True, slots=True)
class GlossaryImport:
    added: int
    changed: int
    unchanged: int


def own_concepts(workspace: Workspace) -> list[Concept]:
    with workspace.store.read() as db:
        return stored.load(db)


def dictionary(workspace: Workspace) -> Dictionary:
    """The core with this workspace's concepts on top."""
    return Dictionary.of(tuple(own_concepts(workspace)))


def corrections(workspace: Workspace) -> Corrections:
    with workspace.store.read() as db:
        return stored.corrections(db)


def look_up(workspace: Workspace, word: str) -> Lookup:
    """The senses of a word in either language, or the concept with that IID."""
    known, lang = dictionary(workspace), authoring.language_of(word)
    by_id = known.get(word)
    senses = known.senses(word, lang) or ((by_id,) if by_id else ())
    chosen = known.get(corrections(workspace).senses.get(key_of(word), ""))
    if chosen and chosen not in senses:
        senses += (chosen,)
    if not senses:
        hint = did_you_mean(word, known.wordings(lang))
        raise NotFoundError(
            "no_such_word",
            f"CoDic has no concept for “{word}”.{hint.en} Add one with `aiascg codic add`.",
            f"CoDic 中没有“{word}”的概念。{hint.zh}可用 `aiascg codic add` 添加。",
        )
    return Lookup(word, senses, chosen.iid if chosen else None)


def add_concept(
    workspace: Workspace,
    en: str | Sequence[str],
    zh: str | Sequence[str],
    *,
    pos: str = "",
    definition: str = "",
    iid: str = "",
    cases: Sequence[str] = (),
) -> Concept:
    """Add a concept, or replace the one with its IID. The first wordings are those that readings use."""
    english, chinese = ([wording] if isinstance(wording, str) else wording for wording in (en, zh))
    concept = authoring.make(authoring.Typed(english, chinese, pos, definition, iid, cases))
    _save(workspace, [concept], replace=bool(iid))
    return concept


def remove_concept(workspace: Workspace, iid: str) -> Concept:
    """Drafts and signed contracts keep the wordings that they have. A reworded core concept is as shipped again."""
    with workspace.store.write() as db:
        own = {concept.iid: concept for concept in stored.load(db)}
        if iid not in own:
            hint = did_you_mean(iid, own)
            raise NotFoundError(
                "no_such_concept",
                f"This workspace has no concept of its own with the id “{iid}”.{hint.en}",
                f"本工作区没有编号为“{iid}”的自定义概念。{hint.zh}",
            )
        removed = own.pop(iid)
        authoring.check(list(own.values()))
        stored.remove(db, [iid])
    return removed


def import_glossary(workspace: Workspace, file: str | Path) -> GlossaryImport:
    """Take all rows of a CSV file, or none. A row replaces the concept with its IID or its English wording."""
    from aiascg.document import read_text_file

    return _save(workspace, spreadsheet.read(read_text_file(Path(file)), Path(file).name), replace=True)


def export_glossary(workspace: Workspace, file: str | Path, *, with_core: bool = False) -> int:
    """Write the workspace's concepts as CSV, and return how many."""
    concepts = list(dictionary(workspace).concepts.values()) if with_core else own_concepts(workspace)
    write_durably(Path(file), spreadsheet.write(concepts))
    return len(concepts)


def _save(workspace: Workspace, concepts: list[Concept], *, replace: bool) -> GlossaryImport:
    core = Dictionary.core().concepts
    with workspace.store.write() as db:
        own = {concept.iid: concept for concept in stored.load(db)}
        fresh = [one for one in concepts if not one.says_the_same(own.get(one.iid) or core.get(one.iid))]
        changed = [own[one.iid] for one in fresh if one.iid in own]
        if changed and not replace:
            pair, iid = f"{changed[0].en[0]} / {changed[0].zh[0]}", changed[0].iid
            raise ConflictError(
                "concept_exists",
                f"This workspace already has {pair}. To replace it, give its id, {iid}.",
                f"本工作区已有 {pair}。如需替换，请给出其编号 {iid}。",
            )
        authoring.check(list((own | {one.iid: one for one in fresh}).values()))
        stored.save(db, fresh)
    return GlossaryImport(len(fresh) - len(changed), len(changed), len(concepts) - len(fresh))


def remember_split(workspace: Workspace, words: str | Sequence[str]) -> Corrections:
    """From now on, read these characters as these words: "质保|金额", or a sequence. Returns all corrections."""
    run, split = authoring.split_of(words)
    with workspace.store.write() as db:
        stored.remember(db, "split", run, "|".join(split))
        return stored.corrections(db)


def remember_sense(workspace: Workspace, word: str, sense: str) -> Corrections:
    """From now on, give the word this sense: an IID, a wording, or its number in `look_up`. Returns all corrections."""
    key, concept = authoring.sense_of(dictionary(workspace), word, sense)
    with workspace.store.write() as db:
        stored.remember(db, "sense", key, concept.iid)
        return stored.corrections(db)


def forget_correction(workspace: Workspace, words: str) -> Corrections:
    """Forget the split and the sense that were chosen for these words."""
    with workspace.store.write() as db:
        forgotten = [
            stored.forget(db, "split", authoring.split_of(words)[0]),
            stored.forget(db, "sense", key_of(words)),
        ]
        if not any(forgotten):
            raise NotFoundError(
                "no_such_correction",
                f"No split or sense is remembered for “{words}”. `aiascg codic list` shows those that are.",
                f"没有记录“{words}”的分词或义项。可用 `aiascg codic list` 查看已有记录。",
            )
        return stored.corrections(db)
