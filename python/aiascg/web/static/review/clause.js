// One clause: its words on the left; its readings, questions and findings on the right.

import { clauseAnchor } from "../core/contract.js";
import { fill, groupBy, h } from "../core/dom.js";
import { clauseName, languageTag, t } from "../core/language.js";
import { edit } from "../core/revising.js";
import { quiet } from "../core/widgets.js";
import { editCalendar } from "./calendar.js";
import { pointer, proseOf } from "./prose.js";
import { answerNote, questionBox } from "./questions.js";
import { sentence } from "../core/reading.js";
import { coverageNames } from "./summary.js";

// Few clauses are ever edited, so the first screen does not wait for these.
const editWording = async (...given) => (await import("../editing/clause.js")).editWording(...given);
const editReading = async (...given) => (await import("../editing/clause.js")).editReading(...given);
const addEscrow = async (...given) => (await import("../editing/escrow-form.js")).addEscrow(...given);
const wordsPanel = async (...given) => (await import("../editing/words.js")).wordsPanel(...given);

export function clauseRow(page, clause) {
  const { deal, review, approvals, findings } = page;
  const { id } = clause;
  const lang = languageTag(review.language);
  const row = { id: clauseAnchor(id), tabindex: -1, "data-key": `clause-${id}`, "data-clause": id };
  const title = [clause.label && h("span.number", clause.label), clause.heading];
  if (clause.kind === "heading" && !clause.readings.length && !page.questions.has(id)) return h(".heading", row, h("h3", { lang }, title), findings.at(id));

  const questions = page.questions.get(id) ?? [];
  const lasting = [...clause.unused.map(({ span }) => ({ span, kind: "unused" })), ...questions.filter((each) => each.span).map(({ span }) => ({ span, kind: "asked" }))];
  const prose = proseOf(clause, review.language, lasting);
  const panel = h(".panel");
  const names = { added: clauseName("+"), preamble: clauseName("0"), signatures: t("Signatures", "签署栏") };
  const readAgain = () => deal.negotiates && quiet(t("Read the words again", "按原文重新释读"), () => edit(deal, { read_again: [id] }));
  const addedNote = t("What the words leave open, and the parties' keys. These are signed with the rest.", "原文未作约定的事项及各方密钥。这些内容随合同一并签署。");
  return h(
    "article.clause",
    { ...row, "aria-label": names[clause.kind] ?? clauseName(id) },
    h(
      ".words",
      { class: id.includes("(") && "item" },
      clause.label || clause.heading ? h(clause.heading ? "h3" : "p.bare", { lang }, title) : names[clause.kind] && h("h3.label", names[clause.kind]),
      clause.kind === "added" ? h("p.muted", addedNote) : prose.element,
    ),
    h(
      ".meaning",
      readingList(page, clause, prose),
      clause.unused.length > 0 && h("p.hint", t("No term uses: ", "释读未采用："), clause.unused.map(({ text }, i) => [i > 0 && t("; ", "；"), h("mark.unused", { lang }, text)])),
      clause.kind !== "added" && clause.readings.some((each) => each.written && each.kind !== "Prose") && h("p.hint", t("A person wrote this reading.", "本条释读由人工编写。")),
      page.answers.get(id)?.map(answerNote),
      questions.map((question) => questionBox(page, question, prose)),
      approvals.mismatchAt(id, readAgain),
      findings.at(id, prose),
    ),
    h(".tools", tools(page, clause, prose, panel), approvals.at(id)),
    panel,
  );
}

