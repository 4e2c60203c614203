// A what-if: events with their dates and values, which the server reads as lines of a timeline.

import { post } from "../core/api.js";
import { isZero } from "../core/format.js";

const MOST_ROUNDS = 12;
const MOST_SUPPOSED = 60;
const scenarios = new Map();

/** It lasts while the tab is open, and is never stored. */
export function scenarioOf(deal) {
  if (!scenarios.has(deal.id)) scenarios.set(deal.id, { steps: [], at: "" });
  return scenarios.get(deal.id);
}

export const needsValue = (event) => Boolean(event.takes) && event.takes !== "period" && !(event.takes === "sum" && event.kind !== "fact");

export const withUnit = (event, value) => (event.unit && /^[\d.,\s]+$/.test(value) ? `${value} ${event.unit}` : value);

function lineOf({ day, time, value, until, member }, event, index) {
  const parts = [member && `for ${member}`, until && `until ${until}`, (event.repeats || event.takes === "sum") && `reference ${index + 1}`];
  return [`${day} ${time ?? ""} [${event.name}]${value ? ` = ${withUnit(event, value)}` : ""}`, ...parts.filter(Boolean)].join(", ");
}

/** A step that still lacks its date or value is left out. */
export function rehearse(deal, { steps, at }, events) {
  const isWhole = (step) => step.day && (step.value || !needsValue(events.get(step.subject)));
  const lines = steps.map((step, i) => isWhole(step) && lineOf(step, events.get(step.subject), i)).filter(Boolean);
  return post(`${deal.path}/rehearsal`, { events: lines, at: at || null });
}

/** Each duty is done on its last day, the earliest first, since one sets the next running. */
export async function supposeOnTime(deal, scenario, events) {
  const has = (row) => scenario.steps.some((step) => step.subject === row.subject && (!step.member || step.member === row.member));
  let statement;
  for (let round = 0; round < MOST_ROUNDS && scenario.steps.length < MOST_SUPPOSED; round++) {
    const last = scenario.steps.map((step) => step.day).sort().at(-1);
    statement = await rehearse(deal, { steps: scenario.steps, at: statement ? last : "" }, events);
    const isOpen = (norm) => norm.modality === "obligation" && ["waiting", "active", "breached"].includes(norm.state) && norm.due && events.has(norm.subject);
    const isKnown = (norm) => events.get(norm.subject).takes !== "sum" || !isZero(norm.amount);
    const [next] = statement.norms.filter((norm) => isOpen(norm) && isKnown(norm) && !has(norm)).sort((a, b) => a.due.localeCompare(b.due));
    if (!next) break;
    const time = next.due.includes("T23:59:59") ? "" : next.due.slice(11, 16);
    scenario.steps.push({ subject: next.subject, member: next.member, day: next.due.slice(0, 10), time, value: "" });
  }
  const day = scenario.steps.at(-1)?.day ?? statement.at.slice(0, 10);
  for (const { subject, member } of statement.awaited.filter((each) => each.measure && events.has(each.subject) && !has(each))) {
    scenario.steps.push({ subject, member, day, value: "" });
  }
}
