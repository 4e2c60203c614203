// Comments on a clause or on the whole contract. Every member reads them.

import { getAll, patch, post } from "../core/api.js";
import { clauseLink } from "../core/contract.js";
import { tell } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { localTime } from "../core/format.js";
import { clauseName, say, t } from "../core/language.js";
import { refresh } from "../core/router.js";
import { card, field, fold, form, quiet, textarea } from "../core/widgets.js";

function thread(deal, comments, redraw, { withClause = false } = {}) {
  const row = (each) => {
    const toggle = () => patch(`${deal.path}/comments/${each.id}`, { resolved: !each.resolved }).then(redraw);
    const about = withClause && each.clause && h("span", clauseLink(deal, each.clause, clauseName(each.clause)));
    return h(
      "li.listed",
      h("div", h("p.facts", h("strong", each.author), each.party && h("span", say(each.party)), h("span", localTime(each.created)), about), h("p.lines", each.text)),
      deal.negotiates && quiet(each.resolved ? t("Reopen", "重新提出") : t("Resolve", "标为已解决"), toggle),
    );
  };
  const [open, resolved] = [false, true].map((state) => comments.filter((each) => each.resolved === state));
  return [
    open.length ? h("ul.rows", open.map(row)) : h("p.muted", t("No open comments.", "暂无待处理的评论。")),
    resolved.length > 0 && fold(t(`Resolved (${resolved.length})`, `已解决（${resolved.length}）`), "resolved", h("ul.rows", resolved.map(row))),
  ];
}

function commentForm(deal, clause, label, redraw) {
  const box = field(label, textarea("text", { required: true, maxlength: 5000 }), t("All sides can read it.", "各方均可见。"));
  return deal.negotiates && form(box, t("Post", "发表"), async ({ text }, element) => {
    await post(`${deal.path}/comments`, { clause, text });
    element.reset();
    await redraw();
  });
}

export function commentsCard(deal, comments) {
  const label = t("A comment on the whole contract", "对合同整体的评论");
  return card(t("Comments", "评论"), thread(deal, comments, refresh, { withClause: true }), commentForm(deal, "", label, refresh));
}

export async function discuss(deal, clause) {
  const place = h("div");
  const redraw = async () => fill(place, thread(deal, await getAll(`${deal.path}/comments`, { clause }), redraw));
  await redraw();
  await tell(clauseName(clause), [place, commentForm(deal, clause, t("Your comment", "您的评论"), redraw)]);
}
