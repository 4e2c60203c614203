// Which page belongs to which address.

import { restoreSession, session } from "./core/api.js";
import { contractPage } from "./core/contract.js";
import { t } from "./core/language.js";
import { drawMasthead } from "./core/masthead.js";
import { start } from "./core/router.js";
import { empty, link } from "./core/widgets.js";

const TABS = {
  review: () => import("./review/page.js"),
  negotiate: () => import("./negotiate/page.js"),
  rehearse: () => import("./statement/rehearse.js"),
  sign: () => import("./sign/page.js"),
  copy: () => import("./sign/copy.js"),
  follow: () => import("./follow/page.js"),
};

async function pageAt(path, visit) {
  if (path === "/invitation") return (await import("./contracts/entry.js")).invitationPage(visit);
  if (path === "/sign-in" || !session.user) return (await import("./contracts/entry.js")).signInPage(visit);
  if (path === "/") return (await import("./contracts/page.js")).default(visit);
  if (path === "/account") return (await import("./contracts/account.js")).default(visit);
  const [, id, tab] = path.match(/^\/contracts\/([\w-]+)(?:\/(\w+))?$/) ?? [];
  if (id && (!tab || Object.hasOwn(TABS, tab))) return contractPage(id, tab, TABS, visit);
  return empty(t("There is no such page", "页面不存在"), "", link("/", t("Go to your contracts", "返回合同列表")));
}

let restored = false;
start(async (path, visit) => {
  if (!restored) await restoreSession();
  restored = true;
  drawMasthead();
  return pageAt(path, visit);
});
