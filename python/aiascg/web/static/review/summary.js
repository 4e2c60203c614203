// The contract at a glance: its coverage, what is open, and the balance between the parties.

import { address } from "../core/api.js";
import { clauseLink } from "../core/contract.js";
import { tell } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { clauseName, count, say, t } from "../core/language.js";
import { actions, button, quiet } from "../core/widgets.js";
import { leaveRestAsProse } from "./questions.js";

export const coverageNames = () => ({
  executable: [t("Computed", "自动计算"), t("Its deadlines and sums are worked out.", "其期限和金额由系统计算。")],
  attested: [t("Attested", "凭证明跟踪"), t("It is tracked on a party's word.", "依当事人的证明跟踪履行情况。")],
  prose: [t("Prose only", "仅以原文为准"), t("It binds as written, and is not tracked.", "按原文发生效力，系统不作跟踪。")],
});

const tile = (title, ...content) => h("section.tile", h("h2", title), content);

export function summary(page, choose) {
  const { deal, review, findings } = page;
  const { coverage, questions } = review;
  const kinds = Object.entries(coverageNames());
  return h(
    ".tiles",
    tile(
      t("Coverage", "释读覆盖"),
      h(".meter", { "aria-hidden": "true" }, kinds.map(([kind]) => h("span", { class: kind, style: { flexGrow: coverage[kind] } }))),
      h("ul.legend", kinds.map(([kind, [name, help]]) => h("li", { title: help }, h("span.swatch", { class: kind }), `${name} ${coverage[kind]}`))),
    ),
    tile(
      t("Questions", "待确认事项"),
      h("p.figure", questions.length ? count(questions.length, "open question", "项待确认") : t("None open", "均已确认")),
      questions.length > 0
        ? actions(quiet(t("Show", "查看"), () => choose("questions")), deal.negotiates && questions.some((each) => each.clause) && quiet(t("Leave all as prose", "全部保留为原文"), () => leaveRestAsProse(deal)))
        : h("p.hint", t("Doubts are asked, not guessed.", "遇有疑义即提问，不作猜测。")),
    ),
    tile(t("Findings", "审查意见"), findings.part((report) => findingsTile(report, choose))),
    tile(t("Duties by party", "各方义务项数"), findings.part((report) => balanceTile(deal, report))),
  );
}

const checking = () => h("p.figure.muted", t("Checking…", "正在审查……"));

function findingsTile(report, choose) {
  if (!report) return checking();
  const open = report.counts.errors + report.counts.warnings + report.counts.notes;
  if (!open) return [h("p.figure", t("None open", "无待处理意见")), h("p.hint", t("Sums, dates and conflicts checked.", "已核查金额、日期及条款冲突。"))];
  return [h("p.figure", say(report.summary)), quiet(t("Show", "查看"), () => choose("findings"))];
}

function balanceTile(deal, report) {
  if (!report) return checking();
  const burdens = report.fairness.parties.map((each) => h("span", say(each.party) + t(": ", "："), each.duties + each.prohibitions));
  const open = () => tell(t("The balance between the parties", "各方权利义务对比"), fairness(deal, report.fairness), { wide: true });
  return [h("p.figure.facts", burdens), button(t("See the fairness graph", "查看权利义务对比图"), open, { class: "quiet", "data-key": "graph" })];
}

function fairness(deal, { parties, one_sided: oneSided }) {
  const kinds = { duties: t("Duties", "义务"), prohibitions: t("Prohibitions", "禁止"), permissions: t("Permissions", "许可"), powers: t("Powers", "权利") };
  const columns = [t("Kind", "类别"), ...parties.map((each) => say(each.party))];
  const row = ([kind, name]) => h("tr", h("th", { scope: "row" }, name), parties.map((each) => h("td", each[kind])));
  const sided = (each) => h("li", say(each.message), each.clauses.map((id) => [" ", clauseLink(deal, id, clauseName(id))]));
  const alt = t("A graph of the duties between the parties. The table below gives the counts.", "各方之间的义务关系图，具体数量见下表。");
  return [
    h("img.graph", { src: address(`${deal.path}/fairness.svg`, { revision: deal.revision }), alt, tabindex: -1, autofocus: true }),
    h("table", h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, name)))), h("tbody", Object.entries(kinds).map(row))),
    oneSided.length > 0 && [h("h3", t("One-sided terms", "单方条款")), h("ul.bullets", oneSided.map(sided))],
  ];
}
