// The small parts that all pages share.

import { Refusal } from "./api.js";
import { fill, h, newId } from "./dom.js";
import { say, t } from "./language.js";

/** Thrown when a person backs out. It ends the action, and nothing is shown. */
export class Cancelled extends Error {}

export const link = (href, label, attributes = {}) => h("a", { href, ...attributes }, label);

export const badge = (label, tone = "") => h("span.badge", { class: tone }, label);

export const notice = (tone, ...content) => h(".notice", { class: tone }, content);

export const actions = (...content) => h(".actions", content);

export const empty = (title, help, ...more) => h(".empty", h("p.empty-title", title), help && h("p", help), more);

export const bullets = (texts) => texts.length > 0 && h("ul.bullets", texts.map((text) => h("li", say(text))));

export const card = (title, ...content) => cardWith(title, null, content);

export const cardWith = (title, tools, ...content) => h("section.card", h(".card-head", h("h2", title), tools), content);

/** With a `key`, it stays open when the page is drawn again. */
export const fold = (title, key, ...content) => h("details.fold", { "data-key": key }, h("summary", title), content);

export const pairs = (rows) =>
  h("dl.pairs", rows.filter((row) => row?.[1]).map(([name, value]) => h("div", h("dt", name), h("dd", value))));

export function problem(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const unforeseen = t(`Something went wrong (${error.message}). Reload the page.`, `出现意外错误（${error.message}）。请重新加载页面。`);
  const message = error instanceof Refusal ? error.message : unforeseen;
  const details = (error.problems ?? []).map((each) => say(each.message)).filter((each) => !message.includes(each));
  return h(".notice.bad", { role: "alert" }, h("p.lines", message), bullets(details));
}

export function toast(...content) {
  const shown = h(".toast", h("div", content));
  shown.append(button("×", () => shown.remove(), { class: "quiet", "aria-label": t("Close", "关闭") }));
  fill(document.getElementById("toasts"), shown);
  if (!shown.querySelector("[role=alert]")) setTimeout(() => shown.remove(), 8000);
}

/** Runs one action at a time. The control stays focusable meanwhile, so the keyboard keeps its place. */
async function attempt(control, action, onError) {
  if (control.ariaDisabled === "true") return;
  control.ariaDisabled = "true";
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Cancelled)) onError(problem(error));
  } finally {
    control.ariaDisabled = null;
  }
}

export function button(label, action, attributes = {}) {
  const showError = (shown) => {
    const place = control.closest("dialog")?.querySelector(".errors");
    return place ? fill(place, shown) : toast(shown);
  };
  const onclick = () => attempt(control, () => action(control), showError);
  const control = h("button", { type: "button", onclick, ...attributes }, label);
  return control;
}

export const primary = (label, action, attributes) => button(label, action, { class: "primary", ...attributes });

export const quiet = (label, action, attributes) => button(label, action, { class: "quiet", ...attributes });

export function field(label, control, hint) {
  control.id ||= newId();
  const help = hint && h("p.hint", { id: newId() }, hint);
  if (help) control.setAttribute("aria-describedby", help.id);
  return h(".field", h("label", { for: control.id }, label), control, help);
}

export const input = (name, attributes = {}) => h("input", { name, autocomplete: "off", ...attributes });

export const textarea = (name, attributes = {}) => h("textarea", { name, rows: 3, ...attributes });

/** `options` are pairs of a value and its label. */
export const select = (name, options, attributes = {}) =>
  h("select", { name, ...attributes }, options.map(([value, label]) => h("option", { value }, label)));

export function choice(name, value, label, { hint, type = "radio", ...attributes } = {}) {
  const words = h("span", label, hint && h("span.hint", hint));
  return h("label.choice", h("input", { type, name, value, ...attributes }), words);
}

/** A refusal appears in the form, and what was typed stays. */
export function form(content, label, onSubmit, ...others) {
  const submit = h("button.primary", { type: "submit" }, label);
  const errors = h(".errors");
  const onsubmit = (event) => {
    event.preventDefault();
    fill(errors);
    const values = Object.fromEntries(new FormData(element));
    const showError = (shown) => fill(errors, shown).scrollIntoView({ block: "nearest" });
    attempt(submit, () => onSubmit(values, element), showError);
  };
  const element = h("form", { onsubmit }, content, errors, actions(submit, others));
  return element;
}

/** A link or a token that is shown once. */
export function copyable(label, text) {
  const box = input("", { value: text, readonly: true, onfocus: () => box.select() });
  const copy = async (control) => {
    box.select();
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(text);
    control.textContent = t("Copied", "已复制");
  };
  return h(".copyable", field(label, box), button(t("Copy", "复制"), copy));
}
