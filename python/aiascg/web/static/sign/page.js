// Sign: keys, signatures and publishing, for the contract and for each amendment.

import { get, post, Refusal } from "../core/api.js";
import { pageOf, partyName, titleOf } from "../core/contract.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { differenceView } from "../core/revising.js";
import { refresh } from "../core/router.js";
import { actions, badge, bullets, button, card, fold, link, notice, pairs, primary, quiet } from "../core/widgets.js";
import { chooseKey } from "../keys/choosing.js";
import { report, signRequest } from "../keys/signer.js";

export default async function signPage(deal, visit) {
  const state = await get(`${deal.path}/signing`);
  const own = deal.acts && state.parties.find((party) => party.id === deal.party_id);
  const doubts = visit.later(h("div"), state.in_force || !deal.negotiates ? Promise.resolve() : openMatters(deal));
  const steps = [keyStep(deal, state, own), signStep(deal, state, own, doubts), !state.published && publishStep(deal, state)];
  return h(
    ".columns",
    h("div", state.in_force && inForce(deal), amendment(state), h("ol.stages", steps)),
    h("div", paperCard(deal), card(t("On the record", "链上登记信息"), record(state))),
  );
}

const step = (title, isDone, ...content) => h("li.card", { class: isDone && "complete" }, h("h2", title), content);

const partyRow = (party, ...marks) => h("li.listed", h("div", partyName(party)), h(".marks", marks));

function inForce(deal) {
  const amend = t("To amend it, change its clauses under Review. All parties then sign the amendment here.", "如需修订，请在“审阅”页修改条款，再由各方在本页签署修订。");
  const follow = link(pageOf(deal.id, "follow"), t("Follow its performance", "查看履行情况"));
  return notice("good", h("p", h("strong", t("All parties have signed, and the contract is published.", "各方均已签署，合同已发布。")), " ", follow), deal.negotiates && h("p", amend));
}

const amended = ({ changes, prose }) => differenceView({ terms: changes.map((message) => ({ message })), prose });

function amendment(state) {
  const effect = t("The last signature puts it in force. Until then the contract stands as it was signed.", "修订自最后一方签署时生效。在此之前，原合同继续有效。");
  return state.published && !state.in_force && card(t("A proposed amendment", "待签署的修订"), amended(state), h("p.hint", effect));
}

function keyStep(deal, state, own) {
  const keyed = state.parties.filter((party) => party.needs_key || party === own);
  const choose = () => chooseKey(deal, { embedded: state.embedded, address: own.address });
  const key = { "data-key": "key" };
  const mark = (party) => [
    party === own && party.address && quiet(t("Change", "更换"), choose, key),
    party.address ? h("span.badge.good", { title: party.address }, t("Key set", "已设置密钥")) : badge(t("No key yet", "尚未设置密钥")),
  ];
  return step(
    t("Each side sets its key", "各方设置签署密钥"),
    keyed.every((party) => party.address),
    h("ul.rows", keyed.map((party) => partyRow(party, mark(party)))),
    own && !own.address && actions(primary(t("Set your side's key", "设置贵方密钥"), choose, key)),
  );
}

/** They do not stop a signature, but nobody should sign without knowing of them. */
async function openMatters(deal) {
  const [{ parties }, { counts, summary }] = await Promise.all([get(`${deal.path}/approvals`), get(`${deal.path}/findings`)]);
  const own = parties.find((party) => party.id === deal.party_id);
  const left = own && !deal.isPublished ? own.of - own.approved : 0;
  const matters = [
    left > 0 && t(`Clauses that your side has not approved: ${left}.`, `贵方尚有 ${left} 条未认可。`),
    counts.errors + counts.warnings > 0 && t(`Open findings: ${say(summary)}.`, `尚有未处理的审查意见：${say(summary)}。`),
  ].filter(Boolean);
  return matters.length > 0 && notice("info", matters.map((each) => [each, " "]), link(pageOf(deal.id, "review"), t("Review them", "前往审阅")));
}

