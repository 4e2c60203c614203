// An escrow: its balance, and paying in and out.

import { post, Refusal } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { contractDay, isZero, money, typedMoney } from "../core/format.js";
import { say, t } from "../core/language.js";
import { actions, button, card, choice, field, input, pairs, quiet } from "../core/widgets.js";
import { report, signRequest } from "../keys/signer.js";
import { sendWithWallet } from "../keys/wallet.js";

export function escrowCard(running, escrow) {
  const { deal } = running;
  const [isPayer, isPayee] = [escrow.payer, escrow.payee].map((party) => say(party) === say(deal.party));
  const unlessZero = (sum) => !isZero(sum) && money(sum);
  return card(
    t(`Escrow for ${say(escrow.secures)}`, `资金托管：${say(escrow.secures)}`),
    h("p.figure", money(escrow.balance)),
    pairs([
      [t("From and to", "付款方与收款方"), `${say(escrow.payer)} → ${say(escrow.payee)}`],
      [t("Up to", "托管上限"), money(escrow.cap)],
      [t("Deposited", "已存入"), unlessZero(escrow.deposited)],
      [t("Paid out", "已支付"), unlessZero(escrow.paid)],
      [t("Returned", "已退还"), unlessZero(escrow.returned)],
      [t("Long-stop date", "最后期限"), contractDay(escrow.long_stop)],
    ]),
    deal.acts && actions(
      isPayer && escrow.deposited.value !== escrow.cap.value && button(t("Deposit", "存入"), () => deposit(deal, escrow)),
      !isZero(escrow.balance) && button(t("Pay out", "划付"), () => payOut(running, escrow, isPayee)),
      isPayee && !escrow.postponed && quiet(t("Postpone the date", "延展期限"), () => postpone(deal, escrow)),
      !isZero(escrow.balance) && quiet(t("Carry out what is due", "执行到期划付"), () => post(`${deal.path}/escrow/execution`).then(report)),
    ),
  );
}

async function deposit(deal, escrow) {
  const content = [
    field(t("Sum", "金额"), input("amount", { maxlength: 200 }), t(`If empty, what it takes to reach ${money(escrow.cap)}.`, `不填则补足至 ${money(escrow.cap)}。`)),
    field(t("Reference (optional)", "参考号（选填）"), input("reference", { maxlength: 200 }), t("It tells two equal deposits apart.", "用于区分金额相同的多笔存入。")),
  ];
  const submit = async ({ amount, reference }) => {
    const made = await post(`${deal.path}/escrow/deposit`, { amount: amount || null, reference, escrow: say(escrow.secures) });
    if (made.outcome) return made.outcome;
    await sendWithWallet(made.payer, made.chain_id, made.calls);
    return post(`${deal.path}/escrow/execution`);
  };
  await report(await ask(t("Deposit into escrow", "存入托管资金"), content, t("Deposit", "存入"), submit));
}

/** The sums are spelt out, so that a person signs a figure and not "whatever is owed". */
async function payOut({ deal, statement }, escrow, isPayee) {
  const owed = statement.norms.find((norm) => norm.name === say(escrow.secures) && !isZero(norm.unpaid))?.unpaid;
  const offered = !isPayee && owed && typedMoney(Number(owed.value) < Number(escrow.balance.value) ? owed : escrow.balance);
  const [toPayee, toPayer] = [t(`To ${say(escrow.payee)}`, `支付给${say(escrow.payee)}`), t(`Back to ${say(escrow.payer)}`, `退还给${say(escrow.payer)}`)];
  const together = t("The other parties are asked to sign it too. The last signature pays.", "其他各方将收到签署请求，最后一方签署后即行划付。");
  const content = [
    h("p.hint", t("Nobody can release money to themselves on their own word.", "任何一方均不能单方将款项划付给自己。")),
    h(".side-by-side", field(toPayee, input("pay", { value: offered, maxlength: 200 })), field(toPayer, input("refund", { maxlength: 200 }))),
    field(t("Reference (optional)", "参考号（选填）"), input("reference", { maxlength: 200 })),
    choice("together", "yes", t("It is a settlement between all parties", "属于各方共同达成的和解"), { type: "checkbox", hint: together }),
  ];
  const title = t("Pay out of escrow", "划付托管资金");
  const submit = async ({ pay, refund, reference, together: isJoint }) => {
    if (!pay.trim() && !refund.trim()) throw new Refusal(t("Give at least one sum.", "请至少填写一项金额。"));
    const order = { pay: pay || null, refund: refund || null, reference, together: Boolean(isJoint), escrow: say(escrow.secures) };
    const summary = [pairs([[toPayee, pay], [toPayer, refund]]), h("p.hint", t("A payout cannot be reversed.", "划付后不可撤回。"))];
    return signRequest(deal, await post(`${deal.path}/escrow/payout`, order), { kinds: [isJoint ? "Settlement" : "Payout"], title, summary });
  };
  await report(await ask(title, content, t("Continue", "下一步"), submit));
}

async function postpone(deal, escrow) {
  const request = await post(`${deal.path}/escrow/postponement`, { escrow: say(escrow.secures) });
  const summary = h("p", t("The long-stop date moves by the period in the contract. You can do this once.", "最后期限将按合同约定的期间延展。此权利仅可行使一次。"));
  await report(await signRequest(deal, request, { kinds: ["Postponement"], title: t("Postpone the long-stop date", "延展最后期限"), summary }));
}
