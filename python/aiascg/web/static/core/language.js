// Every message is written where it is used, in both languages, so that neither can lack one.

export let lang = localStorage.getItem("aiascg.lang") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const languageTag = (code) => (code === "zh" ? "zh-Hans" : "en");

export function setLanguage(code) {
  lang = code;
  localStorage.setItem("aiascg.lang", code);
  document.documentElement.lang = languageTag(code);
}

export const t = (en, zh) => (lang === "zh" ? zh : en);

/** The server's `{en, zh}`, or a string that is in the person's language already. */
export const say = (text) => (typeof text === "string" ? text : (text?.[lang] ?? ""));

export const count = (number, noun, zh) => t(`${number} ${noun}${number === 1 ? "" : "s"}`, `${number} ${zh}`);

export const listing = (items) => new Intl.ListFormat(t("en-GB", "zh")).format(items);

export function clauseName(id) {
  if (id === "+") return t("Added terms", "附加约定");
  if (id === "0") return t("Opening", "首部");
  return id ? t(`Clause ${id}`, `第 ${id} 条`) : t("Whole contract", "合同整体");
}

setLanguage(lang);
