// One's own name, devices, keys and tokens.

import { adopt, getAll, patch, post, remove, session } from "../core/api.js";
import { ask, tell } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { localDay, localTime } from "../core/format.js";
import { t } from "../core/language.js";
import { refresh } from "../core/router.js";
import { actions, button, card, cardWith, copyable, field, form, input, quiet, toast } from "../core/widgets.js";
import { addresses, forget, saveKeystore } from "../keys/ring.js";

export default async function accountPage(visit) {
  visit.title = t("Account", "账户");
  return h(".narrow", h("h1", visit.title), profile(), devices(), keys(), tokens(await getAll("/tokens")));
}

function profile() {
  const name = field(t("Your name", "您的姓名"), input("name", { value: session.user.name, required: true, maxlength: 100 }));
  return card(t("Profile", "个人资料"), form(name, t("Save", "保存"), async (values) => {
    adopt({ user: await patch("/me", values) });
    await refresh();
    toast(t("Saved.", "已保存。"));
  }));
}

function devices() {
  const makeLink = async () => {
    const { url, expires } = await post("/sign-in-links");
    const limit = t(`It works once, until ${localTime(expires)}. Whoever opens it is signed in as you.`, `链接仅可使用一次，${localTime(expires)} 前有效。任何人打开后均将以您的身份登录。`);
    await tell(t("Sign in on another device", "在其他设备登录"), [copyable(t("Link", "链接"), url), h("p", limit)]);
  };
  const signOut = async () => {
    const warning = t("To come back you will need a new link, from another of your devices or from whoever runs this server.", "再次登录需要新的链接，可由您的其他设备生成，或向服务器管理人索取。");
    await ask(t("Sign out", "退出登录"), h("p", warning), t("Sign out", "退出登录"), () => remove("/session"));
    location.assign("/sign-in");
  };
  return card(t("Devices", "设备"), actions(button(t("Sign in on another device", "在其他设备登录"), makeLink), button(t("Sign out", "退出登录"), signOut)));
}

function keys() {
  const drop = async (address) => {
    const warning = t("Without its file, nobody can sign with this key again.", "如未保存密钥文件，该密钥将永远无法再用于签署。");
    await ask(t("Remove the key from this browser", "从本浏览器移除密钥"), h("p", warning), t("Remove", "移除"), () => forget(address));
    await refresh();
  };
  const row = (address) =>
    h("li.listed", h("code", address), actions(quiet(t("Save its file", "保存密钥文件"), () => saveKeystore(address)), quiet(t("Remove", "移除"), () => drop(address))));
  const none = h("p.muted", t("None. You make one when you first sign a contract.", "暂无。首次签署合同时即可创建。"));
  return card(t("Keys in this browser", "本浏览器中的密钥"), addresses().length ? h("ul.rows", addresses().map(row)) : none);
}

function tokens(all) {
  const make = async () => {
    const fields = [
      field(t("What it is for", "用途"), input("name", { required: true, maxlength: 100 })),
      field(t("Days of validity", "有效天数"), input("days", { type: "number", value: 90, min: 1, max: 3660, required: true })),
    ];
    const { token } = await ask(t("New token", "新建令牌"), fields, t("Make the token", "创建令牌"), ({ name, days }) => post("/tokens", { name, days: Number(days) }));
    await refresh();
    await tell(t("New token", "新建令牌"), [copyable(t("Token", "令牌"), token), h("p", t("It is shown only this once.", "令牌仅显示这一次。"))]);
  };
  const row = ({ id, name, expires }) =>
    h("li.listed", h("div", name, h("p.hint", t(`Until ${localDay(expires)}`, `有效期至 ${localDay(expires)}`))), quiet(t("Revoke", "撤销"), () => remove(`/tokens/${id}`).then(refresh)));
  const about = t("A token lets your company's systems act as you. It cannot sign.", "令牌可供贵公司的系统以您的身份操作，但不能用于签署。");
  return cardWith(t("Tokens for programs", "程序令牌"), button(t("New token", "新建令牌"), make), h("p.muted", about), all.length > 0 && h("ul.rows", all.map(row)));
}
