// A clause's own words, in which spans can be lit.

import { fill, h } from "../core/dom.js";
import { languageTag } from "../core/language.js";

/** Marks are `{span, kind}`, in code points of the whole contract. The `lasting` ones show when nothing is pointed at. */
export function proseOf(clause, language, lasting) {
  const element = h("p.prose", { lang: languageTag(language) });
  const light = (marks = []) => {
    if (!marks.length && !lasting.length) return fill(element, clause.text);
    const characters = Array.from(clause.text);
    const kinds = characters.map(() => "");
    const longestFirst = marks.toSorted((a, b) => b.span.end - b.span.start - (a.span.end - a.span.start));
    for (const { span, kind } of [...lasting, ...longestFirst]) {
      kinds.fill(kind, Math.max(span.start - clause.span.start, 0), Math.max(span.end - clause.span.start, 0));
    }
    const runs = [];
    characters.forEach((character, i) => {
      if (kinds[i] === kinds[i - 1]) runs.at(-1).text += character;
      else runs.push({ kind: kinds[i], text: character });
    });
    return fill(element, runs.map(({ kind, text }) => (kind ? h("mark", { class: kind }, text) : text)));
  };
  light();
  return { element, light };
}

/** The handlers by which pointing at an element, or moving the focus to it, lights the marks. */
export function pointer(prose, marks) {
  const on = () => prose.light(marks);
  const off = () => prose.light();
  return { onpointerenter: on, onpointerleave: off, onfocusin: on, onfocusout: off };
}
