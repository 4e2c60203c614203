// The bar at the top of every page.

import { adopt, patch, session } from "./api.js";
import { fill, h } from "./dom.js";
import { lang, languageTag, setLanguage, t } from "./language.js";
import { refresh } from "./router.js";
import { link, quiet } from "./widgets.js";

const other = () => (lang === "zh" ? "en" : "zh");

async function switchLanguage() {
  if (session.user) adopt({ user: await patch("/me", { lang: other() }) });
  else setLanguage(other());
  await refresh();
  document.getElementById("language").focus();
}

export function drawMasthead() {
  const { user } = session;
  const skip = quiet(t("Skip to the content", "跳至正文"), () => document.getElementById("main").focus());
  fill(
    document.getElementById("masthead"),
    h(".skip", skip),
    link("/", [h("img", { src: new URL("../icon.svg", import.meta.url), alt: "" }), "aiascg"], { class: "brand" }),
    h(
      "nav",
      { "aria-label": t("Site", "站点") },
      user && link("/", t("Contracts", "合同")),
      user && link("/account", user.name || t("Account", "账户"), { class: "person" }),
      quiet(t("中文", "English"), switchLanguage, { id: "language", lang: languageTag(other()) }),
    ),
  );
}