function tools(page, clause, prose, panel) {
  const key = (name) => ({ "data-key": `${name}-${clause.id}` });
  const toggle = async (control) => {
    fill(panel, !panel.firstChild && (await wordsPanel(page, clause, prose)));
    control.ariaExpanded = String(Boolean(panel.firstChild));
  };
  const [name, help] = coverageNames()[clause.coverage] ?? [];
  const { negotiates } = page.deal;
  return h(
    ".actions",
    name && h("span.coverage", { title: help }, h("span.swatch", { class: clause.coverage }), name),
    negotiates && clause.kind !== "added" && quiet(t("Change the words", "修改原文"), () => editWording(page, clause), key("wording")),
    negotiates && clause.kind !== "signatures" && quiet(t("Edit the reading", "修改释读"), () => editReading(page, clause), key("reading")),
    negotiates && clause.kind === "added" && quiet(t("Time zone and holidays", "时区与节假日"), () => editCalendar(page), key("calendar")),
    negotiates && clause.kind === "added" && quiet(t("Add an escrow", "增设资金托管"), () => addEscrow(page), key("escrow")),
    clause.kind !== "signatures" && quiet(t("HML and MNL", "分词与结构"), toggle, { ...key("words"), "aria-expanded": "false" }),
  );
}

/** A norm knows its components. Other terms come from the definition of their name, or else from the whole clause. */
function sourcesOf(page, clause, reading) {
  const parts = Object.entries(reading.sources).map(([kind, span]) => ({ kind, span }));
  const defined = page.definitions.get(clause.id)?.find((each) => each.term === reading.name);
  if (parts.length || !clause.span) return parts;
  if (!defined) return [{ kind: "source", span: clause.span }];
  return [{ kind: "action", span: defined.span }, ...(defined.meaning ? [{ kind: "source", span: defined.meaning }] : [])];
}

function readingList(page, clause, prose) {
  const item = (reading) => {
    if (reading.kind === "Prose") return h("li.muted", t("It binds as written, and is not tracked.", "按原文发生效力，系统不作跟踪。"));
    if (reading.kind === "Key") return h("li.muted", sentence(reading.text.replace(/(0x\w{4})\w{32}(\w{4})/, "$1…$2")));
    return h("li.reading", { tabindex: 0, ...pointer(prose, sourcesOf(page, clause, reading)) }, sentence(reading.text));
  };
  // A sentence that a list's lead-in shares with its items is shown once: at its item or, if it has several, at the lead-in.
  const has = (other, reading) => other?.readings.some((each) => each.text === reading.text);
  const itemsWith = (id, reading) => page.items.get(id)?.filter((each) => has(each, reading)).length;
  const above = clause.readings.filter((each) => has(page.clauses.get(clause.parent), each) && itemsWith(clause.parent, each) > 1);
  const own = clause.readings.filter((each) => !above.includes(each) && (each.kind === "Prose" || itemsWith(clause.id, each) !== 1));
  const elsewhere = above.length
    ? t(`Read with ${clauseName(clause.parent)}.`, `与${clauseName(clause.parent)}一并释读。`)
    : !own.length && t("Read with the items below.", "与下列各项一并释读。");
  return clause.readings.length > 0 && h("ul.readings", elsewhere && h("li.muted", elsewhere), own.map(item), untracked(page, clause, prose));
}

/** The duties and rights that bind only as prose. Someone who cannot read it still learns whom they bind. */
function untracked({ review }, clause, prose) {
  const kinds = { obligation: t("a duty", "义务"), prohibition: t("a prohibition", "禁止"), permission: t("a permission", "许可"), power: t("a right", "权利") };
  const norms = clause.norms?.filter((norm) => !norm.term) ?? [];
  const labelOf = ({ bearer, modality }) => {
    const party = review.parties.find((each) => each.id === bearer || each.aliases.includes(bearer));
    return party ? party.alias + t(": ", "：") + kinds[modality] : [];
  };
  const mark = ([label, own]) => {
    const parts = own.flatMap((norm) => Object.entries(norm.parts).map(([kind, { span }]) => ({ kind, span })));
    return h("span.badge", { tabindex: 0, ...pointer(prose, parts) }, label, own.length > 1 && ` ×${own.length}`);
  };
  const marks = clause.coverage === "prose" ? [...groupBy(norms, labelOf)].map(mark) : [];
  return marks.length > 0 && h("li.norms", marks);
}
