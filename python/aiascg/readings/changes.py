"""Two revisions compared by meaning. Order, spelling and the ids behind wordings play no part."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, Literal

from msgspec.structs import asdict, replace

from aiascg.model import terms as t
from aiascg.model.expressions import Node, Ref
from aiascg.model.glossary import Entry
from aiascg.model.plain import Plain
from aiascg.model.text import LANGUAGES, Lang, Text, filled
from aiascg.readings.lexicon import bracketed
from aiascg.readings.meaning import Meanings, aliases, identity
from aiascg.readings.parts import PARTS, SERIES, TermPart, said, shortened
from aiascg.readings.wordings import own_wording, prune
from aiascg.readings.writer import Writer

ChangeKind = Literal["added", "removed", "changed", "moved", "reworded"]

_LANGUAGE_NAMES = {"en": Text("English", "英文"), "zh": Text("Chinese", "中文")}
_IN = Text("in {}, {}", "{}：{}")
_MOVES = Text("{} moves from {} to {}", "{}由{}改为{}")
_CHANGES = Text("{} changes from {} to {}", "{}由{}改为{}")
_SET = Text("{} is now {}, where there was none", "新增{}：{}")
_DROPPED = Text("{}, {}, is dropped", "删除{}：{}")
_GAINS = Text(" gains {}", "增加{}")
_LOSES = Text(" loses {}", "删去{}")
_BECOMES = Text("“{}” becomes “{}”", "“{}”改为“{}”")
_WHOLE = {"added": Text("new: {}", "新增：{}"), "removed": Text("removed: {}", "删除：{}")}
_PROSE = {
    "added": Text("now prose only", "改为仅以原文为准"),
    "removed": Text("no longer prose only", "不再仅以原文为准"),
}
_TURNS = Text("{} becomes {}", "由{}改为{}")
_MODALITIES = {
    "obligation": Text("a duty", "义务"),
    "prohibition": Text("a prohibition", "禁止"),
    "permission": Text("a permission", "许可"),
    "power": Text("a power", "权利"),
}
_SURVIVAL = {
    True: Text("it now applies even after the contract ends", "改为合同终止后仍然有效"),
    False: Text("it no longer applies after the contract ends", "改为合同终止后不再有效"),
}


class Change(Plain, frozen=True):
    """`message` begins with the clauses. `name` is the id of the term or wording, if it has one."""

    kind: ChangeKind
    clauses: tuple[str, ...]
    name: str | None
    message: Text
    old: t.Term | None = None
    new: t.Term | None = None


def diff(old: t.Terms, new: t.Terms) -> list[Change]:
    """The changes in the new revision's order, then what it dropped, then changes of wording."""
    return list(_Comparison(prune(old), prune(new)).changes())


