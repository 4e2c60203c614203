// Giving evidence, and answering the evidence of others. Each is filled in, then read back, then signed.

import { post, Refusal } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { isZero, typedMoney } from "../core/format.js";
import { say, t } from "../core/language.js";
import { namelessSentence } from "../core/reading.js";
import { field, input, notice, pairs, select, textarea } from "../core/widgets.js";
import { report, signRequest } from "../keys/signer.js";
import { needsValue, withUnit } from "../statement/scenario.js";
import { nameOf } from "../statement/timeline.js";

export const actionNames = () => ({
  attest: t("Give evidence", "提交证据"),
  confirm: t("Confirm", "确认"),
  object: t("Object", "提出异议"),
  correct: t("Correct", "更正"),
  uphold: t("Uphold", "裁定维持"),
  strike: t("Strike out", "裁定撤销"),
  waive: t("Waive", "豁免"),
});

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",").at(-1).replace(/^data:$/, "") });
    reader.onerror = () => reject(new Refusal(t(`“${file.name}” cannot be read. Choose it again.`, `无法读取“${file.name}”，请重新选择。`)));
    reader.readAsDataURL(file);
  });
}

/** What is left empty is for the server to settle: now, the whole sum, the member that is running. */
function detailFields({ statement, deal }, event, row) {
  const today = statement.at.slice(0, 10);
  const open = [...statement.norms, ...statement.awaited].filter((each) => each.subject === event.subject);
  const members = [...new Map(open.filter((each) => each.member).map((each) => [each.member, each.label || each.member]))];
  const bearers = [...new Set(open.map((each) => each.bearer).filter(Boolean))];
  const owed = (row ?? open.find((each) => !isZero(each.unpaid)))?.unpaid;
  const isPayment = event.takes === "sum" && event.kind !== "fact";
  const valueName = event.takes === "sum" ? t("Sum", "金额") : t("Value", "数值");
  const value = input("value", { required: row !== false && needsValue(event), value: row !== false && !isZero(owed) && members.length < 2 && typedMoney(owed), maxlength: 200 });
  return [
    members.length > 0 && field(t("Which of the series", "期次"), select("member", [["", t("The current one", "当前一期")], ...members], { value: row?.member ?? "" })),
    bearers.length > 1 && field(t("Whose conduct", "行为方"), select("bearer", bearers.map((each) => [each, each]), { value: row?.bearer ?? say(deal.party) })),
    h(".side-by-side", field(t("Date", "发生日期"), input("day", { type: "date", max: today })), field(t("Time (optional)", "时间（选填）"), input("time", { type: "time" }))),
    h("p.hint", row === false ? t("What you leave empty stays as it was.", "未填写的项目保持不变。") : t(`In ${statement.zone}. With no date, it happened just now.`, `以 ${statement.zone} 时区为准。不填日期即表示刚刚发生。`)),
    event.takes === "period" && field(t("Until, if it has ended", "结束日期（如已结束）"), input("until", { type: "date" })),
    event.takes && event.takes !== "period" && field(event.unit ? `${valueName} (${event.unit})` : valueName, value),
    (isPayment || event.repeats) && field(isPayment ? t("Bank reference", "银行流水号") : t("Reference", "参考号"), input("reference", { maxlength: 200 })),
  ];
}

const supportFields = (noteLabel = t("Note (optional)", "说明（选填）"), required = false) => [
  field(noteLabel, textarea("note", { rows: 2, maxlength: 5000, required })),
  field(t("Files (optional)", "附件（选填）"), input("files", { type: "file", multiple: true }), t("They are stored encrypted. All members of the contract can open them.", "附件加密存储，本合同的全部参与人均可查看。")),
];

async function give({ deal, statement }, action, about, { event, ...fixed }, values, formElement) {
  const files = [...formElement.elements.files.files];
  const { day, time, value, until, member, bearer, reference, note } = values;
  const at = day || time ? `${day || statement.at.slice(0, 10)} ${time}`.trim() : null;
  const said = { at, until: until || null, value: value ? withUnit(event, value) : null, member, bearer, reference, note };
  const request = await post(`${deal.path}/evidence`, { action, ...said, ...fixed, files: await Promise.all(files.map(encoded)) });
  const mayRelease = ["attest", "confirm", "uphold"].includes(action) && statement.escrows.some((each) => !isZero(each.balance) && say(each.payee) !== say(deal.party));
  const summary = [
    pairs([
      [t("About", "事项"), about],
      [t("Which of the series", "期次"), member],
      [t("Whose conduct", "行为方"), bearer],
      [t("When", "时间"), at ?? (action === "attest" && t("Just now", "刚刚"))],
      [t("Until", "结束日期"), until],
      [t("Value", "数值"), said.value],
      [t("Reference", "参考号"), reference],
      [t("Note", "说明"), note],
      [t("Files", "附件"), files.length > 0 && files.map((file) => h("p", file.name))],
    ]),
    mayRelease && notice("warn", t("The escrow holds money. If this is what releases it, your signature can pay it out for good.", "托管中尚有资金。如本事项属于放款条件，签署后款项即可能划付且不可撤回。")),
    h("p.hint", t("What is signed stays on the record for good.", "签署后将永久留存记录。")),
  ];
  return signRequest(deal, request, { kinds: ["Evidence"], title: actionNames()[action], summary });
}

const next = () => t("Continue", "下一步");

/** `row` is the statement's row, if the person began from one. */
export async function attest(running, row) {
  const own = [...running.events.values()].filter((event) => event.actions.includes("attest"));
  const isAwaited = (event) => running.statement.awaited.some((each) => each.subject === event.subject);
  const options = own.toSorted((a, b) => isAwaited(b) - isAwaited(a)).map((each) => [each.subject, each.clause ? `${each.clause} ${each.name}` : each.name]);
  const details = h("div");
  const chosen = () => running.events.get(which.value);
  const reading = () => h("p.quoted.said", namelessSentence(running.readings[which.value]));
  const draw = () => fill(details, which.value && [reading(), detailFields(running, chosen(), row?.subject === which.value ? row : undefined)]);
  const which = select("subject", [["", t("Choose…", "请选择……")], ...options], { value: row?.subject ?? "", required: true, onchange: draw });
  const content = [field(t("What happened", "证明事项"), which), draw(), supportFields()];
  const submit = (...given) => give(running, "attest", chosen().name, { event: chosen(), subject: which.value }, ...given);
  await report(await ask(actionNames().attest, content, next(), submit));
}

export async function waive(running, norm) {
  const effect = t(`Your side gives up its claim to “${nameOf(norm)}”. This cannot be undone.`, `贵方将放弃就“${nameOf(norm)}”提出主张，此操作不可撤回。`);
  const isShared = running.statement.norms.some((each) => each.subject === norm.subject && each.bearer !== norm.bearer);
  const fixed = { subject: norm.subject, member: norm.member, bearer: isShared ? norm.bearer : "" };
  const submit = (...given) => give(running, "waive", nameOf(norm), fixed, ...given);
  await report(await ask(actionNames().waive, [h("p", effect), supportFields()], next(), submit));
}

export async function answer(running, entry, words, action) {
  const event = running.events.get(running.statement.evidence.find((each) => each.id === entry.record)?.subject);
  const content = [
    h("p.quoted", words),
    action === "correct" && event && detailFields(running, event, false),
    action === "object" ? supportFields(t("Your grounds", "异议理由"), true) : supportFields(),
  ];
  const submit = (...given) => give(running, action, words, { event, record: entry.record }, ...given);
  await report(await ask(actionNames()[action], content, next(), submit));
}
