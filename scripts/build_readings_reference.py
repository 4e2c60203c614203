"""Rewrites the reference at the end of docs/readings.md from the grammar's table. With --check, only compares."""

import argparse
import re
import sys
from pathlib import Path

from aiascg.model.text import LANGUAGES, Lang
from aiascg.readings.form import JOINERS, Form, Group, Part
from aiascg.readings.table import TABLE

PAGE = Path(__file__).parents[1] / "docs" / "readings.md"
MARKER = "<!-- scripts/build_readings_reference.py writes the rest of this page. -->\n"


def shown(parts: tuple[Part, ...], lang: Lang) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif isinstance(part, Group):
            pieces.append(f"⟨{shown(part.parts, lang)}⟩")
        else:
            name = part.kind if part.field in (None, "", part.kind) else f"{part.field}:{part.kind}"
            pieces.append(f"{{{name}}}" + (f"{JOINERS[part.joiner].last[lang]}…" if part.joiner else ""))
    return "".join(pieces)


def cell(form: Form, lang: Lang) -> str:
    return "<br>".join(f"`{shown(parts, lang)}`" if parts else "nothing" for parts in form.templates(lang))


def meaning(form: Form) -> str:
    fixed = ", ".join(f"{field}: {value}" for field, value in form.fixed.items())
    node = re.sub("Base$", "", form.node.__name__) if form.node else ""
    return f"{node} ({fixed})" if node and fixed else node or fixed


def reference() -> str:
    lines = []
    for kind, forms in TABLE.items():
        lines += ["", f"### {kind}", "", "| MNL | English | Chinese |", "| --- | --- | --- |"]
        lines += [f"| {meaning(form)} | {' | '.join(cell(form, lang) for lang in LANGUAGES)} |" for form in forms]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    page = PAGE.read_text("utf-8")
    current = page[: page.index(MARKER)] + MARKER + reference()
    if not parser.parse_args().check:
        PAGE.write_text(current, "utf-8")
    elif page != current:
        sys.exit("docs/readings.md is out of date. Run scripts/build_readings_reference.py.")


if __name__ == "__main__":
    main()
