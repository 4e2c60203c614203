// Signing anything: the person sees what it is, and their own key or wallet signs it.

import { post, Refusal } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { shortAddress, withoutHex } from "../core/format.js";
import { say, t } from "../core/language.js";
import { refresh } from "../core/router.js";
import { bullets, field, fold, input, notice, pairs, toast } from "../core/widgets.js";
import { toHex } from "./bytes.js";
import { secretOf, stored, unlock } from "./ring.js";
import { sign } from "./secp256k1.js";
import { digestOf } from "./typed-data.js";
import { hasWallet, signWithWallet } from "./wallet.js";

export const passphraseField = (required) =>
  field(t("Passphrase", "口令"), input("passphrase", { type: "password", required, autocomplete: "current-password" }));

export const keystoreField = (required) =>
  field(t("Key file", "密钥文件"), input("keystore", { type: "file", required }));

/** The digest, once it is certain that the message is the registry's, of the kind meant, and for this signer. */
function checkedDigest({ typed_data: typed, digest, signer }, kinds) {
  const own = digestOf(typed);
  const fits = typed.domain.name === "aiascg" && kinds.includes(typed.primaryType) && typed.message.signer === signer;
  if (fits && `0x${toHex(own)}` === digest) return own;
  throw new Refusal(t(
    "The server asked for a signature on something else, so nothing was signed. Tell whoever runs it.",
    "服务器请求签署的内容与本操作不符，因此未予签署。请告知服务器管理人。",
  ));
}

function credentials(signer) {
  if (secretOf(signer)) return [];
  if (stored(signer)) return passphraseField(true);
  const fromFile = [keystoreField(!hasWallet()), passphraseField(!hasWallet())];
  if (!hasWallet()) return [h("p", t("Your side's key is not in this browser. Open its file.", "本浏览器中没有贵方的密钥。请打开密钥文件。")), fromFile];
  return [h("p", t("Your wallet will ask you to confirm.", "钱包将请您确认。")), fold(t("Use a key file instead", "改用密钥文件"), null, fromFile)];
}

async function signatureOf(request, digest, { keystore, passphrase }) {
  const { signer } = request;
  const source = keystore?.name ? keystore : stored(signer);
  if (!source) return signWithWallet(signer, request.typed_data);
  if (passphrase !== undefined && (await unlock(source, passphrase)) !== signer.toLowerCase()) {
    const name = shortAddress(signer);
    throw new Refusal(t(`That file holds another key. Your side signs with ${name}.`, `该文件是另一把密钥。贵方的签署密钥为 ${name}。`));
  }
  if (!secretOf(signer)) throw new Refusal(t("The key has locked itself. Cancel, and start again.", "密钥已自动锁定。请取消后重新操作。"));
  return `0x${toHex(await sign(digest, secretOf(signer)))}`;
}

/** `kinds` are the EIP-712 types that fit the action, and `summary` says it in words. It gives the outcome. */
export async function signRequest(deal, request, { kinds, title, summary }) {
  if (!request.needed) return { report: [t("Your side has signed this already.", "贵方此前已签署。")] };
  const digest = checkedDigest(request, kinds);
  const { domain, message, primaryType } = request.typed_data;
  const signed = Object.entries({ type: primaryType, ...domain, ...message }).map(([name, value]) => [name, h("code", String(value))]);
  const content = [
    summary,
    request.notes.length > 0 && notice("warn", bullets(request.notes)),
    credentials(request.signer),
    fold(t("The data that the key signs", "密钥所签署的数据"), null, pairs(signed)),
  ];
  const party = say(request.party);
  return ask(title, content, t(`Sign for ${party}`, `代表${party}签署`), async (given) => {
    const signature = await signatureOf(request, digest, given);
    return post(`${deal.path}/signatures`, { digest: request.digest, signature });
  });
}

export async function report(outcome) {
  await refresh();
  const lines = outcome.report.length ? outcome.report.map(say).map(withoutHex) : [t("There was nothing to do.", "没有需要处理的事项。")];
  toast(lines.map((line) => h("p", line)));
}
