// Rehearse: move dates and values, and see the deadlines and sums follow. Nothing is recorded.

import { get } from "../core/api.js";
import { debounce, fill, h } from "../core/dom.js";
import { contractDay } from "../core/format.js";
import { clauseName, t } from "../core/language.js";
import { actions, button, card, cardWith, field, input, problem, quiet, select } from "../core/widgets.js";
import { needsValue, rehearse, scenarioOf, supposeOnTime } from "./scenario.js";
import { debts, figures } from "./sums.js";
import { keyOf, timeline } from "./timeline.js";

const DAY = 86_400_000;
const SLIDER_DAYS = 90;

export default async function rehearsePage(deal) {
  const { events: possible, readings } = await get(`${deal.path}/rehearsal`);
  const events = new Map(possible.map((event) => [event.subject, event]));
  const scenario = scenarioOf(deal);
  scenario.steps = scenario.steps.filter((step) => events.has(step.subject));
  const [steps, results, errors] = [h("ol.steps"), h(".results"), h(".errors")];
  let shown;
  let asked = 0;

  async function run() {
    const turn = ++asked;
    const statement = await rehearse(deal, scenario, events).catch((error) => error);
    if (turn !== asked) return;
    results.classList.toggle("stale", statement instanceof Error);
    if (statement instanceof Error) return void fill(errors, problem(statement));
    const open = new Set([...results.querySelectorAll("details[open]")].map((each) => each.dataset.key));
    fill(errors);
    fill(results, outcome(statement, shown, readings));
    for (const each of results.querySelectorAll("details")) each.open = open.has(each.dataset.key);
    shown = statement;
  }
  const soon = debounce(150, run);
  const redraw = () => {
    const drop = (step) => {
      scenario.steps.splice(scenario.steps.indexOf(step), 1);
      which.focus();
      return redraw();
    };
    fill(steps, scenario.steps.map((step) => stepRow(step, events.get(step.subject), soon, drop)));
    return run();
  };
  const add = () => {
    const due = shown?.norms.find((norm) => norm.subject === which.value && norm.due && !norm.performed);
    scenario.steps.push({ subject: which.value, member: due?.member, day: (due?.due ?? shown?.at ?? "").slice(0, 10), value: "" });
    const drawn = redraw();
    steps.lastChild.querySelector("input").focus();
    return drawn;
  };
  const clear = () => {
    scenario.steps = [];
    scenario.at = asAt.value = "";
    return redraw();
  };
  const which = select("event", [...events.values()].map((each) => [each.subject, each.clause ? `${each.clause} ${each.name}` : each.name]));
  const asAt = input("at", { type: "date", value: scenario.at, oninput: () => soon((scenario.at = asAt.value)) });
  await redraw();
  const suppose = cardWith(
    t("Suppose that…", "假设情形"),
    quiet(t("Clear", "清空"), clear),
    h("p.hint", t("Only you see this, and nothing is recorded.", "推演仅您可见，不会留下任何记录。")),
    events.size > 0 && actions(button(t("Suppose that all is done on time", "假设各项义务均按期履行"), () => supposeOnTime(deal, scenario, events).finally(redraw))),
    steps,
    events.size > 0 && h(".copyable", field(t("Something happens", "添加事项"), which), button(t("Add", "添加"), add)),
    field(t("Show the position as at", "计算截至日"), asAt, t("By default, the day of the last event.", "默认为最后一个事项的发生日。")),
  );
  return h(".columns.reversed", suppose, h("div", errors, results));
}

function outcome(statement, before, readings) {
  // In a rehearsal nobody confirms anything, so the word "provisional" would be on every row.
  for (const row of [...statement.norms, ...statement.debts]) row.provisional = false;
  const face = (row) => JSON.stringify([row.state, row.due, row.amount, row.unpaid, row.text]);
  const old = before && new Map([...before.norms, ...before.figures].map((row) => [keyOf(row), face(row)]));
  const moved = (row) => old && old.get(keyOf(row)) !== face(row);
  const day = contractDay(statement.at);
  return [
    card(t(`Who would owe what on ${day}`, `截至 ${day} 的应付款项`), debts(statement)),
    cardWith(t("Deadlines", "期限与状态"), h("p.hint", t("Open a row for its arithmetic.", "展开任一行可查看计算过程。")), timeline(statement, { moved, readings })),
    card(t("Figures", "各项数值"), figures(statement, moved)),
  ];
}

function stepRow(step, event, changed, drop) {
  const bound = (name, attributes, control = input(name, attributes)) => {
    control.value = step[name] ?? "";
    control.addEventListener("input", () => changed((step[name] = control.value.trim())));
    return control;
  };
  const day = bound("day", { type: "date" });
  let anchor = step.day;
  const slide = () => {
    if (!anchor) return;
    step.day = day.value = new Date(Date.parse(anchor) + slider.value * DAY).toISOString().slice(0, 10);
    slider.ariaValueText = contractDay(`${step.day}T00:00:00`);
    changed();
  };
  const slider = input("shift", { type: "range", min: -SLIDER_DAYS, max: SLIDER_DAYS, value: 0, oninput: slide, "aria-label": t(`Move the date of ${event.name}`, `调整“${event.name}”的日期`) });
  day.addEventListener("input", () => ([anchor, slider.value] = [day.value, 0]));
  const placeholder = needsValue(event) ? t("Give a value", "请填写数值") : t("In full", "默认为全额");
  const valueName = event.takes === "sum" ? t("Sum", "金额") : t("Value", "数值");
  return h(
    "li",
    h(".spread", h("p", h("strong", event.name), " ", event.clause && h("span.hint", clauseName(event.clause))), quiet("×", () => drop(step), { "aria-label": t(`Remove ${event.name}`, `删除“${event.name}”`) })),
    h(
      ".side-by-side",
      field(t("Date", "日期"), day),
      event.takes === "period" && field(t("Until", "截止日"), bound("until", { type: "date" })),
      event.takes && event.takes !== "period" ? field(event.unit ? `${valueName} (${event.unit})` : valueName, bound("value", { placeholder })) : field(t("Time", "时间"), bound("time", { type: "time" })),
      event.repeats && field(t("Which of the series", "期次"), bound("member", { placeholder: t("Optional", "选填") })),
    ),
    slider,
  );
}
