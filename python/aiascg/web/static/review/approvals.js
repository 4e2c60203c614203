// Who has approved each clause as it stands, and what has been said about it.

import { get, post, Refusal, remove } from "../core/api.js";
import { ask, tell } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { clauseName, say, t } from "../core/language.js";
import { differenceView } from "../core/revising.js";
import { refresh } from "../core/router.js";
import { badge, button, quiet, toast } from "../core/widgets.js";
import { Live } from "./live.js";

export class Approvals extends Live {
  #byClause = new Map();

  constructor(page) {
    super(page);
    this.path = `${page.deal.path}/approvals`;
    this.mayApprove = page.deal.negotiates && page.deal.party_id !== null;
  }

  async load() {
    this.show(await get(this.path));
  }

  /** Digests of a later revision would approve words that are not on the screen. */
  show(approvals) {
    if (approvals.revision !== this.page.review.revision) {
      if (this.page.left.aborted) return;
      toast(t("The contract has just changed. This is the latest revision.", "合同刚有更新，现已显示最新一稿。"));
      refresh();
      return;
    }
    super.show(approvals);
  }

  take(approvals) {
    this.#byClause = new Map(approvals.clauses.map((each) => [each.clause, each]));
    super.take(approvals);
  }

  awaits(clause, party) {
    return this.#byClause.get(clause)?.approved.includes(party) === false;
  }

  async #approve(standings) {
    const clauses = Object.fromEntries(standings.map((each) => [each.clause, each.digest]));
    try {
      this.show(await post(this.path, { clauses }));
    } catch (error) {
      if (error instanceof Refusal && error.code === "clause-changed") await refresh();
      throw error;
    }
  }

  allButton() {
    const draw = (approvals) => {
      if (!this.mayApprove || !approvals) return null;
      const open = approvals.clauses.filter((each) => this.awaits(each.clause, this.page.deal.party_id));
      if (!open.length) return badge(t("You have approved every clause", "贵方已认可全部条款"), "good");
      const title = t(`Approve the remaining ${open.length}`, `认可其余 ${open.length} 条`);
      const meaning = t("Approval is not a signature. It lapses for any clause whose words or reading change.", "认可不等于签署。条款的原文或释读一经修改，对该条款的认可即失效。");
      return button(title, () => ask(title, h("p", meaning), t("Approve", "认可"), () => this.#approve(open)), { "data-key": "approve-all" });
    };
    return this.part(draw);
  }

  mismatchAt(clause, readAgain) {
    const words = {
      prose_changed: t("The words have changed since a person wrote this reading.", "本条释读系人工编写，此后原文已有改动。"),
      values_differ: t("This reading states another date or sum than the words do.", "本条释读中的日期或金额与原文不一致。"),
    };
    return this.part(() => {
      const mismatch = this.#byClause.get(clause)?.mismatch;
      const isAsked = mismatch === "prose_changed" && this.page.questions.has(clause);
      return mismatch && !isAsked && h(".remark.warn", h("p", badge(t("Mismatch", "原文与释读不符"), "warn"), " ", words[mismatch]), readAgain());
    });
  }

  at(clause) {
    return this.part((approvals) => {
      const standing = this.#byClause.get(clause);
      return standing && [this.#marks(standing, approvals.parties), this.#comments(standing), this.mayApprove && this.#toggle(standing)];
    }, ".standing");
  }

  #marks({ clause, approved, outdated }, parties) {
    const { deal } = this.page;
    const showChange = async () => {
      const { terms, prose } = await get(`${deal.path}/difference`, { old: outdated[deal.party_id], new: deal.revision });
      const own = { terms: terms.filter((each) => (each.clauses.length ? each.clauses : ["+"]).includes(clause)), prose: prose.filter((each) => each.clause === clause) };
      await tell(clauseName(clause), differenceView(own.terms.length + own.prose.length ? own : { terms, prose }), { wide: true });
    };
    return [
      parties.filter(({ id }) => id !== deal.party_id && approved.includes(id)).map(({ name }) => badge(t(`${say(name)} approved`, `${say(name)}已认可`), "good")),
      deal.party_id in outdated && button(t("Changed since you approved", "贵方认可后已有改动"), showChange, { class: "badge warn", "data-key": `changed-${clause}` }),
    ];
  }

  #comments({ clause, comments }) {
    const open = async () => {
      await (await import("../negotiate/comments.js")).discuss(this.page.deal, clause);
      await this.load();
    };
    const label = comments ? t(`Comments (${comments})`, `评论（${comments}）`) : t("Comment", "评论");
    return (comments > 0 || this.page.deal.negotiates) && quiet(label, open, { "data-key": `comment-${clause}`, class: comments ? "quiet lit" : "quiet" });
  }

  #toggle(standing) {
    const isOpen = this.awaits(standing.clause, this.page.deal.party_id);
    const withdraw = async () => this.show(await remove(`${this.path}/${encodeURIComponent(standing.clause)}`));
    const attributes = { class: "approve", "aria-pressed": String(!isOpen), "data-key": `approve-${standing.clause}` };
    return button(isOpen ? t("Approve", "认可") : t("Approved", "已认可"), isOpen ? () => this.#approve([standing]) : withdraw, attributes);
  }
}
