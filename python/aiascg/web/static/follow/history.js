// The record: every entry on the chain, and those that wait for one's own answer.

import { address, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { contractTime, withoutHex, withoutRecords } from "../core/format.js";
import { listing, say, t } from "../core/language.js";
import { actions, badge, button, card, fold, link, quiet } from "../core/widgets.js";
import { report, signRequest } from "../keys/signer.js";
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

function entryRow(running, entry, makeButton, more) {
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
      more,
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

function pendingRow({ deal }, { id, kind, text, awaiting }) {
  const words = withoutRecords(say(text));
  const join = async () => {
    const summary = [h("p", words), h("p.hint", t("The last signature carries it out, for good.", "最后一方签署后即行生效，不可撤回。"))];
    await report(await signRequest(deal, await post(`${deal.path}/pending/${id}`), { kinds: [kind], title: t("Agree", "同意"), summary }));
  };
  const who = listing(awaiting.map((party) => say(deal.parties.find((each) => each.id === party)?.name)));
  const mark = deal.negotiates && awaiting.includes(deal.party_id) ? button(t("Agree", "同意"), join) : badge(t(`Awaits ${who}`, `待${who}签署`), "warn");
  return h("li.listed", h("p", words), h(".marks", mark));
}

export function pendingCard(running, pending) {
  const rows = pending.map((each) => pendingRow(running, each));
  return rows.length > 0 && h(".awaiting", card(t("For all parties to sign", "须各方共同签署"), h("ul.rows", rows)));
}

export function awaitingCard(running, history) {
  const grounds = (each) => h(".quoted", h("p.hint", withoutHex(say(each.text))), each.note && h("p.lines", each.note));
  const jointly = t("A party's ruling takes effect once all parties have signed the same.", "当事人作出的裁定，须经各方共同签署方生效力。");
  const context = (entry) => [
    history.filter((each) => each.target === entry.record).map(grounds),
    running.deal.negotiates && entry.actions.includes("uphold") && h("p.hint", jointly),
  ];
  const rows = history.filter(isAwaiting).map((entry) => entryRow(running, entry, button, context(entry)));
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