class _Comparison:
    def __init__(self, old: t.Terms, new: t.Terms) -> None:
        self.old, self.new = old, new
        self.terms_per_clause = Counter(clause for term in new.items for clause in term.sources)
        self.before, self.after = Meanings({}), Meanings(aliases(old, new))
        self.old_writers = {lang: Writer(old.glossary, lang) for lang in LANGUAGES}
        self.new_writers = {lang: Writer(new.glossary, lang) for lang in LANGUAGES}

    def changes(self) -> Iterator[Change]:
        olds, news = _single_clauses(self.old), _single_clauses(self.new)
        partners = self._partners(olds, news)
        for position, new in enumerate(news):
            if position in partners:
                yield from self._compared(olds[partners[position]], new)
            else:
                yield _change("added", None, new, _whole("added", new, self.new_writers))
        kept = set(partners.values())
        for old in (old for position, old in enumerate(olds) if position not in kept):
            yield _change("removed", old, None, _whole("removed", old, self.old_writers))
        defined = self.new.named()
        for entry in self.new.glossary.values():
            if (former := self.old.glossary.get(self.after.name(entry.id))) and former != entry:
                yield from _rewordings(former, entry, defined[entry.id].sources if entry.id in defined else ())

    def _partners(self, olds: list[t.Term], news: list[t.Term]) -> dict[int, int]:
        """The old position of each new term that has one: by the strictest likeness first."""
        partners: dict[int, int] = {}
        for likeness in (_untouched, _same_in_place, _same, _same_subject, _same_place):
            if len(partners) == min(len(olds), len(news)):
                break
            taken = set(partners.values())
            free: dict[Hashable, list[int]] = {}
            for position, term in enumerate(olds):
                if position not in taken and (key := likeness(term, self.before)) is not None:
                    free.setdefault(key, []).append(position)
            for position, term in enumerate(news):
                if position not in partners and (candidates := free.get(likeness(term, self.after))):
                    partners[position] = candidates.pop(0)
        return partners

    def _compared(self, old: t.Term, new: t.Term) -> Iterator[Change]:
        if old == new:
            return
        if set(old.sources) != set(new.sources):
            was, now = (", ".join(term.sources) or "+" for term in (old, new))
            moved = Text(f"its source changes from {was} to {now}", f"来源条款由{was}改为{now}")
            yield self._about(old, new, "moved", moved)
        if self.before.of(old) == self.after.of(new):
            return
        phrases = self._phrases(old, new, (SERIES, *PARTS.get(type(new), ())))
        if phrases is None:
            phrases = [filled(_BECOMES, _body(old, self.old_writers), _body(new, self.new_writers))]
        for phrase in phrases:
            yield self._about(old, new, "changed", phrase)

    def _about(self, old: t.Term, new: t.Term, kind: ChangeKind, phrase: Text) -> Change:
        """A term's name is given only where its clause has others that could be meant."""
        subject = _subject(new)
        alone = new.sources and all(self.terms_per_clause[clause] == 1 for clause in new.sources)
        if subject and (kind == "moved" or not alone):
            phrase = filled(_IN, Text(*(self.new_writers[lang].write(subject) for lang in LANGUAGES)), phrase)
        elif kind == "moved":
            phrase = filled(Text("in “{}”, {}", "“{}”的{}"), _body(new, self.new_writers), phrase)
        return _change(kind, old, new, phrase)

    def _phrases(self, old: Node, new: Node, parts: tuple[TermPart, ...]) -> list[Text] | None:
        """One phrase for each part that differs, or None if the parts do not cover the difference."""
        if type(old) is not type(new):
            return None
        differing = {
            field
            for field, value in asdict(new).items()
            if field != "sources" and self.before.of(getattr(old, field), field) != self.after.of(value, field)
        }
        phrases = []
        for part in (part for part in parts if differing.intersection(part.fields)):
            differing.difference_update(part.fields)
            was, now = part.value(old), part.value(new)
            inner = self._phrases(was, now, PARTS[type(now)]) if part.fields == ("action",) else None
            phrases += inner or [Text(*(self._phrase(part, was, now, lang) for lang in LANGUAGES))]
        if isinstance(old, t.Norm) and isinstance(new, t.Norm):
            if "modality" in differing:
                phrases.insert(0, filled(_TURNS, _MODALITIES[old.modality], _MODALITIES[new.modality]))
            if "survives" in differing:
                phrases.append(_SURVIVAL[new.survives])
            differing -= {"modality", "survives"}
        return None if differing else phrases

    def _phrase(self, part: TermPart, was: Any, now: Any, lang: Lang) -> str:
        label, old_writer, new_writer = part.label[lang], self.old_writers[lang], self.new_writers[lang]
        if was in (None, ()):
            return _SET[lang].format(label, said(part, now, new_writer))
        if now in (None, ()):
            return _DROPPED[lang].format(label, said(part, was, old_writer))
        if isinstance(now, tuple):
            gained = self.after.beyond(now, map(self.before.of, was))
            lost = self.before.beyond(was, map(self.after.of, now))
            moves = [_GAINS[lang].format(said(part, gained, new_writer))] if gained else []
            moves += [_LOSES[lang].format(said(part, lost, old_writer))] if lost else []
            return label + (" and" if lang == "en" else "，").join(moves)
        old_words = shortened(was, now, lang) or said(part, was, old_writer)
        return (_MOVES if part.moves else _CHANGES)[lang].format(label, old_words, said(part, now, new_writer))


