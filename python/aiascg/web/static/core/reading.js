// A reading as a sentence: its names are set apart by style, in place of brackets.

import { h } from "./dom.js";
import { t } from "./language.js";

const PIECES = /(“[^”]*”|\[[^\]]*\]|【[^】]*】)/;
const CLAUSES = /^(?:\S+, )*\S+ /;
const UNTRANSLATED = /^(?:Chinese: |英文：)/;

/** A phrase of the prose can be a name too, and whole lines of bold type are hard to read. */
const isPhrase = (wording) => wording.replace(/\p{Script=Han}/gu, "...").length > 40;

function name(wording) {
  const style = { class: isPhrase(wording) && "phrase" };
  if (!UNTRANSLATED.test(wording)) return h("span.term", style, wording);
  const title = t("It has no English wording yet. Edit the reading to give it one.", "此名称尚无中文表述，可通过“修改释读”补充。");
  return h("span.term.untranslated", { ...style, title, lang: t("zh-Hans", "en") }, wording.replace(UNTRANSLATED, ""));
}

export const withNames = (text) => text.split(PIECES).map((each, i) => (i % 2 && each[0] !== "“" ? name(each.slice(1, -1)) : each));

export const sentence = (text) => withNames(text.replace(CLAUSES, ""));

/** For beside its own name. */
export const namelessSentence = (text) => withNames(text.replace(CLAUSES, "").replace(/^(?:\[[^\]]*\]: |【[^】]*】：)/, ""));
