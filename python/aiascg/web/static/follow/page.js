// Follow: where the contract stands, and what each side does next.

import { address, get, getAll } from "../core/api.js";
import { pageOf } from "../core/contract.js";
import { fill, h } from "../core/dom.js";
import { contractDay, contractTime } from "../core/format.js";
import { say, t } from "../core/language.js";
import { actions, bullets, button, card, cardWith, empty, fold, input, link, notice, primary, problem } from "../core/widgets.js";
import { debts, figures } from "../statement/sums.js";
import { timeline } from "../statement/timeline.js";
import { auditCard } from "./audit.js";
import { escrowCard } from "./escrow.js";
import { attest, waive } from "./evidence.js";
import { awaitingCard, historyCard, pendingCard } from "./history.js";

const SOONEST = 6;

export default async function followPage(deal, visit) {
  if (!deal.isPublished) {
    const help = t("Once it is signed and published, its deadlines, evidence and payments are followed here.", "合同签署并发布后，可在此跟踪期限、证据和付款。");
    const ways = actions(link(pageOf(deal.id, "sign"), t("Go to signing", "前往签署"), { class: "button" }), link(pageOf(deal.id, "rehearse"), t("Rehearse it meanwhile", "先行推演")));
    return h(".card", empty(t("The contract is not in force yet", "合同尚未生效"), help, ways));
  }
  const parts = ["statement", "subjects", "pending"].map((part) => get(`${deal.path}/${part}`));
  const [statement, { events, readings }, { pending }, history] = await Promise.all([...parts, getAll(`${deal.path}/history`)]);
  const running = { deal, statement, readings, events: new Map(events.map((event) => [event.subject, event])) };
  const ended = statement.ended && contractDay(statement.ended);
  return [
    visit.later(h("div"), get(`${deal.path}/signing`).then((state) => amendmentNotice(deal, state))),
    ended && notice("info", t(`The contract ended on ${ended}. What had accrued is still owed.`, `合同已于 ${ended} 终止，此前已产生的债务仍应履行。`)),
    statement.notes.map((note) => notice("warn", note)),
    pendingCard(running, pending),
    awaitingCard(running, history),
    position(running),
    h(
      ".columns",
      h("div", historyCard(running, history)),
      h("div", statement.escrows.map((escrow) => escrowCard(running, escrow)), hooks(statement), auditCard(deal), amendingCard(deal)),
    ),
  ];
}

function amendmentNotice(deal, state) {
  const words = t("An amendment is proposed. It binds nobody until all parties sign it.", "现有一项修订建议，经各方签署后方生效力。");
  return !state.in_force && notice("warn row", h("p", words), link(pageOf(deal.id, "sign"), t("See the amendment", "查看修订")));
}

function position(running) {
  const { deal, events, readings } = running;
  const may = (subject, action) => deal.acts && events.get(subject)?.actions.includes(action);
  const tools = (norm) => {
    const isOpen = ["active", "breached", "suspended"].includes(norm.state);
    return isOpen && actions(
      may(norm.subject, "attest") && button(t("Give evidence of it", "就此提交证据"), () => attest(running, norm)),
      may(norm.subject, "waive") && button(t("Waive", "豁免"), () => waive(running, norm)),
    );
  };
  const [place, files] = [h("div"), h(".actions")];
  const draw = (statement, at) => {
    const download = (kind, label) => link(address(`${deal.path}/statement.${kind}`, { at }), label, { download: true });
    const zone = h("p.hint", t(`Times are in ${statement.zone}. Open a row for its reasons.`, `时间以 ${statement.zone} 时区为准。展开任一行可查看依据。`));
    fill(files, download("ics", t("Deadlines for a calendar", "导出期限到日历")), download("csv", t("Sums for a spreadsheet", "导出金额表格")));
    return fill(
      place,
      h(".columns.even", card(t("Who owes what", "应付款项"), debts(statement)), card(t("Coming up", "即将到期"), upcoming(statement))),
      cardWith(t("Timeline", "履行时间线"), zone, timeline(statement, at ? { readings } : { readings, tools }), fold(t("Figures and their arithmetic", "各项数值及计算过程"), "figures", figures(statement))),
    );
  };
  const look = async () => {
    const at = day.value;
    const statement = await get(`${deal.path}/statement`, { at }).catch((error) => error);
    if (at !== day.value) return;
    if (statement instanceof Error) fill(place, problem(statement));
    else draw(statement, at);
  };
  const day = input("at", { type: "date", value: running.statement.at.slice(0, 10), onchange: look });
  const give = [...events.keys()].some((subject) => may(subject, "attest")) && primary(t("Give evidence", "提交证据"), () => attest(running), { "data-key": "evidence" });
  return [h(".toolbar", h(".actions", h("label.inline", t("As at", "截至"), day), files), give), draw(running.statement)];
}

function upcoming(statement) {
  const row = (each) => h("li.dated", h("time", { datetime: each.at }, contractTime(each.at)), h("div", each.text));
  const [soonest, later] = [statement.upcoming.slice(0, SOONEST), statement.upcoming.slice(SOONEST)];
  if (!soonest.length) return h("p.muted", t("No deadline is running.", "目前没有正在计算的期限。"));
  return [h("ul.rows", soonest.map(row)), later.length > 0 && fold(t(`Later (${later.length})`, `其后事项（${later.length}）`), "later", h("ul.rows", later.map(row)))];
}

const hooks = (statement) => statement.hooks.length > 0 && card(t("Calls to other contracts", "对其他智能合约的调用"), bullets(statement.hooks.map((each) => say(each.text))));

function amendingCard(deal) {
  const how = t("Change the clauses as in a negotiation. The amendment takes effect when all parties have signed it.", "按磋商时的方式修改条款，经各方签署后修订即生效。");
  return deal.negotiates && card(t("Amendments", "合同修订"), h("p.muted", how), link(pageOf(deal.id, "review"), t("Propose an amendment", "提出修订"), { class: "button" }));
}
