// What all pages of one contract share: its heading, its tabs, and word of the other side's changes.

import { get, getAll, IN_OWN_LANGUAGE, put, titles } from "./api.js";
import { fill, h } from "./dom.js";
import { say, t } from "./language.js";
import { refresh } from "./router.js";
import { actions, badge, button, link, notice } from "./widgets.js";

const WATCH_MILLISECONDS = 15_000;
export const TAB_OF_NEED = {
  seat: "review", questions: "review", approvals: "review", invite: "negotiate", comments: "negotiate",
  key: "sign", sign: "sign", publish: "sign", amendment: "sign", confirm: "follow", join: "follow", overdue: "follow",
};

const tabNames = () => ({
  review: t("Review", "审阅"),
  negotiate: t("Negotiate", "磋商"),
  rehearse: t("Rehearse", "推演"),
  sign: t("Sign", "签署"),
  follow: t("Follow", "履行"),
});

export function stageBadge(stage) {
  const stages = {
    drafting: [t("Draft", "草拟中")],
    signing: [t("Being signed", "签署中"), "warn"],
    running: [t("In force", "履行中"), "good"],
    ended: [t("Ended", "已终止")],
  };
  return badge(...stages[stage]);
}

export const pageOf = (id, tab) => `/contracts/${id}${tab ? `/${tab}` : ""}`;

export const clauseAnchor = (id) => `clause-${encodeURIComponent(id)}`;

export const clauseLink = (deal, id, label) => link(`${pageOf(deal.id, "review")}#${clauseAnchor(id)}`, label);

export const titleOf = (deal) => deal.title || t("Untitled contract", "未命名合同");

export function partyName(party) {
  return party.legal_name ? t(`${say(party.name)}: ${party.legal_name}`, `${say(party.name)}：${party.legal_name}`) : say(party.name);
}

const lastListed = new Map();

export function remember(listed) {
  lastListed.set(listed.id, listed);
  titles.set(listed.id, titleOf(listed));
  return listed;
}

function dealOf(listed) {
  return {
    ...listed,
    path: `/agreements/${listed.id}`,
    negotiates: listed.role === "party",
    acts: listed.role !== "auditor" && listed.party_id !== null,
    isPublished: ["running", "ended"].includes(listed.stage),
  };
}

/** What needs attention takes longer to work out than the review, so that page begins with what was last known of it. */
async function dealForReview(id, visit) {
  const query = visit.isFirst ? IN_OWN_LANGUAGE : {};
  const [review, members] = await Promise.all([get(`/agreements/${id}/review`, query), getAll(`/agreements/${id}/members`, query)]);
  const { role, party, party_name: side } = members.find((each) => each.me);
  const parties = review.parties.map((each) => ({ id: each.id, name: each.alias, legal_name: each.name, third: each.third }));
  const known = lastListed.get(id) ?? { id, title: review.title, stage: null, attention: [] };
  return dealOf({ ...known, revision: review.revision, role, party: side, party_id: party, parties, review });
}

export async function contractPage(id, tab, modules, visit) {
  const listed = () => get(`/agreements/${id}`).then(remember);
  const [deal] = await Promise.all([tab === "review" ? dealForReview(id, visit) : listed().then(dealOf), tab && modules[tab]()]);
  if (!tab) history.replaceState(null, "", pageOf(id, (tab = deal.isPublished ? "follow" : "review")));
  const content = await (await modules[tab]()).default(deal, visit);
  visit.title = `${tabNames()[tab] ?? t("Copy", "打印件")} · ${titleOf(deal)}`;
  if (tab === "copy") return content;
  const head = h("div", heading(deal, tab));
  const catchUp = async () => {
    const { title, stage, attention, next_due, isPublished } = dealOf(await listed());
    const fresh = h("div", heading(Object.assign(deal, { title, stage, attention, next_due, isPublished }), tab));
    return fresh.isEqualNode(head) ? undefined : [...fresh.children];
  };
  if (deal.review) visit.afterwards(head, catchUp);
  return [head, news(deal, visit), deal.negotiates && !deal.party_id && seatChoice(deal), content];
}

function heading(deal, current) {
  const role = deal.party
    ? t(`You act for ${say(deal.party)}`, `您代表${say(deal.party)}`)
    : deal.role === "auditor" && t("You read as an auditor", "您以审计人身份查阅");
  const tab = ([name, label]) => {
    const needs = deal.attention.filter((need) => TAB_OF_NEED[need.kind] === name).map((need) => say(need.text));
    const dot = needs.length > 0 && h("span.dot", { role: "img", "aria-label": needs.join(" "), title: needs.join("\n") });
    return link(pageOf(deal.id, name), [label, dot], { "aria-current": name === current && "page", "data-tab": name });
  };
  const amending = t("This contract is in force. A change is a proposed amendment, which binds nobody until all parties sign it.", "本合同已生效。此处的修改均为修订建议，经各方签署后方生效力。");
  const head = h(
    ".contract-head",
    h(".title-row", h("h1", titleOf(deal)), deal.stage && stageBadge(deal.stage)),
    h("p.facts", deal.parties.filter((party) => !party.third).map((party) => h("span", partyName(party)))),
    h(
      ".tab-row",
      h("nav.tabs", { "aria-label": t("This contract", "本合同") }, Object.entries(tabNames()).map(tab)),
      h("p.facts", role && h("span", role), h("span", t(`Revision ${deal.revision}`, `第 ${deal.revision} 稿`))),
    ),
  );
  return [head, current === "review" && deal.isPublished && deal.negotiates && notice("info", amending)];
}

function seatChoice(deal) {
  const parties = deal.parties.filter((party) => !party.third);
  const sit = (party) => button(partyName(party), () => put(`${deal.path}/seat`, { party: party.id }).then(refresh));
  const none = t("No party was found in the text. Add them to the readings of the opening.", "文本中未识别出当事人。请在首部的释读中添加。");
  const asked = h("p", h("strong", t("Which side do you act for?", "您代表哪一方？")));
  return notice("warn seat", asked, parties.length ? actions(parties.map(sit)) : h("p", none));
}

/** The page never changes under a person's eyes: they are told, and choose when to look. */
function news(deal, visit) {
  const place = h(".news", { "aria-live": "polite" });
  const state = ({ revision, stage, attention, next_due }) => JSON.stringify([revision, stage, attention, next_due]);
  const look = async () => {
    const now = document.hidden || place.firstChild ? null : await get(deal.path).catch(() => null);
    if (!now || state(now) === state(deal)) return;
    const words = t("This contract has changed since you opened the page.", "本合同在您打开页面后已有更新。");
    fill(place, notice("info row", h("p", words), button(t("Show the latest", "查看最新内容"), refresh)));
  };
  const timer = setInterval(look, WATCH_MILLISECONDS);
  const { signal } = visit.left;
  if (signal.aborted) clearInterval(timer);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", look, { signal });
  return place;
}
