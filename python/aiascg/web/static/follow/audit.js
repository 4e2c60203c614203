// The audit's report, and the bundle with which anyone can repeat it.

import { address, get } from "../core/api.js";
import { tell } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { withoutHex } from "../core/format.js";
import { t } from "../core/language.js";
import { actions, badge, button, card, link, notice } from "../core/widgets.js";

export function auditCard(deal) {
  const run = async () => tell(t("Audit", "审计"), reportOf(deal, await get(`${deal.path}/audit`)), { wide: true });
  const about = t("Checks the whole history: the contract, the signatures, each record and each payment.", "核验全部历史：合同文本、各方签名、每条记录及每笔款项。");
  return card(t("Audit", "审计"), h("p.muted", about), actions(button(t("Run the audit", "开始审计"), run, { "data-key": "audit" })));
}

function reportOf(deal, { passed, checks }) {
  const results = { passed: [t("Passed", "通过"), "good"], failed: [t("Failed", "未通过"), "bad"], not_checked: [t("Not checked", "未核验"), "warn"] };
  const skipped = checks.filter((check) => check.result === "not_checked").length;
  const verdict = !passed
    ? t("The audit found a fault.", "审计发现问题。")
    : skipped ? t(`No check failed, but ${skipped} could not be made.`, `未发现问题，但有 ${skipped} 项无法核验。`) : t("Every check passed.", "各项核验均已通过。");
  const row = ({ name, shows, result, details }) =>
    h("li.listed", h("div", h("strong.check", name), h("p.hint", shows), details.map((each) => h("p", result === "failed" ? each : withoutHex(each)))), badge(...results[result]));
  const download = (path, label) => link(address(`${deal.path}/${path}`), label, { download: true, class: "button" });
  const own = t(
    "This server made this report. To rely on nobody, give the bundle to an auditor of your choice. It lets its holder read the whole contract and all its evidence.",
    "本报告由本服务器出具。如需独立核验，可将审计包交给您选定的审计人。持有审计包即可查阅合同全文及全部证据。",
  );
  return [
    h("div", { tabindex: -1, autofocus: true }, notice(passed ? "good" : "bad", h("strong", verdict))),
    h("ul.rows", checks.map(row)),
    h("p.hint", own),
    actions(download("audit.html", t("Download the report", "下载审计报告")), download("audit/bundle", t("Download the bundle", "下载审计包"))),
  ];
}
