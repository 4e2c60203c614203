// Who takes part, and inviting others by link.

import { post, remove } from "../core/api.js";
import { partyName } from "../core/contract.js";
import { ask, tell } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { localDay } from "../core/format.js";
import { say, t } from "../core/language.js";
import { refresh } from "../core/router.js";
import { badge, button, cardWith, choice, copyable, field, input, quiet } from "../core/widgets.js";

const partOf = ({ role, party_name: party }) => say(party) || (role === "auditor" ? t("Auditor", "审计人") : t("No side chosen", "尚未选择代表方"));

export function peopleCard(deal, members, invitations) {
  const dismiss = async ({ id, name }) => {
    const warning = t(`${name} will no longer be able to open this contract.`, `${name}将无法再查阅本合同。`);
    await ask(t("Remove from the contract", "移出本合同"), h("p", warning), t("Remove", "移除"), () => remove(`${deal.path}/members/${id}`));
    await refresh();
  };
  const member = (each) =>
    h("li.listed", h("div", h("strong", each.name), " ", each.me && badge(t("You", "您")), h("p.hint", partOf(each))), each.removable && !each.me && quiet(t("Remove", "移除"), () => dismiss(each)));
  const invited = (each) =>
    h(
      "li.listed",
      h("div", each.label || partOf(each), " ", badge(t("Invited", "已邀请"), "warn"), h("p.hint", t(`${partOf(each)}, until ${localDay(each.expires)}`, `${partOf(each)}，有效期至 ${localDay(each.expires)}`))),
      quiet(t("Revoke", "撤销"), () => remove(`${deal.path}/invitations/${each.id}`).then(refresh)),
    );
  const isAlone = members.length === 1;
  const add = deal.negotiates && deal.party_id && button(t("Invite", "邀请"), () => invite(deal, members), { class: isAlone && "primary", "data-key": "invite" });
  return cardWith(
    t("People", "参与人"),
    add,
    h("ul.rows", members.map(member), invitations.filter((each) => each.state === "open").map(invited)),
    isAlone && h("p.hint", t("Invite the other side by link. They read the contract in their own language.", "通过链接邀请对方，对方可用本方语言查阅合同。")),
  );
}

async function invite(deal, members) {
  // A side that has someone here brings its own colleagues.
  const vacant = deal.parties.filter((party) => !members.some((each) => each.party === party.id));
  const hint = (party) => (party.third ? t("Reads, and gives evidence.", "可查阅并提交证据。") : t("Negotiates and signs.", "可磋商并签署。"));
  const parts = [
    ...vacant.map((party) => [party.id, partyName(party), hint(party)]),
    [deal.party_id, t("A colleague on your side", "贵方同事"), t("Can do all that you can.", "权限与您相同。")],
    ["", t("An auditor", "审计人"), t("Only reads.", "仅可查阅。")],
  ];
  const content = [
    h("fieldset", h("legend", t("As whom", "受邀人身份")), parts.map(([id, label, help], i) => choice("party", id, label, { hint: help, checked: i === 0 }))),
    field(t("Whom it is for (optional)", "受邀人备注（选填）"), input("label", { maxlength: 200 })),
    h("p.hint", t("They will see the whole contract, with all its revisions and comments.", "受邀人可查阅合同全文及历次修改和评论。")),
  ];
  const made = await ask(t("Invite", "邀请"), content, t("Make the link", "生成链接"), ({ party, label }) => post(`${deal.path}/invitations`, { party: party || null, label }));
  const until = localDay(made.expires);
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(new URL(made.url).hostname);
  await tell(t("Send this link", "请发送此链接"), [
    copyable(t("Invitation link", "邀请链接"), made.url),
    h("p", t(`It works once, until ${until}, and is shown only now.`, `链接仅可使用一次，有效期至 ${until}，且仅显示这一次。`)),
    isLocal && h("p.hint", t("This server has no public address, so the link opens only on this computer.", "本服务器未设置对外地址，因此该链接仅能在本机打开。")),
  ]);
  await refresh();
}
