// The revisions, and how any two differ in words and in meaning.

import { newText } from "../contracts/upload.js";
import { get, post } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { localTime } from "../core/format.js";
import { say, t } from "../core/language.js";
import { announce, differenceView, noteField, onLatest } from "../core/revising.js";
import { button, cardWith, field, fold, problem, quiet, select } from "../core/widgets.js";

const NEWEST = 4;
const named = (number) => t(`Revision ${number}`, `第 ${number} 稿`);

/** From before the others' last run of revisions or, if they have made none, from before the last revision. */
function since(deal, revisions) {
  const isOwn = (each) => each.party && say(each.party) === say(deal.party);
  const theirs = revisions.find((each) => each.party && !isOwn(each));
  return theirs ? (revisions.find((each) => isOwn(each) && each.number < theirs.number)?.number ?? 1) : deal.revision - 1;
}

export function revisionsCard(deal, revisions, visit) {
  const numbers = revisions.map(({ number }) => [number, named(number)]);
  const shown = h(".compared", { "aria-live": "polite" });
  let asked = 0;
  const compare = async () => {
    const turn = ++asked;
    const view = await get(`${deal.path}/difference`, { old: from.value, new: to.value }).then(differenceView, problem);
    if (turn === asked) fill(shown, view);
  };
  const from = select("old", numbers, { value: since(deal, revisions), onchange: compare });
  const to = select("new", numbers, { value: deal.revision, onchange: compare });
  const showOne = (number) => {
    [from.value, to.value] = [number - 1, number];
    from.focus();
    return compare();
  };
  const row = ({ number, author, party, created, note }) =>
    h(
      "li.listed",
      h("div", h("p.facts", h("strong", named(number)), [author, say(party), localTime(created)].filter(Boolean).map((each) => h("span", each))), note && h("p.lines.quoted", note)),
      h(".actions", number > 1 && quiet(t("Its changes", "查看改动"), () => showOne(number)), deal.negotiates && number < deal.revision && quiet(t("Restore", "恢复此稿"), () => restore(deal, number))),
    );
  const earlier = revisions.slice(NEWEST);
  return cardWith(
    t("Revisions", "修改记录"),
    deal.negotiates && button(t("Propose a new text", "提交新文本"), () => newText(deal), { "data-key": "new-text" }),
    revisions.length > 1
      ? [h(".side-by-side", field(t("Compare", "对比"), from), field(t("With", "与"), to)), visit.later(shown, compare())]
      : h("p.muted", t("Each proposal makes a revision. Here you will see how they differ, in words and in meaning.", "每次提交修改即形成新的一稿。各稿在文字和含义上的差异将在此显示。")),
    h("ul.rows", revisions.slice(0, NEWEST).map(row)),
    earlier.length > 0 && fold(t(`Earlier (${earlier.length})`, `更早的记录（${earlier.length}）`), "earlier", h("ul.rows", earlier.map(row))),
  );
}

async function restore(deal, number) {
  const undone = await get(`${deal.path}/difference`, { old: deal.revision, new: number });
  const content = [h("p", t("This turns down what was proposed since. It makes these changes:", "此操作即不接受其后提出的修改，将产生以下改动：")), differenceView(undone), noteField()];
  const submit = ({ note }) => onLatest(deal, (base) => post(`${deal.path}/revisions/${number}/restore`, { base, note }));
  await announce(await ask(t(`Restore revision ${number}`, `恢复为第 ${number} 稿`), content, t("Restore", "恢复此稿"), submit, { wide: true }));
}
