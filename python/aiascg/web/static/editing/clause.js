// Proposing other words or another reading for a clause.

import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { clauseName, languageTag, t } from "../core/language.js";
import { announce, noteField, propose } from "../core/revising.js";
import { choice, field, fold, textarea } from "../core/widgets.js";
import { readingBox } from "./reading-box.js";

export async function editWording({ deal, review }, clause) {
  const box = textarea("text", { value: clause.text, rows: 8, class: "prose", lang: languageTag(review.language) });
  const hint = t("The new words are read again. Approvals of this clause lapse; the others stand.", "修改后将重新释读。各方对本条的认可随之失效，其他条款不受影响。");
  const submit = ({ text, note }) => propose(deal, { wording: { [clause.id]: text }, note });
  const content = [field(t("The clause's words", "条款原文"), box, hint), noteField()];
  await announce(await ask(clauseName(clause.id), content, t("Propose", "提交修改"), submit, { wide: true }));
}

const patterns = (id) =>
  t(
    [
      `${id} [Delivery]: [Seller] shall deliver [Goods] to [Buyer], by 20 April 2027.`,
      `${id} [Payment]: upon [Delivery], [Buyer] shall pay USD 1,200.00 to [Seller], within 30 days.`,
      `${id} [Deposit] means 20% of [Price].`,
      `${id} [Inspection] is an event attested by either party.`,
      "[Inspection] = 【验收】",
    ],
    [
      `${id} 【交货】：【卖方】应最迟于2027年4月20日，向【买方】交付【货物】。`,
      `${id} 【付款】：一旦【交货】，【买方】应于30日内向【卖方】支付1,200.00美元。`,
      `${id} 【定金】指【价款】的20%。`,
      `${id} 【验收】为事件，由任一方证明。`,
      "[Inspection] = 【验收】",
    ],
  );

export async function editReading({ deal, review }, clause) {
  const { id } = clause;
  const text = clause.readings.map((each) => each.text).join("\n");
  const ways = id !== "+" && h(
    ".inline-choices",
    choice("way", "write", t("Use this reading", "采用以上释读"), { checked: true }),
    choice("way", "read_again", t("Read the words again", "按原文重新释读")),
    clause.kind === "operative" && choice("way", "prose", t("Leave it as prose", "保留为原文")),
  );
  const content = [
    clause.text && h("p.prose.quoted", { lang: languageTag(review.language) }, clause.text),
    readingBox(deal, id, text || `${id} `),
    fold(t("Examples", "示例"), null, h("ul.bullets", patterns(id).map((each) => h("li", each))), h("p.hint", t("The last gives a name its wording in the other language.", "最后一例用于为名称指定另一种语言的表述。"))),
    ways,
    noteField(),
  ];
  const submit = ({ way = "write", readings, note }) => propose(deal, way === "write" ? { readings, clauses: [id], note } : { [way]: [id], note });
  await announce(await ask(clauseName(id), content, t("Propose", "提交修改"), submit, { wide: true }));
}
