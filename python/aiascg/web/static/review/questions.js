// The reader's doubts, each answered with a click.

import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { announce, edit, propose } from "../core/revising.js";
import { actions, badge, button, form, input } from "../core/widgets.js";
import { pointer } from "./prose.js";

const examples = () => ({
  date: t("A date, such as 20 April 2027", "日期，如 2027年4月20日"),
  period: t("A period, such as 10 days", "期间，如 10日"),
  sum: t("A sum, such as USD 1,200", "金额，如 1,200美元"),
  currency: t("A currency, such as EUR", "币种，如 CNY"),
  party: t("A party", "当事人"),
  text: t("Another answer", "其他答复"),
});

export function questionBox({ deal }, question, prose) {
  const answer = (value) => edit(deal, { answers: { [question.id]: value } });
  const example = examples()[question.accepts];
  const typed = example && form(input("answer", { required: true, maxlength: 200, "aria-label": example, placeholder: example }), t("Answer", "答复"), (given) => answer(given.answer));
  return h(
    ".remark.question",
    prose && question.span ? pointer(prose, [{ span: question.span, kind: "doubt" }]) : {},
    h("p", badge(t("Question", "待确认"), "warn"), " ", say(question.prompt)),
    deal.negotiates && [actions(question.choices.map((each) => button(say(each.label), () => answer(each.value)))), typed],
  );
}

export function answerNote({ question, answer }) {
  const said = say(question.choices.find((each) => each.value === answer)?.label ?? answer);
  return h("p.hint", { title: say(question.prompt) }, t(`Answered: ${said}`, `已答复：${said}`));
}

export async function leaveRestAsProse(deal) {
  const title = t("Leave all as prose", "全部保留为原文");
  const meaning = t("Clauses with an open question will bind as written, and what is in doubt will not be tracked or computed.", "尚有待确认事项的条款将按原文发生效力，存疑内容不再由系统跟踪或计算。");
  await announce(await ask(title, h("p", meaning), title, () => propose(deal, { rest_as_prose: true })));
}
