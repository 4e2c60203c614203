// A clause as concepts (HML) and as trees (MNL). A person picks a word's sense, or corrects where words split.

import { get } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { languageTag, t } from "../core/language.js";
import { announce, propose } from "../core/revising.js";
import { button, choice } from "../core/widgets.js";
import { pointer } from "../review/prose.js";

const HAN = /^\p{Script=Han}+$/u;
const LATIN = /^[\p{Script=Latin} -]+$/u;

export async function wordsPanel({ deal, review }, clause, prose) {
  const query = { revision: review.revision, hml: true, clause: clause.id };
  const words = clause.kind === "added" ? [] : (await get(`${deal.path}/review`, query)).clauses[0].hml;
  const chip = (word, i) => {
    const content = [h("span", { lang: languageTag(review.language) }, word.text), h("small", word.label)];
    const attributes = { class: `word ${word.kind}${word.senses.length > 1 ? " several" : ""}`, ...pointer(prose, [{ span: word.span, kind: "source" }]) };
    const run = runAround(words, i);
    const isOpen = deal.negotiates && (word.senses.length > 0 || splitter(run));
    return h("li", isOpen ? button(content, () => correct(deal, word, run), attributes) : h("span", attributes, content));
  };
  const help = t("Choose a word to pick its sense or to correct its split. The clause is then read again.", "点击词语可选择义项或更正分词，本条随即重新释读。");
  return [
    words.length > 0 && [h("h4", t("Concepts (HML)", "概念序列（HML）")), deal.negotiates && h("p.hint", help), h("ul.hml", words.map(chip))],
    h("h4", t("Trees (MNL)", "语义结构（MNL）")),
    clause.readings.length ? clause.readings.map((each) => h("p.mnl", h("code", each.mnl))) : h("p.hint", t("This clause has no terms.", "本条没有释读。")),
  ];
}

/** The word and the neighbours that it touches, since a wrong split takes characters from them. */
function runAround(words, i) {
  const [before, word, after] = [words[i - 1], words[i], words[i + 1]];
  const isHan = HAN.test(word.text);
  const fits = (each) => each && (isHan ? HAN.test(each.text) : LATIN.test(each.text) && ["concept", "word"].includes(each.kind));
  const touches = (left, right) => fits(left) && fits(right) && right.span.start - left.span.end === (isHan ? 0 : 1);
  return fits(word) ? [touches(before, word) && before, word, touches(word, after) && after].filter(Boolean).map((each) => each.text) : [];
}

/** Chinese splits between characters, and English between words. It is null if there is no gap. */
function splitter(run) {
  const space = HAN.test(run.join("")) ? "" : " ";
  const units = run.flatMap((word) => (space ? word.split(space) : Array.from(word)).map((text, i) => ({ text, starts: i === 0 })));
  if (units.length < 2) return null;
  const gap = (each, i) => {
    const label = t(`Split between ${units[i - 1].text} and ${each.text}`, `在“${units[i - 1].text}”与“${each.text}”之间切分`);
    const flip = (control) => (control.ariaPressed = String((each.starts = !each.starts)));
    return button("", flip, { "aria-pressed": String(each.starts), "aria-label": label });
  };
  return {
    element: h(".splitter", { lang: languageTag(space ? "en" : "zh") }, units.map((each, i) => [i > 0 && gap(each, i), h("span", each.text)])),
    typed: () => units.map(({ text, starts }, i) => (i ? (starts ? "|" : space) : "") + text).join(""),
  };
}

async function correct(deal, word, run) {
  const split = splitter(run);
  const sense = (each, i) => choice("sense", each.iid, `${each.en} · ${each.zh}`, { hint: h("span", { lang: "en" }, each.definition), checked: i === 0 });
  const content = [
    word.senses.length > 0 && h("fieldset", h("legend", t("What it means here", "此处的含义")), word.senses.map(sense)),
    split && h("fieldset", h("legend", t("Where the words split", "词语切分")), h("p.hint", t("Choose a gap to split or join there.", "点击字间空隙，即可切分或合并。")), split.element),
    h("p.hint", t("It applies to this word throughout the contract.", "此更正适用于全文中的同一词语。")),
  ];
  const submit = ({ sense: iid }) =>
    propose(deal, {
      senses: iid && iid !== word.senses[0].iid ? { [word.text]: iid } : {},
      splits: split && split.typed() !== run.join("|") ? [split.typed()] : [],
    });
  await announce(await ask(`“${word.text}”`, content, t("Read again", "重新释读"), submit));
}
