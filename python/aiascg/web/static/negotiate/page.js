// Negotiate: who takes part, what is agreed, what was said, and what has changed.

import { get, getAll } from "../core/api.js";
import { clauseLink, pageOf } from "../core/contract.js";
import { h } from "../core/dom.js";
import { clauseName, say, t } from "../core/language.js";
import { card, link } from "../core/widgets.js";
import { commentsCard } from "./comments.js";
import { peopleCard } from "./people.js";
import { revisionsCard } from "./revisions.js";

export default async function negotiatePage(deal, visit) {
  const [approvals, members, invitations, comments, revisions] = await Promise.all([
    get(`${deal.path}/approvals`),
    getAll(`${deal.path}/members`),
    deal.negotiates ? getAll(`${deal.path}/invitations`) : [],
    getAll(`${deal.path}/comments`),
    getAll(`${deal.path}/revisions`),
  ]);
  return h(
    ".columns",
    h("div", revisionsCard(deal, revisions, visit), commentsCard(deal, comments)),
    h("div", peopleCard(deal, members, invitations), approvalsCard(deal, approvals)),
  );
}

function approvalsCard(deal, { parties, clauses }) {
  const progress = ({ name, approved, of }) => {
    const words = t(`${approved} of ${of} clauses`, `${approved} / ${of} 条`);
    return h("li", h("p.spread", h("strong", say(name)), h("span.hint", words)), h("progress", { value: approved / of, "aria-label": say(name) }));
  };
  const listed = (title, some) => some.length > 0 && [h("h3", title), h(".actions", some.map(({ clause }) => clauseLink(deal, clause, clauseName(clause))))];
  return card(
    t("Approvals", "条款认可"),
    h("ul.rows", parties.map(progress)),
    listed(t("Changed since you approved", "贵方认可后已有改动"), clauses.filter((each) => deal.party_id in each.outdated)),
    listed(t("The reading does not match the words", "释读与原文不符"), clauses.filter((each) => each.mismatch)),
    deal.negotiates && h("p", link(pageOf(deal.id, "review"), t("Approve or change clauses", "前往认可或修改条款"))),
  );
}
