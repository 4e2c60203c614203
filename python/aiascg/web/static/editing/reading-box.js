// The box in which a reading is typed: it offers what can come next, and shows faults as they are made.

import { post } from "../core/api.js";
import { debounce, fill, h, newId } from "../core/dom.js";
import { say, t } from "../core/language.js";
import { field, problem, quiet, textarea } from "../core/widgets.js";

const MOST_OFFERS = 40;
const points = (text) => Array.from(text).length;
const units = (text, offset) => Array.from(text).slice(0, offset).join("").length;

export function readingBox(deal, clause, text) {
  const offers = h("ul.offers", { id: newId(), role: "listbox", "aria-label": t("What can come next", "可接续的内容"), hidden: true });
  const faults = h(".faults", { "aria-live": "polite" });
  const box = textarea("readings", { value: text, rows: 6, spellcheck: "false", "aria-autocomplete": "list", "aria-controls": offers.id });
  let offered = [];
  let active = -1;

  function offer(completions, index = -1) {
    [offered, active] = [completions, index];
    const option = (each, i) => {
      const attributes = { id: `${offers.id}-${i}`, role: "option", "aria-selected": String(i === index) };
      return h("li", { ...attributes, onmousedown: (event) => event.preventDefault(), onclick: () => accept(each) }, each.text);
    };
    fill(offers, completions.map(option)).hidden = !completions.length;
    if (index < 0) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", offers.children[index].id);
    offers.children[index].scrollIntoView({ block: "nearest" });
  }

  function accept({ text: words, start, end }) {
    box.setRangeText(words, units(box.value, start), units(box.value, end), "end");
    box.dispatchEvent(new Event("input"));
  }

  const complete = debounce(120, async () => {
    const [typed, place] = [box.value, box.selectionStart];
    const reply = await post(`${deal.path}/readings/complete`, { text: typed, cursor: points(typed.slice(0, place)) }).catch(() => null);
    if (reply && typed === box.value && place === box.selectionStart) offer(reply.completions.slice(0, MOST_OFFERS));
  });

  function fault({ line, column, message }) {
    const go = () => {
      const lines = box.value.split("\n");
      const place = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0) + units(lines[line - 1] ?? "", column - 1);
      box.focus();
      box.setSelectionRange(place, place + 1);
    };
    return h("p.fault", line > 0 && quiet(t(`Line ${line}, column ${column}`, `第 ${line} 行第 ${column} 列`), go), t(": ", "："), say(message));
  }

  const check = debounce(300, async () => {
    const typed = box.value;
    const reply = await post(`${deal.path}/readings/check`, { text: typed, clauses: [clause] }).catch((error) => error);
    if (typed !== box.value) return;
    if (reply instanceof Error) return fill(faults, problem(reply));
    box.ariaInvalid = String(reply.problems.length > 0);
    fill(faults, reply.problems.length ? reply.problems.map(fault) : h("p.sound", t("This can be read.", "释读格式正确。")));
  });

  const changed = (event) => {
    offer([]);
    if (event.isComposing) return;
    complete();
    check();
  };
  box.addEventListener("input", changed);
  box.addEventListener("compositionend", changed);
  box.addEventListener("keydown", (event) => {
    if (!offered.length || event.isComposing) return;
    if (event.key === "ArrowDown") offer(offered, (active + 1) % offered.length);
    else if (event.key === "ArrowUp" && active >= 0) offer(offered, active - 1);
    else if (["Enter", "Tab"].includes(event.key) && active >= 0) accept(offered[active]);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });
  const hint = t("One term to a line. While you type, ↓ and Enter take a suggestion.", "每行一项约定。输入时可按 ↓ 和回车键采用提示。");
  return [field(t("Reading", "释读"), box, hint), h(".assistance", offers, faults)];
}
