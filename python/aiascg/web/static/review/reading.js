// A reading as a sentence: its names are set apart by style, in place of brackets.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";

const PIECES = /(“[^”]*”|\[[^\]]*\]|【[^】]*】)/;
const CLAUSES = /^\S+(?:, \S+)* /;
const UNTRANSLATED = /^(?:Chinese: |英文：)/;

function name(wording) {
  if (!UNTRANSLATED.test(wording)) return h("span.term", wording);
  const title = t("It has no English wording yet. Edit the reading to give it one.", "此名称尚无中文表述，可通过“修改释读”补充。");
  return h("span.term.untranslated", { title, lang: t("zh-Hans", "en") }, wording.replace(UNTRANSLATED, ""));
}

export function sentence(text) {
  const piece = (each, i) => (i % 2 && each[0] !== "“" ? name(each.slice(1, -1)) : each);
  return text.replace(CLAUSES, "").split(PIECES).map(piece);
}