function signStep(deal, state, own, doubts) {
  const signers = state.parties.filter((party) => !party.third);
  const unanswered = t("Questions are still open under Review. Answer them, or leave their clauses as prose.", "“审阅”页尚有待确认事项。请作出答复，或将相关条款保留为原文。");
  const obstacles = state.obstacles.map((each) => (each.code === "open-questions" ? unanswered : each.message));
  const awaited = own && deal.negotiates && !obstacles.length ? own.awaiting : [];
  const isRotating = awaited.some((address) => address !== own.address);
  const label = (address) => {
    if (isRotating) return address === own.address ? t("Sign with the new key", "使用新密钥签署") : t("Sign with the old key", "使用原密钥签署");
    return state.published ? t("Sign the amendment", "签署修订") : t("Sign the contract", "签署合同");
  };
  return step(
    t("Each side signs", "各方签署"),
    signers.length > 0 && signers.every((party) => party.signed),
    h("ul.rows", signers.map((party) => partyRow(party, party.signed ? badge(t("Signed", "已签署"), "good") : badge(t("Not yet signed", "尚未签署"))))),
    obstacles.length > 0 && notice("warn", h("p", h("strong", t("Before anyone can sign", "签署前须先解决"))), bullets(obstacles)),
    !own?.signed && doubts,
    isRotating && h("p.hint", t("A change of key is signed with both the old key and the new.", "更换密钥须分别以原密钥和新密钥签署。")),
    actions(awaited.map((address) => primary(label(address), () => sign(deal, state, address)))),
  );
}

async function prepare(deal, state, address) {
  const body = { base: state.revision };
  if (!state.published) return post(`${deal.path}/signing`, body);
  try {
    return await post(`${deal.path}/amendment`, { ...body, address });
  } catch (error) {
    if (error.code !== "records-dropped") throw error;
    const again = () => post(`${deal.path}/amendment`, { ...body, address, drop_records: true });
    return ask(t("Some evidence will no longer count", "部分证据将不再计入"), h("p", error.message.replace(/(?<=[.。])[^.。]*drop-records.*$/, "")), t("Accept that, and go on", "接受并继续"), again);
  }
}

async function sign(deal, state, address) {
  const request = await prepare(deal, state, address).catch(async (error) => {
    if (error.code !== "stale-revision") throw error;
    await refresh();
    throw new Refusal(t("The contract changed after you opened this page. See what changed under Negotiate before you sign.", "合同在您打开本页后已有修改。请先在“磋商”页查看改动，再行签署。"));
  });
  const facts = pairs([
    [t("Contract", "合同"), titleOf(deal)],
    [t("Revision", "稿次"), t(String(state.revision), `第 ${state.revision} 稿`)],
    [t("Parties", "当事人"), state.parties.filter((party) => !party.third).map((party) => h("p", partyName(party)))],
  ]);
  const effect = t("You sign the words and their readings together. Once all have signed, any party can publish the contract.", "您签署的内容包括合同原文及其释读。各方签署后，任何一方均可发布合同。");
  const [kind, title, more] = state.published ? ["Amendment", t("Sign the amendment", "签署修订"), amended(state)] : ["Agreement", t("Sign the contract", "签署合同"), h("p", effect)];
  await report(await signRequest(deal, request, { kinds: [kind], title, summary: [facts, more] }));
}

function publishStep(deal, state) {
  const meaning = t("The contract's hash goes on the chain, and its text is stored encrypted. No name or sum is made public, except the sums and dates of an escrow. Nobody needs coins for this.", "合同哈希值将登记上链，文本加密存储。除托管的金额和日期外，名称和金额均不公开。发布无须各方持有代币。");
  const publish = () => post(`${deal.path}/publication`).then(report);
  return step(t("Publish", "发布"), false, h("p.muted", meaning), deal.negotiates && actions(button(t("Publish", "发布合同"), publish, { class: "primary", disabled: !state.can_publish })));
}

function paperCard(deal) {
  const about = t("The words, both readings and the hash, with room for signatures and company seals.", "包含合同原文、中英文释读和哈希值，并留有签字盖章处。");
  return card(t("A copy for the company seal", "用印文本"), h("p.muted", about), link(pageOf(deal.id, "copy"), t("Open the printable copy", "打开打印件"), { class: "button" }));
}

function record({ contract_hash: hash, agreement, chain_id: chain, embedded, parties }) {
  const code = (text) => text && h("code", text);
  const where = embedded
    ? t("This server's built-in chain. It shows any tampering, but is not independent of whoever runs the server.", "本服务器的内置链。可发现篡改，但并不独立于服务器管理人。")
    : t("A chain outside this server.", "本服务器之外的区块链。");
  const details = [[t("Contract hash", "合同哈希值"), code(hash)], [t("Agreement id", "协议编号"), code(agreement)], [t("Chain id", "链编号"), chain], ...parties.map((party) => [say(party.name), code(party.address)])];
  return [h("p.muted", where), details.some(([, value]) => value) && fold(t("Hashes and addresses", "哈希值与地址"), "hashes", pairs(details))];
}
