// Adding an escrow. The form only writes the readings, which are then a proposal like any other.

import { get, Refusal } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce, noteField, propose } from "../core/revising.js";
import { field, input, select } from "../core/widgets.js";

/** The name as its reading spells it, with the mark that it has if it lacks a wording in this language. */
function mention({ name, text }) {
  const names = text.match(/\[[^\]]*\]|【[^】]*】/g);
  return names.find((each) => each.slice(1, -1) === name) ?? names.find((each) => each.slice(1, -1).endsWith(name));
}

function readingsOf({ secures, cap, release, stop, days, arbiter, token, decimals }) {
  const date = new Intl.DateTimeFormat(t("en-GB", "zh-CN"), { dateStyle: "long", timeZone: "UTC" }).format(new Date(stop));
  const funds = token ? t(`the token “${token}”`, `代币“${token}”`) : t("the chain's own coin", "链上原生币");
  const when = release ? t(`upon ${release}`, `于${release}经证明时`) : t("on the signature of the payer, the settlement oracle or the arbiter", "凭付款方、结算核验方或争议裁决人的签名");
  const escrow = t(
    `+ Up to ${cap} is held in escrow for ${secures}, in ${funds} with ${decimals || 18} decimals, and is released ${when}; ` +
      `what remains returns to the payer after ${date}, which the payee may postpone once by ${days} days.`,
    `+ 为担保${secures}，以${funds}（${decimals || 18}位小数）托管至多${cap}，${when}放款；余额于${date}后退还付款方，收款方可将该日期延后一次，延后期间为${days}日。`,
  );
  const office = arbiter ? [`+ [Arbiter] is the third party “${arbiter}”.`, "+ [Arbiter] acts as the arbiter.", "[Arbiter] = 【裁决人】"] : [];
  return [...office, escrow].join("\n");
}

export async function addEscrow({ deal, review }) {
  const readings = [...review.clauses.flatMap((clause) => clause.readings), ...review.added];
  const named = new Map(readings.map((each) => [each.name, each]));
  const events = (await get(`${deal.path}/rehearsal`)).events.filter((each) => named.has(each.name));
  const options = (some) => some.map((each) => [mention(named.get(each.name)), `${each.clause} ${each.name}`]);
  const payments = events.filter((each) => each.kind === "obligation" && each.takes === "sum");
  if (!payments.length) throw new Refusal(t("An escrow secures a payment, and no clause is read as one yet.", "托管用于担保付款，但目前没有条款被释读为付款义务。"));
  const releases = options(events.filter((each) => !each.takes && !each.repeats && each.kind !== "prohibition"));
  const hasArbiter = readings.some((each) => each.kind === "Office" && each.mnl.includes("office: arbiter"));
  const required = { required: true, maxlength: 200 };
  const content = [
    h("p.muted", t("Most contracts pay by bank transfer and need none. The sums and dates of an escrow are public on the chain.", "多数合同通过银行转账付款，无须托管。托管的金额和日期在链上公开可见。")),
    h(
      ".side-by-side",
      field(t("The payment that it secures", "所担保的付款"), select("secures", options(payments))),
      field(t("Up to", "托管上限"), input("cap", { ...required, placeholder: t("USD 10,000.00", "10,000.00美元") })),
    ),
    field(t("What releases it", "放款条件"), select("release", [["", t("The payer's or the arbiter's signature", "付款方或争议裁决人签署同意")], ...releases])),
    h(
      ".side-by-side",
      field(t("Long-stop date", "最后期限"), input("stop", { type: "date", required: true }), t("What is left then returns to the payer.", "届时余额退还付款方。")),
      field(t("Days of postponement", "可延展天数"), input("days", { type: "number", min: 1, value: 30, required: true }), t("The payee can take them once.", "收款方可延展一次。")),
    ),
    !hasArbiter && field(t("The arbiter's legal name", "争议裁决人的名称"), input("arbiter", required), t("They decide disputes. Invite them afterwards, to set their key.", "由其裁定争议。请随后邀请其加入并设置密钥。")),
    h(
      ".side-by-side",
      field(t("Token address", "代币地址"), input("token", { pattern: "0x[0-9a-fA-F]{40}" }), t("If empty, the chain's own coin.", "不填则使用链上原生币。")),
      field(t("The token's decimals", "代币小数位数"), input("decimals", { type: "number", min: 0, max: 36 }), t("One token counts as one unit of the currency.", "一枚代币计为一个货币单位。")),
    ),
    noteField(),
  ];
  const submit = (values) => {
    if (values.token && !values.decimals) throw new Refusal(t("Give the token's decimals, as its issuer states them.", "请按发行方公布的数值填写代币小数位数。"));
    return propose(deal, { add: readingsOf(values), note: values.note });
  };
  await announce(await ask(t("Add an escrow", "增设资金托管"), content, t("Propose", "提交修改"), submit));
}
