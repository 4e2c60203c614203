// Modal dialogs, as promises.

import { h, newId } from "./dom.js";
import { t } from "./language.js";
import { actions, button, Cancelled, form } from "./widgets.js";

/** `build` gets the function that closes the dialog with a result. Any other way out rejects with `Cancelled`. */
export function dialog(title, build, { wide = false } = {}) {
  return new Promise((resolve, reject) => {
    const heading = h("h2", { id: newId() }, title);
    const onclose = () => {
      element.remove();
      reject(new Cancelled());
    };
    const element = h("dialog", { "aria-labelledby": heading.id, class: wide && "wide", onclose }, heading);
    const done = (result) => {
      resolve(result);
      element.close();
    };
    element.append(h("div", build(done, () => element.close())));
    document.body.append(element);
    element.showModal();
  });
}

/** Resolves with what `onSubmit` gives. While it works the dialog stays, so that its result cannot be lost. */
export function ask(title, content, label, onSubmit = (values) => values, options = {}) {
  const build = (done, cancel) => {
    const back = button(t("Cancel", "取消"), cancel);
    const submit = async (values, element) => {
      const stay = (event) => event.preventDefault();
      const frame = element.closest("dialog");
      frame.addEventListener("cancel", stay);
      back.disabled = true;
      try {
        done(await onSubmit(values, element));
      } finally {
        frame.removeEventListener("cancel", stay);
        back.disabled = false;
      }
    };
    return form(content, label, submit, back);
  };
  return dialog(title, build, options);
}

export function tell(title, content, options) {
  const build = (done) => [content, h(".errors"), actions(button(t("Close", "关闭"), () => done()))];
  return dialog(title, build, options).catch(() => {});
}
