// The ways in: a sign-in link and an invitation. Their tokens come after #, so that they reach no log.

import { adopt, post, session } from "../core/api.js";
import { pageOf, titleOf } from "../core/contract.js";
import { h } from "../core/dom.js";
import { localDay } from "../core/format.js";
import { lang, say, t } from "../core/language.js";
import { navigate } from "../core/router.js";
import { field, form, input, link, notice, pairs, problem } from "../core/widgets.js";

const token = () => location.hash.slice(1);

function panel(visit, title, ...content) {
  visit.title = title;
  return h(".narrow", h(".card.entry", h("h1", title), content));
}

export function signInPage(visit) {
  const title = t("Sign in", "登录");
  const isSignIn = location.pathname === "/sign-in";
  if (isSignIn && token() && token() !== "expired") {
    const enter = async () => {
      adopt(await post("/session", { token: token() }));
      // A fresh page holds none of the last person's unlocked keys.
      location.replace("/");
    };
    const name = session.user?.name;
    const swap = session.user && notice("warn", t(`${name || "Someone"} is signed in here, and will be signed out.`, `${name || "其他用户"}已在此登录，继续操作将使其退出。`));
    const care = h("p", t("Go on only if this link was made for you.", "请仅在此链接确为您本人生成时继续。"));
    return panel(visit, title, swap, form(care, title, enter));
  }
  return panel(
    visit,
    title,
    isSignIn && token() && notice("warn", t("That link has been used or has expired.", "该链接已被使用或已过期。")),
    h("p", t("There are no passwords here. You sign in with a link, which works once.", "本站不使用密码。请通过一次性链接登录。")),
    h(
      "ul.bullets",
      h("li", t("If you were invited to a contract, open the invitation.", "如您受邀参与某份合同，请打开邀请链接。")),
      h("li", t("If you are signed in on another device, make a link on its Account page.", "如您已在其他设备登录，请在该设备的“账户”页面生成链接。")),
      h("li", t("Otherwise, ask whoever runs this server for a new link.", "其他情况，请向本服务器的管理人索取新链接。")),
    ),
    session.user && link("/", t("Go to your contracts", "返回合同列表")),
  );
}

export async function invitationPage(visit) {
  const title = t("Invitation", "邀请");
  const invitation = await post("/invitations/preview", { token: token() }).catch((error) => error);
  if (invitation instanceof Error) return panel(visit, title, problem(invitation), link("/", t("Go to your contracts", "返回合同列表")));
  const accept = async ({ name }) => {
    const joined = await post("/invitations/accept", { token: token(), name, lang });
    adopt(joined.session);
    await navigate(pageOf(joined.agreement), { replace: true });
  };
  const name = session.user?.name;
  const who = session.user
    ? name && h("p", t(`You will join as ${name}.`, `您将以“${name}”的身份加入。`))
    : field(t("Your name", "您的姓名"), input("name", { required: true, maxlength: 100, autocomplete: "name" }));
  const facts = pairs([
    [t("Contract", "合同"), titleOf(invitation)],
    [t("From", "邀请人"), [invitation.invited_by, say(invitation.invited_by_party)].filter(Boolean).join(" · ")],
    [t("Your part", "您的身份"), invitation.party ? say(invitation.party) : t("Auditor, who only reads", "审计人（仅可查阅）")],
    [t("Open until", "有效期至"), localDay(invitation.expires)],
  ]);
  const free = h("p.muted", t("Accepting lets you read the contract. It binds you to nothing.", "接受邀请后即可查阅合同，不产生任何合同义务。"));
  return panel(visit, title, facts, form([who, free], t("Accept the invitation", "接受邀请"), accept));
}
