// Web3 Secret Storage, version 3. It is the twin of `workspace/keystore.py`, and has the same cost and limits.

import { concat, fromHex, randomBytes, toHex, utf8 } from "./bytes.js";
import { keccak } from "./keccak.js";
import { addressOf } from "./secp256k1.js";

const SCRYPT_COST = 2 ** 17;
const MAX_SCRYPT_MEMORY = 2 ** 30;
const MAX_KDF_WORK = 2 ** 24;

async function pbkdf2(password, salt, iterations, length) {
  const key = await crypto.subtle.importKey("raw", password, "PBKDF2", false, ["deriveBits"]);
  return new Uint8Array(await crypto.subtle.deriveBits({ name: "PBKDF2", hash: "SHA-256", salt, iterations }, key, 8 * length));
}

async function scrypt(password, salt, { n, r, p }) {
  const isSane = [n, r, p].every((each) => Number.isInteger(each) && each > 0) && n > 1 && (n & (n - 1)) === 0;
  if (!isSane || n * r * p > MAX_KDF_WORK || 128 * r * (n + p) > MAX_SCRYPT_MEMORY + 2 ** 20) throw new RangeError("scrypt's cost");
  const blocks = await pbkdf2(password, salt, 1, 128 * r * p);
  const worker = new Worker(new URL("scrypt-worker.js", import.meta.url));
  const mixed = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => reject(new Error(event.message ?? "scrypt could not start"));
    worker.postMessage({ blocks, n, r });
  }).finally(() => worker.terminate());
  return pbkdf2(password, mixed, 1, 32);
}

function derive(passphrase, kdf, params) {
  const [password, salt] = [utf8(passphrase), fromHex(params.salt)];
  if (kdf === "scrypt") return scrypt(password, salt, params);
  if (kdf === "pbkdf2" && params.c > 0 && params.c <= MAX_KDF_WORK) return pbkdf2(password, salt, params.c, 32);
  throw new RangeError("the key derivation");
}

async function aesCtr(derived, counter, data) {
  const key = await crypto.subtle.importKey("raw", derived.slice(0, 16), "AES-CTR", false, ["encrypt"]);
  return new Uint8Array(await crypto.subtle.encrypt({ name: "AES-CTR", counter, length: 128 }, key, data));
}

const mac = (derived, ciphertext) => toHex(keccak(concat(derived.slice(16), ciphertext)));

export async function encrypt(secret, passphrase) {
  const kdfparams = { salt: toHex(randomBytes(32)), dklen: 32, n: SCRYPT_COST, r: 8, p: 1 };
  const iv = randomBytes(16);
  const derived = await derive(passphrase, "scrypt", kdfparams);
  const ciphertext = await aesCtr(derived, iv, secret);
  const cipher = { cipher: "aes-128-ctr", cipherparams: { iv: toHex(iv) }, ciphertext: toHex(ciphertext) };
  const sealed = { ...cipher, kdf: "scrypt", kdfparams, mac: mac(derived, ciphertext) };
  return JSON.stringify({ version: 3, id: crypto.randomUUID(), address: addressOf(secret).slice(2), crypto: sealed });
}

/** The secret, or null for a wrong passphrase. It throws if `text` is no keystore. */
export async function decrypt(text, passphrase) {
  const keystore = JSON.parse(text);
  const sealed = keystore.crypto ?? keystore.Crypto;
  if (keystore.version !== 3 || sealed.cipher !== "aes-128-ctr" || sealed.kdfparams.dklen !== 32) throw new RangeError("the version");
  const ciphertext = fromHex(sealed.ciphertext);
  // ethers normalises a passphrase, which changes full-width punctuation, and geth does not.
  for (const spelling of new Set([passphrase, passphrase.normalize("NFKC")])) {
    const derived = await derive(spelling, sealed.kdf, sealed.kdfparams);
    if (mac(derived, ciphertext) === toHex(fromHex(sealed.mac))) return aesCtr(derived, fromHex(sealed.cipherparams.iv.padStart(32, "0")), ciphertext);
  }
  return null;
}
