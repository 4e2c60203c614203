// The keys of this browser. They are stored encrypted, and an unlocked one is held in memory for a while.

import { Refusal } from "../core/api.js";
import { saveFile } from "../core/dom.js";
import { t } from "../core/language.js";
import { decrypt, encrypt } from "./keystore.js";
import { addressOf, newSecret } from "./secp256k1.js";

const PREFIX = "aiascg.keystore.";
const UNLOCKED_MILLISECONDS = 15 * 60_000;
const LARGEST_FILE = 100_000;
const unlocked = new Map();

export const addresses = () => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));

export const stored = (address) => localStorage.getItem(PREFIX + address.toLowerCase());

export const secretOf = (address) => unlocked.get(address.toLowerCase());

export const saveKeystore = (address) => saveFile(`aiascg-key-${address.slice(2, 10).toLowerCase()}.json`, stored(address), "application/json");

export function forget(address) {
  localStorage.removeItem(PREFIX + address);
  unlocked.delete(address);
}

function requireWebCrypto() {
  if (crypto.subtle) return;
  throw new Refusal(t(
    "Browsers handle keys only on https pages and on this computer's own. Ask whoever runs the server for an https address.",
    "浏览器仅在 https 页面或本机页面中处理密钥。请向服务器管理人索取 https 地址。",
  ));
}

function keep(secret, keystore) {
  const address = addressOf(secret);
  localStorage.setItem(PREFIX + address, keystore);
  unlocked.set(address, secret);
  setTimeout(() => unlocked.get(address) === secret && unlocked.delete(address), UNLOCKED_MILLISECONDS);
  return address;
}

export async function makeKey(passphrase) {
  requireWebCrypto();
  const secret = newSecret();
  return keep(secret, await encrypt(secret, passphrase));
}

/** `source` is a keystore's text or its file. It gives the key's address. */
export async function unlock(source, passphrase) {
  requireWebCrypto();
  const keystore = source instanceof Blob ? await source.slice(0, LARGEST_FILE).text() : source;
  const secret = await decrypt(keystore, passphrase).catch((error) => {
    if (![SyntaxError, TypeError, RangeError].some((kind) => error instanceof kind)) throw error;
    throw new Refusal(t(
      "That file is not a version 3 keystore. Choose the .json file that was saved when the key was made.",
      "该文件不是第 3 版 keystore 密钥文件。请选择创建密钥时保存的 .json 文件。",
    ));
  });
  if (!secret) throw new Refusal(t("The passphrase does not open this key. Type it again.", "口令不正确，无法打开密钥。请重新输入。"));
  return keep(secret, keystore);
}
