// The printable copy: the prose, both readings and the hash, with room for seals. Its labels are in both languages.

import { get } from "../core/api.js";
import { pageOf, titleOf } from "../core/contract.js";
import { h } from "../core/dom.js";
import { languageTag, t } from "../core/language.js";
import { link, notice, pairs, primary } from "../core/widgets.js";

const both = (en, zh) => [h("span", { lang: "en" }, en), " ", h("span", { lang: "zh-Hans" }, zh)];

const readings = (en, zh) => h(".pair", h("p", { lang: "en" }, en), h("p", { lang: "zh-Hans" }, zh));

function seal(party) {
  const line = (en, zh) => h("p.blank", both(en, zh));
  return h(
    ".seal",
    h("p", h("strong", both(party.name.en, party.name.zh))),
    h("p", party.legal_name),
    party.address && h("p", h("code", party.address)),
    line("Authorised signatory", "法定代表人或授权代表"),
    line("Date", "日期"),
    h("p.stamp", both("Company seal", "盖章处")),
  );
}

export default async function copyPage(deal) {
  const copy = await get(`${deal.path}/copy`);
  const code = (text) => text && h("code", text);
  const clause = ({ label, heading, text }) => [heading && h("h3", `${label} ${heading}`), text && h("p.prose", !heading && label && `${label} `, text)];
  // A term that comes from several clauses is printed once.
  const printed = new Set();
  const fresh = ({ en, zh }) => {
    const kept = en.map((each, i) => [each, zh[i]]).filter(([each]) => !printed.has(each) && printed.add(each));
    return kept.map(([english, chinese]) => readings(english, chinese));
  };
  const unsealed = t("This draft has no hash yet. It gets one when the first party signs.", "本稿尚无哈希值，首位当事人签署时方予生成。");
  return [
    h(".spread.screen-only", link(pageOf(deal.id, "sign"), t("← Back to signing", "← 返回签署页")), primary(t("Print", "打印"), () => window.print())),
    !copy.contract_hash && notice("warn screen-only", unsealed),
    h(
      "article.paper",
      h("h1", titleOf(copy)),
      pairs([
        [both("Standing", "状态"), copy.in_force ? both("Signed and published", "已签署并发布") : both("Not in force", "尚未生效")],
        [both("Revision", "稿次"), copy.revision],
        [both("Contract hash", "合同哈希值"), code(copy.contract_hash)],
        [both("Agreement id", "协议编号"), code(copy.agreement)],
        [both("Registry", "登记合约"), copy.registry && code(`${copy.registry} (${copy.chain_id})`)],
      ]),
      h("h2", both("The contract", "合同原文")),
      h("div", { lang: languageTag(copy.language) }, copy.clauses.map(clause)),
      h("h2", both("Its readings", "条款释读")),
      [...copy.clauses.map((each) => each.readings), copy.added].map(fresh),
      h("section.closing", h("h2", both("Signatures and seals", "签字盖章")), h("p", code(copy.contract_hash)), h(".seals", copy.parties.filter((party) => !party.third).map(seal))),
    ),
  ];
}
