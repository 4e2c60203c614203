// The zone and the holidays by which deadlines are counted.

import { ask } from "../core/dialog.js";
import { h, newId } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce, propose } from "../core/revising.js";
import { button, field, input, notice } from "../core/widgets.js";

const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Without `Intl`, whose first use would hold up the first screen. */
const keepsUtc = () => [0, 6].every((month) => new Date(new Date().getFullYear(), month).getTimezoneOffset() === 0);

function zoneOf(review) {
  const reading = [...review.clauses.flatMap((clause) => clause.readings), ...review.added].find((each) => each.kind === "Zone");
  return { name: reading?.text.match(/“(.*)”/)[1], isDefault: review.added.includes(reading) && !reading.written };
}

export async function editCalendar({ deal, review }) {
  const zone = zoneOf(review);
  const zones = h("datalist", { id: newId() }, Intl.supportedValuesOf("timeZone").map((value) => h("option", { value })));
  const content = [
    field(t("Time zone", "时区"), input("zone", { value: zone.isDefault ? ownZone() : zone.name, list: zones.id, required: true }), t("A day ends at midnight there.", "每日于该时区的 24 时结束。")),
    field(
      t("Public holidays of (optional)", "适用的法定节假日（选填）"),
      input("calendar", { maxlength: 200 }),
      t("A country's code, such as CN, GB or US. If empty, the business days stay as they are.", "填写国家或地区代码，如 CN、GB、US。不填则工作日保持不变。"),
    ),
    zones,
  ];
  const submit = (given) => propose(deal, { zone: zone.isDefault || given.zone !== zone.name ? given.zone : null, calendar: given.calendar || null });
  await announce(await ask(t("Time zone and holidays", "时区与节假日"), content, t("Propose", "提交修改"), submit));
}

/** UTC is what a contract gets when it names no zone, and seldom what its parties mean. */
export function zoneNotice(page) {
  const { deal, review } = page;
  const { name, isDefault } = zoneOf(review);
  if (!deal.negotiates || !isDefault || name !== "UTC" || keepsUtc()) return null;
  const words = t("The contract names no time zone, so its days end at midnight UTC.", "合同未约定时区，各项期限暂按协调世界时（UTC）计算。");
  return notice("warn row", h("p", words), button(t("Choose the zone", "选择时区"), () => editCalendar(page)));
}
