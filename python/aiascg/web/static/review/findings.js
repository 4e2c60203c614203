// What the checks found, at the clauses that it concerns.

import { get, put, remove } from "../core/api.js";
import { clauseAnchor } from "../core/contract.js";
import { ask } from "../core/dialog.js";
import { groupBy, h } from "../core/dom.js";
import { clauseName, say, t } from "../core/language.js";
import { actions, badge, field, link, quiet, textarea } from "../core/widgets.js";
import { Live } from "./live.js";
import { pointer } from "./prose.js";

export class Findings extends Live {
  #byClause = new Map();

  async load() {
    this.show(await get(`${this.page.deal.path}/findings`));
  }

  take(report) {
    this.#byClause = groupBy(report.findings, (each) => {
      const known = each.clauses.filter((id) => this.page.clauses.has(id));
      return known.length ? known : "";
    });
    super.take(report);
  }

  isOpenAt(clause) {
    return this.#byClause.get(clause)?.some((each) => !each.dismissed) ?? false;
  }

  at(clause, prose) {
    return this.part(() => this.#byClause.get(clause)?.map((each) => this.#box(each, clause, prose)));
  }

  #box(finding, clause, prose) {
    const { deal } = this.page;
    const path = `${deal.path}/findings/${encodeURIComponent(finding.id)}/dismissal`;
    const [name, tone] = { error: [t("Error", "错误"), "bad"], warning: [t("Warning", "警告"), "warn"], note: [t("Note", "提示"), "info"] }[finding.severity];
    const setAside = async () => {
      const reason = field(t("Why it does not matter", "不予处理的理由"), textarea("reason", { required: true }), t("Only your side sees this.", "仅贵方可见。"));
      this.show(await ask(t("Set the finding aside", "搁置此审查意见"), [h("p", say(finding.message)), reason], t("Set aside", "搁置"), (body) => put(path, body)));
    };
    const key = { "data-key": finding.id };
    const toggle = finding.dismissed
      ? quiet(t("Reopen", "重新提出"), async () => this.show(await remove(path)), key)
      : !finding.blocks_signing && quiet(t("Set aside", "搁置"), setAside, key);
    const others = finding.clauses.filter((id) => id !== clause).slice(0, 6).map((id) => link(`#${clauseAnchor(id)}`, clauseName(id)));
    return h(
      ".remark.finding",
      { class: finding.dismissed ? "settled" : tone, ...(prose && pointer(prose, finding.spans.map((span) => ({ span, kind: "doubt" })))) },
      h("p", badge(name, finding.dismissed ? "" : tone), " ", finding.blocks_signing && [badge(t("Blocks signing", "须先解决方可签署"), "bad"), " "], say(finding.message)),
      finding.dismissed && h("p.hint", t(`Set aside: ${finding.dismissed}`, `已搁置：${finding.dismissed}`)),
      actions(others, deal.negotiates && toggle),
    );
  }
}
