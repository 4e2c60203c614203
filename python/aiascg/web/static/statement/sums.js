// Who owes what, and the arithmetic behind it.

import { h } from "../core/dom.js";
import { isZero, money } from "../core/format.js";
import { t } from "../core/language.js";
import { badge, bullets } from "../core/widgets.js";
import { keyOf, nameOf } from "./timeline.js";

export function debts(statement) {
  const debt = ({ debtor, creditor, amount, overdue, provisional }) =>
    h(
      "li",
      h("p", t(`${debtor} owes ${creditor}`, `${debtor}应付${creditor}`)),
      h("p.figure", money(amount)),
      h(".actions", !isZero(overdue) && badge(t(`${money(overdue)} overdue`, `其中逾期 ${money(overdue)}`), "bad"), provisional && h("span.hint", t("Provisional", "暂定"))),
    );
  const paid = statement.positions.filter((each) => !isZero(each.paid));
  return [
    statement.debts.length ? h("ul.debts", statement.debts.map(debt)) : h("p.figure", t("Nothing is owed.", "各方均无应付款项。")),
    paid.length > 0 && h("p.facts", paid.map((each) => h("span", t(`${each.party} has paid ${money(each.paid)}`, `${each.party}已付 ${money(each.paid)}`)))),
  ];
}

export function figures(statement, moved) {
  const row = (figure) =>
    h("details.worked", { "data-key": keyOf(figure), class: moved?.(figure) && "moved" }, h("summary", h("span", nameOf(figure)), h("strong", figure.text)), h(".reasons", bullets(figure.reasons)));
  return statement.figures.length ? h("div", statement.figures.map(row)) : h("p.muted", t("The terms define no figures.", "条款中没有需要计算的数值。"));
}
