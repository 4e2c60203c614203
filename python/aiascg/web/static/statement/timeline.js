// The drawn timeline: a row for each norm, from when it arose to its deadline, which opens to show its reasons.

import { h } from "../core/dom.js";
import { contractDay, contractTime, isZero, money, wallClock } from "../core/format.js";
import { clauseName, lang, t } from "../core/language.js";
import { namelessSentence } from "../core/reading.js";
import { badge, bullets, empty, fold } from "../core/widgets.js";

const DAY = 86_400_000;
const MOST_TICKS = 6;
const UNDATED_SHOWN = 8;

export const keyOf = (row) => `${row.subject}|${row.member}|${row.bearer ?? ""}`;
export const nameOf = (row) => (row.label ? `${row.name} · ${row.label}` : row.name);

function stateOf({ state, modality, unpaid }) {
  const isRight = modality === "power" || modality === "permission";
  const states = {
    waiting: [t("Not yet arisen", "尚未产生"), ""],
    active: [isRight ? t("Available", "可行使") : modality === "prohibition" ? t("In force", "持续有效") : t("To be done", "待履行"), "info"],
    met: [isRight ? t("Used", "已行使") : t("Met", "已履行"), "good"],
    met_late: [t("Met late", "迟延履行"), "warn"],
    breached: [isZero(unpaid) ? t("In breach", "违约") : t("Overdue", "逾期未付"), "bad"],
    suspended: [t("Suspended", "已中止"), "warn"],
    waived: [t("Waived", "已豁免"), ""],
    ended: [isRight ? t("Lapsed", "已失效") : t("Ended", "已终止"), ""],
  };
  return states[state];
}

const timesOf = (norm) => [norm.arose, norm.due, norm.performed].filter(Boolean).map((iso) => +wallClock(iso));

function scaleOf(norms, now) {
  const times = [now, ...norms.flatMap(timesOf)];
  const [first, last] = [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))];
  const margin = Math.max((last - first) * 0.06, 4 * DAY);
  const [start, end] = [first - margin, last + margin];
  const share = (time) => (100 * (time - start)) / (end - start);
  return { start, end, at: (time) => ({ left: `${share(time)}%` }), between: (a, b) => ({ left: `${share(a)}%`, width: `${share(b) - share(a)}%` }) };
}

function ticksOf({ start, end }) {
  const days = (end - start) / DAY;
  const ticks = [];
  const byDay = days < 60;
  const step = byDay ? Math.ceil(days / 4) : Math.ceil(days / 30 / MOST_TICKS);
  const format = new Intl.DateTimeFormat(lang === "zh" ? "zh-CN" : "en-GB", { timeZone: "UTC", month: "short", ...(byDay ? { day: "numeric" } : days > 300 && { year: "numeric" }) });
  const date = new Date(Math.ceil(start / DAY) * DAY);
  if (!byDay) date.setUTCMonth(date.getUTCMonth() + 1, 1);
  while (date < end - (end - start) * 0.05) {
    ticks.push([+date, format.format(date)]);
    if (byDay) date.setUTCDate(date.getUTCDate() + step);
    else date.setUTCMonth(date.getUTCMonth() + step);
  }
  return ticks;
}

function track(norm, scale, ticks, now) {
  const [arose, due, performed] = [norm.arose, norm.due, norm.performed].map((iso) => iso && +wallClock(iso));
  const until = due ?? performed ?? now;
  const lateUntil = norm.state === "breached" ? now : norm.state === "met_late" && performed;
  return h(
    "span.track",
    { "aria-hidden": "true" },
    ticks.map(([time]) => h("i.tick", { style: scale.at(time) })),
    (arose || due) && h("i.bar", { style: scale.between(Math.min(arose ?? scale.start, until), until) }),
    due && lateUntil > due && h("i.bar.late", { style: scale.between(due, lateUntil) }),
    h("i.now", { style: scale.at(now) }),
    due && h("i.due", { style: scale.at(due) }),
    performed && h("i.done", { style: scale.at(performed) }),
  );
}

function sumOf({ amount, unpaid, accruing }) {
  if (!amount) return null;
  const part = !isZero(unpaid) && unpaid.value !== amount.value && t(`${money(unpaid)} unpaid`, `未付 ${money(unpaid)}`);
  return [h("strong.sum", money(amount)), part && h("span.hint", part), accruing && h("span.hint", t("and growing", "持续累计中"))];
}

function normRow(norm, drawn, { moved, tools, readings }) {
  const reading = () => readings[norm.subject] && h("span.said", namelessSentence(readings[norm.subject]));
  const [state, tone] = stateOf(norm);
  const dates = [
    norm.due && h("span", t(`Due ${contractTime(norm.due)}`, `期限 ${contractTime(norm.due)}`)),
    norm.performed && h("span", t(`Done ${contractDay(norm.performed)}`, `完成于 ${contractDay(norm.performed)}`)),
  ];
  const who = norm.recipient ? `${norm.bearer} → ${norm.recipient}` : norm.bearer;
  return h(
    "details.norm",
    { "data-key": keyOf(norm), class: `${tone}${moved?.(norm) ? " moved" : ""}` },
    h(
      "summary",
      h("span.what", h("strong", nameOf(norm)), h("span.facts", h("span", who), norm.clause && h("span", clauseName(norm.clause)))),
      h("span.when", drawn ?? reading(), h("span.facts", dates)),
      h("span.how", badge(state, tone), norm.disputed ? badge(t("Disputed", "有争议"), "bad") : norm.provisional && h("span.hint", t("provisional", "暂定")), sumOf(norm)),
    ),
    h(".reasons", drawn && reading(), bullets(norm.reasons), tools?.(norm)),
  );
}

/** `readings` are by subject, `moved` says which rows to pick out, and `tools` gives a row's buttons. */
export function timeline(statement, options) {
  if (!statement.norms.length) return empty(t("No duty or right is tracked.", "没有可跟踪的权利义务。"), t("Every clause binds as prose.", "全部条款均以原文为准。"));
  const now = +wallClock(statement.at);
  const isDrawn = (norm) => timesOf(norm).length > 0 || norm.state === "breached";
  const order = (norm) => +wallClock(norm.due ?? norm.performed ?? norm.arose ?? statement.at);
  const dated = statement.norms.filter(isDrawn).toSorted((a, b) => order(a) - order(b));
  const others = statement.norms.filter((norm) => !isDrawn(norm));
  const scale = scaleOf(dated, now);
  const ticks = ticksOf(scale);
  const key = [["due", t("Deadline", "期限")], ["done", t("Done", "完成")], ["bar late", t("Late", "逾期")], ["now", contractDay(statement.at)]];
  const undated = others.map((norm) => normRow(norm, null, options));
  const shown = dated.length ? 0 : UNDATED_SHOWN;
  const folded = undated.length - shown;
  return h(
    ".timeline",
    dated.length > 0 && [
      h(".axis", { "aria-hidden": "true" }, h(".track", ticks.map(([time, name]) => h("span", { style: scale.at(time) }, name)))),
      dated.map((norm) => normRow(norm, track(norm, scale, ticks, now), options)),
      h("ul.legend", { "aria-hidden": "true" }, key.map(([mark, name]) => h("li", h("i", { class: mark }), name))),
    ],
    undated.slice(0, shown),
    folded > 0 && fold(shown ? t(`More (${folded})`, `其余事项（${folded}）`) : t(`Without a date so far (${folded})`, `暂无日期的事项（${folded}）`), "undated", undated.slice(shown)),
  );
}
