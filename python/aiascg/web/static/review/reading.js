// A reading as a sentence: its names are set apart by style, in place of brackets.

import { h } from "../core/dom.js";

const PIECES = /(“[^”]*”|\[[^\]]*\]|【[^】]*】)/;
const CLAUSES = /^\S+(?:, \S+)* /;

export function sentence(text) {
  const piece = (each, i) => (i % 2 && each[0] !== "“" ? h("span.term", each.slice(1, -1)) : each);
  return text.replace(CLAUSES, "").split(PIECES).map(piece);
}