def _single_clauses(terms: t.Terms) -> list[t.Term]:
    """The terms, with one Prose for each clause, since their grouping means nothing."""
    prose = dict.fromkeys(
        replace(term, sources=(clause,)) for term in terms.of_type(t.Prose) for clause in term.sources
    )
    return [*(term for term in terms.items if not isinstance(term, t.Prose)), *prose]


def _untouched(term: t.Term, _meanings: Meanings) -> Hashable:
    return term


def _same_in_place(term: t.Term, meanings: Meanings) -> Hashable:
    return frozenset(term.sources), meanings.of(term)


def _same(term: t.Term, meanings: Meanings) -> Hashable | None:
    return None if isinstance(term, t.Prose) else meanings.of(term)


def _same_subject(term: t.Term, meanings: Meanings) -> Hashable | None:
    return identity(term, meanings.name)


def _same_place(term: t.Term, meanings: Meanings) -> Hashable | None:
    return (type(term), frozenset(term.sources)) if identity(term) is None else None


def _subject(term: t.Term) -> Ref | None:
    if isinstance(term, t.Named):
        return Ref(term.name)
    return Ref(term.party) if isinstance(term, t.Key) else term.secures if isinstance(term, t.Escrow) else None


def _body(term: t.Term, writers: dict[Lang, Writer]) -> Text:
    """A reading without its sources."""
    bare = replace(term, sources=())
    return Text(*(writers[lang].write_as("reading", bare).removeprefix("+ ") for lang in LANGUAGES))


def _whole(kind: ChangeKind, term: t.Term, writers: dict[Lang, Writer]) -> Text:
    return _PROSE[kind] if isinstance(term, t.Prose) else filled(_WHOLE[kind], _body(term, writers))


def _change(kind: ChangeKind, old: t.Term | None, new: t.Term | None, phrase: Text) -> Change:
    term = new or old
    clauses = term.sources if term else ()
    name = term.name if isinstance(term, t.Named) else None
    return Change(kind, clauses, name, _placed(clauses, phrase), old, new)


def _placed(clauses: tuple[str, ...], phrase: Text) -> Text:
    label = ", ".join(clauses) or "+"
    return Text(f"{label}: {phrase.en}", f"{label}：{phrase.zh}")


def _rewordings(old: Entry, new: Entry, clauses: tuple[str, ...]) -> Iterator[Change]:
    phrases = []
    for lang in LANGUAGES:
        was, now = own_wording(old, lang), own_wording(new, lang)
        if was != now:
            name = Text(*(bracketed(old.wording(reader), reader) for reader in LANGUAGES))
            label = Text(
                f"the {_LANGUAGE_NAMES[lang].en} wording of {name.en}", f"{name.zh}的{_LANGUAGE_NAMES[lang].zh}措辞"
            )
            phrases.append(_plain_change(label, was, now))
    if old.definition and new.definition and old.definition != new.definition:
        name = Text(*(bracketed(new.wording(reader), reader) for reader in LANGUAGES))
        phrases.append(
            _plain_change(Text(f"the sense of {name.en}", f"{name.zh}的释义"), old.definition, new.definition)
        )
    for phrase in phrases:
        yield Change("reworded", clauses, new.id, _placed(clauses, phrase) if clauses else phrase)


def _plain_change(label: Text, was: str | None, now: str | None) -> Text:
    form = _CHANGES if was and now else _SET if now else _DROPPED
    return filled(form, label, *(Text(f"“{value}”", f"“{value}”") for value in (was, now) if value))
