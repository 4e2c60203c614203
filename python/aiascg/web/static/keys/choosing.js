// Choosing the key that signs for one's side.

import { put, Refusal } from "../core/api.js";
import { ask, dialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { shortAddress } from "../core/format.js";
import { t } from "../core/language.js";
import { announce } from "../core/revising.js";
import { actions, button, choice, field, input } from "../core/widgets.js";
import { addresses, makeKey, saveKeystore, unlock } from "./ring.js";
import { keystoreField, passphraseField } from "./signer.js";
import { hasWallet, walletAccount } from "./wallet.js";

const SHORTEST_PASSPHRASE = 10;

async function newKey() {
  const secret = (name) => input(name, { type: "password", required: true, minlength: SHORTEST_PASSPHRASE, autocomplete: "new-password" });
  const hint = t(`At least ${SHORTEST_PASSPHRASE} characters. Nobody can reset it.`, `至少 ${SHORTEST_PASSPHRASE} 个字符。遗忘后任何人均无法重置。`);
  const fields = [field(t("Passphrase", "口令"), secret("passphrase"), hint), field(t("Passphrase again", "再次输入口令"), secret("again"))];
  const address = await ask(t("Make a key", "创建密钥"), fields, t("Make the key", "创建密钥"), ({ passphrase, again }) => {
    if (passphrase !== again) throw new Refusal(t("The two passphrases differ.", "两次输入的口令不一致。"));
    return makeKey(passphrase);
  });
  saveKeystore(address);
  const advice = t(
    "The key file has gone to your downloads. Keep it as you would the company seal: if this browser's data is cleared, it is the only copy.",
    "密钥文件已保存至下载文件夹。请像保管公章一样妥善保管：浏览器数据一旦清除，该文件即为唯一副本。",
  );
  const saved = choice("saved", "yes", t("I have the file, and I know its passphrase", "我已保存该文件，并牢记口令"), { type: "checkbox", required: true });
  const content = [h("p", advice), saved, h("p", button(t("Save the file again", "重新保存文件"), () => saveKeystore(address)))];
  return ask(t("Keep your key file", "请保管密钥文件"), content, t("Use this key", "使用此密钥"), () => address);
}

const openKey = () =>
  ask(t("Open a key file", "打开密钥文件"), [keystoreField(true), passphraseField(true)], t("Use this key", "使用此密钥"), (given) =>
    unlock(given.keystore, given.passphrase));

function ways(embedded, current) {
  const ofWallet = embedded
    ? t("Most wallets will not sign for this server's built-in chain.", "多数钱包不支持为本服务器的内置链签名。")
    : t("The account that your wallet has selected.", "使用钱包当前选定的账户。");
  const known = addresses().filter((address) => address !== current?.toLowerCase());
  return [
    ...known.map((address) => [
      t(`Use the key ${shortAddress(address)}`, `使用密钥 ${shortAddress(address)}`),
      t("It is in this browser already.", "该密钥已保存在本浏览器中。"),
      () => address,
    ]),
    [t("Make a key", "创建密钥"), t("It is made in this browser, and saved as an encrypted file.", "在本浏览器中生成，并保存为加密文件。"), newKey],
    [t("Open a key file", "打开密钥文件"), t("One that was made here or on the command line.", "此前在网页或命令行中创建的文件。"), openKey],
    ...(hasWallet() ? [[t("Use my wallet", "使用我的钱包"), ofWallet, walletAccount]] : []),
  ];
}

export async function chooseKey(deal, { embedded, address: current }) {
  const promise = t("The key never leaves your device. The server learns only its address.", "密钥始终留在您的设备上，服务器仅获知其地址。");
  const way = await dialog(t("Your side's key", "贵方的签署密钥"), (done, cancel) => [
    h("p", promise),
    h(".ways", ways(embedded, current).map(([name, hint, run]) => button([h("strong", name), h("span.hint", hint)], () => done(run)))),
    actions(button(t("Cancel", "取消"), cancel)),
  ]);
  const revised = await put(`${deal.path}/key`, { address: await way() });
  await announce({ ...revised, changes: [] });
}
