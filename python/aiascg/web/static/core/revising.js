// Proposing a revision, so that nobody's change is overwritten unseen.

import { get, post } from "./api.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { shortAddress } from "./format.js";
import { clauseName, listing, say, t } from "./language.js";
import { withNames } from "./reading.js";
import { refresh } from "./router.js";
import { empty, field, input, toast } from "./widgets.js";

/** A party sets its own key, so that address is cut short. A token's or a hook's stays whole, to be checked. */
export function changeList(changes) {
  const plain = (text) => text.replace(/^(?:\+|\d[\w.()-]*)(?=[:：])/, clauseName).replace(/(?<=signs with the address “|以地址“)0x\w{40}/g, shortAddress);
  return changes.length > 0 && h("ul.bullets", changes.map((each) => h("li", withNames(plain(say(each))))));
}

export function differenceView({ terms, prose }) {
  if (!terms.length && !prose.length) return empty(t("The words and their meaning are the same.", "文字与含义均无差异。"));
  const run = ({ kind, text }) => (kind === "same" ? text : h(kind === "added" ? "ins" : "del", text));
  const redline = (each) => h(".redline", h("p.label", clauseName(each.clause)), h("p.prose", each.words.map(run)));
  const none = h("p.muted", t("No change.", "无变化。"));
  const unread = h("p.muted", t("No reading changes. The new words bind all the same.", "释读无变化，但修改后的原文同样具有约束力。"));
  return h(
    ".difference",
    h("div", h("h3", t("In words", "文字差异")), prose.length ? prose.map(redline) : none),
    h("div", h("h3", t("In meaning", "含义差异")), changeList(terms.map((each) => each.message)) || unread),
  );
}

/** Calls `send(base)`. If someone revised the contract first, the person sees what they did before it is sent again. */
export async function onLatest(deal, send) {
  for (let base = deal.revision; ; ) {
    try {
      return await send(base);
    } catch (error) {
      if (error.code !== "stale-revision") throw error;
    }
    const theirs = await get(`${deal.path}/difference`, { old: base });
    const warning = t(
      "Yours is not saved yet. If you go on, it replaces theirs wherever you both changed the same thing.",
      "您的修改尚未保存。如继续提交，双方均修改之处将以您的修改为准。",
    );
    const title = t("Someone changed the contract meanwhile", "合同在此期间已被他人修改");
    await ask(title, [differenceView(theirs), h("p", warning)], t("Make my change on top", "在此基础上提交我的修改"), undefined, { wide: true });
    base = theirs.new;
  }
}

export const propose = (deal, edits) => onLatest(deal, (base) => post(`${deal.path}/edits`, { base, ...edits }));

export async function announce(revised) {
  await refresh();
  const { revision, is_new: isNew = true, changes = [], voided = [] } = revised;
  const who = listing(voided.map(say));
  toast(
    h("p", h("strong", isNew ? t(`Saved as revision ${revision}.`, `已保存为第 ${revision} 稿。`) : t("Nothing changed.", "内容没有变化。"))),
    changeList(changes.slice(0, 3)),
    who && h("p", t(`${who} will have to sign again.`, `${who}须重新签署。`)),
  );
}

export const edit = (deal, edits) => propose(deal, edits).then(announce);

export const noteField = () => field(t("Note to the other side (optional)", "给对方的说明（选填）"), input("note", { maxlength: 5000 }));
