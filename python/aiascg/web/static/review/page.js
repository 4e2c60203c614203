// Review: each clause beside its reading.

import { get } from "../core/api.js";
import { fill, groupBy, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { painted } from "../core/router.js";
import { button, empty, notice } from "../core/widgets.js";
import { Approvals } from "./approvals.js";
import { zoneNotice } from "./calendar.js";
import { clauseRow } from "./clause.js";
import { Findings } from "./findings.js";
import { questionBox } from "./questions.js";
import { summary } from "./summary.js";

const FIRST_SCREEN = 7;
const ROWS_AT_ONCE = 100;
const chosenFilter = new Map();
let lastPage;

export default async function reviewPage(deal, visit) {
  const review = deal.review ?? await get(`${deal.path}/review`, { revision: deal.revision });
  const added = { id: "+", label: "", heading: "", text: "", kind: "added", readings: review.added, unused: [] };
  const clauses = [...review.clauses, added];
  const known = new Map(clauses.map((clause) => [clause.id, clause]));
  const page = {
    deal,
    review,
    clauses: known,
    items: groupBy(review.clauses, (each) => each.parent),
    questions: groupBy(review.questions, (each) => (known.has(each.clause) ? each.clause : "")),
    answers: groupBy(review.answers, (each) => each.question.clause ?? ""),
    definitions: groupBy(review.definitions, (each) => each.clause),
    left: visit.left.signal,
    changed: () => applyFilter(),
  };
  page.findings = new Findings(page);
  page.approvals = new Approvals(page);
  if (!visit.isRefresh) chosenFilter.delete(deal.id);
  // Until the new ones arrive, the findings and approvals stay as they were, so that the page does not jump.
  if (visit.isRefresh && lastPage?.deal.id === deal.id) {
    for (const name of ["findings", "approvals"]) if (lastPage[name].value) page[name].take(lastPage[name].value);
  }
  lastPage = page;

  const rows = new Map();
  const sheet = h(".clauses");
  const nothing = h("div");
  const draw = (some) => sheet.append(...some.map((clause) => rows.set(clause, clauseRow(page, clause)).get(clause)));
  const filters = filtersOf(page);
  const bar = h(".segments", { role: "group", "aria-label": t("Show", "筛选") });
  function applyFilter() {
    const chosen = chosenFilter.get(deal.id) ?? "all";
    for (const control of bar.children) control.ariaPressed = String(control.dataset.key === `filter-${chosen}`);
    for (const [clause, row] of rows) row.hidden = !filters[chosen][1](clause);
    fill(nothing, !sheet.querySelector(":scope > :not([hidden])") && empty(t("No clause is left here.", "没有符合条件的条款。")));
  }
  const choose = (name) => {
    chosenFilter.set(deal.id, name);
    applyFilter();
  };
  fill(bar, Object.entries(filters).map(([name, [label]]) => button(label, () => choose(name), { "data-key": `filter-${name}` })));
  draw(clauses.slice(0, FIRST_SCREEN));
  applyFilter();

  // The first screen is painted before the rest is built, and before the slower checks are asked for.
  const rest = async () => {
    if (!visit.isRefresh) await painted();
    for (let start = FIRST_SCREEN; start < clauses.length && !visit.left.signal.aborted; start += ROWS_AT_ONCE) {
      if (!visit.isRefresh) await painted();
      draw(clauses.slice(start, start + ROWS_AT_ONCE));
    }
    applyFilter();
  };
  return [
    review.notes.map((note) => notice("info", note)),
    zoneNotice(page),
    summary(page, choose),
    visit.later(h("div"), rest()),
    visit.afterwards(h("div"), () => page.approvals.load()),
    visit.afterwards(h("div"), () => page.findings.load()),
    h(".general", (page.questions.get("") ?? []).map((question) => questionBox(page, question)), page.findings.at("")),
    h(".toolbar", bar, page.approvals.allButton()),
    h(".sheet", h(".sheet-head", h("h2", t("The contract's words", "合同原文")), h("p", t("What they are read to mean", "条款释读"), h("span.hint", t("Point at a reading to see its source", "指向释读即可标出对应原文")))), sheet, nothing),
  ];
}

function filtersOf({ deal, questions, findings, approvals }) {
  return {
    all: [t("All clauses", "全部条款"), () => true],
    questions: [t("Questions", "待确认"), (clause) => questions.has(clause.id)],
    findings: [t("Findings", "审查意见"), (clause) => findings.isOpenAt(clause.id)],
    unused: [t("Unused numbers", "未采用的数值"), (clause) => clause.unused.length > 0],
    ...(approvals.mayApprove && { unapproved: [t("To approve", "待认可"), (clause) => approvals.awaits(clause.id, deal.party_id)] }),
  };
}
