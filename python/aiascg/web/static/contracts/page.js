// Contracts: what needs attention, what falls due, and the list.

import { adopt, get, patch, session } from "../core/api.js";
import { pageOf, remember, stageBadge, TAB_OF_NEED, titleOf } from "../core/contract.js";
import { debounce, fill, groupBy, h } from "../core/dom.js";
import { contractTime, localDay } from "../core/format.js";
import { count, say, t } from "../core/language.js";
import { refresh } from "../core/router.js";
import { badge, button, card, cardWith, empty, field, form, input, link, primary, problem, select } from "../core/widgets.js";
import { newContract } from "./upload.js";

export default async function contractsPage(visit) {
  visit.title = t("Contracts", "合同");
  const [first, overview] = await Promise.all([get("/agreements"), get("/overview", { limit: 12 })]);
  const add = primary(t("New contract", "新建合同"), newContract, { "data-key": "new" });
  const head = h(".title-row.spread", h("h1", visit.title), first.total > 0 && add);
  if (!session.user.name) return [head, nameForm()];
  if (!first.total) {
    const help = t(
      "Upload one in English or Chinese, as your lawyer wrote it. Each clause is read into terms that both sides can check in their own language.",
      "上传一份中文或英文合同，无须改动律师原稿。各条款将被释读为双方均可用本方语言核对的约定。",
    );
    return [head, h(".card", empty(t("No contracts yet", "尚无合同"), help, add))];
  }
  return [head, h(".columns.even", attention(overview), due(overview.due)), list(first)];
}

function nameForm() {
  const hint = t("The other side sees it beside your comments and proposals.", "对方将在您的评论和修改建议旁看到此姓名。");
  const name = field(t("Your name", "您的姓名"), input("name", { required: true, maxlength: 100, autocomplete: "name" }), hint);
  const save = async (values) => {
    adopt({ user: await patch("/me", values) });
    await refresh();
  };
  return h(".narrow", card(t("Welcome", "欢迎使用"), form(name, t("Continue", "继续"), save)));
}

function attention({ attention: needs, total_attention: total }) {
  const need = (each) => h("li", link(pageOf(each.agreement, TAB_OF_NEED[each.kind]), say(each.text), { class: each.kind === "overdue" && "overdue" }));
  const group = (own) => h("li", h("p.label", titleOf(own[0])), h("ul.plain", own.map(need)));
  const rest = total - needs.length;
  return card(
    t("Needs your attention", "待办事项"),
    needs.length ? h("ul.rows", [...groupBy(needs, (each) => each.agreement).values()].map(group)) : empty(t("Nothing waits for you.", "暂无待办事项。")),
    rest > 0 && h("p.muted", t(`And ${rest} more, marked in the list below.`, `另有 ${rest} 项，已在下方列表中标出。`)),
  );
}

function due(items) {
  const row = (each) =>
    h(
      "li.dated",
      h("time", { datetime: each.at }, contractTime(each.at)),
      h("div", link(pageOf(each.agreement, "follow"), say(each.text)), " ", each.mine && badge(t("Yours", "贵方"), "warn"), h("p.hint", titleOf(each))),
    );
  const none = empty(t("Nothing falls due.", "暂无到期事项。"), t("The deadlines of contracts in force appear here.", "已生效合同的各项期限将在此显示。"));
  return card(t("Falling due", "即将到期"), items.length ? h("ul.rows", items.map(row)) : none);
}

function listRow(deal) {
  const parties = deal.parties.filter((party) => !party.third).map((party) => party.legal_name ?? say(party.name));
  const needs = deal.attention.length;
  return h(
    "li.listed",
    h("div", link(pageOf(deal.id), titleOf(deal), { class: "name" }), h("p.facts", parties.map((party) => h("span", party)))),
    h(".marks", needs > 0 && badge(count(needs, "to-do", "项待办"), "warn"), stageBadge(deal.stage), h("span.hint", localDay(deal.updated))),
  );
}

function list(first) {
  const [rows, foot] = [h("ul.rows"), h("div", { "aria-live": "polite" })];
  let asked = 0;
  const draw = (page, isMore) => {
    if (!isMore) fill(rows);
    rows.append(...page.items.map(remember).map(listRow));
    const none = !page.total && empty(t("No contract matches.", "没有符合条件的合同。"));
    fill(foot, none, page.next && button(t("Show more", "显示更多"), () => load(page.next)));
  };
  const load = async (cursor) => {
    const turn = ++asked;
    const page = await get("/agreements", { q: search.value, stage: stage.value, cursor }).catch((error) => error);
    if (turn !== asked) return;
    if (page instanceof Error) fill(foot, problem(page));
    else draw(page, cursor);
  };
  const label = t("Search titles and parties", "搜索标题或当事人");
  const search = input("q", { type: "search", "aria-label": label, placeholder: label, maxlength: 200, oninput: debounce(200, load) });
  const stages = ["drafting", "signing", "running", "ended"].map((each) => [each, stageBadge(each).textContent]);
  const stage = select("stage", [["", t("All stages", "全部阶段")], ...stages], { "aria-label": t("Stage", "阶段"), onchange: () => load() });
  draw(first);
  return cardWith(t("All contracts", "全部合同"), h(".actions", search, stage), rows, foot);
}
