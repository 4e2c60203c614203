// The record: every entry on the chain, and those that wait for one's own answer.

import { address } from "../core/api.js";
import { h } from "../core/dom.js";
import { contractTime, withoutHex } from "../core/format.js";
import { say, t } from "../core/language.js";
import { actions, badge, button, card, fold, link, quiet } from "../core/widgets.js";
import { actionNames, answer } from "./evidence.js";

const NEWEST = 8;

const standings = () => ({
  final: [t("Final", "已确定"), "good"],
  provisional: [t("Provisional", "暂定"), "warn"],
  disputed: [t("Disputed", "有争议"), "bad"],
  corrected: [t("Corrected", "已更正")],
  struck: [t("Struck out", "已撤销")],
  passed_over: [t("Not counted", "未计入")],
});

function entryRow(running, entry, makeButton) {
  const { deal, statement } = running;
  const words = withoutHex(say(entry.text));
  const state = statement.evidence.find((each) => each.id === entry.record);
  const until = entry.standing === "provisional" && state?.final_at && contractTime(state.final_at);
  const file = (name, i) => link(address(`${deal.path}/records/${entry.record}/files/${i}`), name, { download: true, class: "file" });
  const act = (action) => makeButton(actionNames()[action], () => answer(running, entry, words, action));
  return h(
    "li.listed",
    h(
      "div",
      h("p", words),
      entry.note && h("p.quoted.lines", entry.note),
      entry.standing === "passed_over" && state?.reason && h("p.hint", state.reason),
      actions(entry.files.map(file)),
      h(
        "p.facts",
        h("span", contractTime(entry.recorded)),
        until && h("span", t(`Final after ${until} unless objected to`, `${until} 前无人异议即告确定`)),
        !entry.final && h("span", t("The chain is still confirming it", "区块链确认中")),
      ),
    ),
    h(".marks", deal.acts && entry.actions.map(act), standings()[entry.standing] && badge(...standings()[entry.standing])),
  );
}

const isAwaiting = (entry) => entry.actions.includes("confirm") || entry.actions.includes("uphold");

export function awaitingCard(running, history) {
  const rows = history.filter(isAwaiting).map((entry) => entryRow(running, entry, button));
  return rows.length > 0 && h(".awaiting", card(t("Waiting for your answer", "待贵方答复"), h("ul.rows", rows)));
}

export function historyCard(running, history) {
  const rows = history.toReversed().map((entry) => entryRow(running, isAwaiting(entry) ? { ...entry, actions: [] } : entry, quiet));
  const earlier = rows.slice(NEWEST);
  return card(
    t("The record", "履行记录"),
    h("ul.rows", rows.slice(0, NEWEST)),
    earlier.length > 0 && fold(t(`Earlier (${earlier.length})`, `更早的记录（${earlier.length}）`), "earlier", h("ul.rows", earlier)),
  );
}
