"""MNL as it is shown: `head(case: child)`, with each concept by its English wording."""

import re
from datetime import date
from functools import cache, lru_cache

from aiascg.model import expressions as e
from aiascg.model import spelling
from aiascg.model.glossary import Glossary
from aiascg.model.terms import Act, Named, Norm, TermBase
from aiascg.readings.lexicon import quoted

# The field that gives a node its head.
_HEADS = {Act: "verb", e.Binary: "op", e.Compare: "op", e.Offset: "direction", e.Aspect: "kind", e.Aggregate: "kind"}
_FREE_TEXT = ("legal_name", "address", "code_hash", "token")
_NORM_ORDER = ("name", "each", "upon", "bearer", "modality", "not_before", "by", "within", "action")


def mnl(node: e.Node, glossary: Glossary) -> str:
    if type(node) is e.Ref:
        return _concept(node.id, glossary)
    if not isinstance(node, TermBase) and (leaf := _leaf(node, glossary)):
        return leaf
    head_field = _HEADS.get(type(node))
    names = [name for name in node.__struct_fields__ if name not in (head_field, "sources")]
    if isinstance(node, Norm):
        names = [*_NORM_ORDER, *(name for name in names if name not in _NORM_ORDER)]
    cases = [
        f"{_slug(name)}: {_child(node, name, value, glossary)}"
        for name in names
        if (value := getattr(node, name)) not in (None, ()) and value is not False
    ]
    head = _child(node, head_field, getattr(node, head_field), glossary) if head_field else _class_name(node.__class__)
    return f"{head}({', '.join(cases)})"


def _leaf(node: e.Node, glossary: Glossary) -> str | None:
    match node:
        case e.AnyParty():
            return f"{node.which}-party"
        case e.Day() | e.Moment():
            return node.value.isoformat()
        case e.Money() | e.Quantity() | e.Number() | e.Percent():
            return re.sub(r"(?<=\d),(?=\d)", "", spelling.spell(node, "en", glossary))
        case e.Quoted():
            return quoted(node.text)
        case e.ClauseRef():
            return f"clause {node.clause}"
        case e.Never():
            return "never"
    return None


def _child(node: e.Node, field: str, value: object, glossary: Glossary) -> str:
    if isinstance(value, e.Node):
        return mnl(value, glossary)
    if isinstance(value, tuple):
        items = [_child(node, field, item, glossary) for item in value]
        return items[0] if len(items) == 1 else f"[{', '.join(items)}]"
    if not isinstance(value, str):
        return value.isoformat() if isinstance(value, date) else str(value).lower()
    if field in ("each", "verb", "party") or (field == "name" and isinstance(node, Named)):
        return _concept(value, glossary)
    if field == "unit":
        return spelling.unit(value, "en", glossary)
    return quoted(value) if field in ("name", *_FREE_TEXT) else _slug(value)


def _concept(name: str, glossary: Glossary) -> str:
    wording = glossary[name].wording("en") if name in glossary else name
    return _slug(wording.replace("'", "")) or quoted(wording)


@cache
def _class_name(node: type) -> str:
    return _slug(re.sub("(?<=.)(?=[A-Z])", " ", node.__name__))


@lru_cache(maxsize=16_384)
def _slug(words: str) -> str:
    return "-".join(re.findall(r"(?:[^\W_]|%)+", words.lower()))
