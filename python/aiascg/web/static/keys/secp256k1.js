// ECDSA on secp256k1, which WebCrypto lacks. Nonces follow RFC 6979, so signatures equal libsecp256k1's byte for byte.
// BigInt is not constant in time, so secrets are masked with random numbers before they are multiplied or inverted.

import { concat, randomBytes, toHex, toNumber, toWord } from "./bytes.js";
import { keccak } from "./keccak.js";

const P = 2n ** 256n - 2n ** 32n - 977n;
const N = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
const G = [
  0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798n,
  0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8n,
  1n,
];
const MASK_BYTES = 8;

const mod = (number, by) => ((number % by) + by) % by;
const isScalar = (number) => number > 0n && number < N;

/** By Fermat's little theorem, so that the steps do not depend on the number. */
function invert(number, prime) {
  let result = 1n;
  for (const bit of (prime - 2n).toString(2)) result = (result * result * (bit === "1" ? number : 1n)) % prime;
  return result;
}

/** The complete projective formula of Renes, Costello and Batina (2016): doubling and zero need no case of their own. */
function add([x1, y1, z1], [x2, y2, z2]) {
  const [xx, yy, zz] = [(3n * x1 * x2) % P, (y1 * y2) % P, (21n * z1 * z2) % P];
  const [xy, yz, xz] = [(x1 * y2 + x2 * y1) % P, (y1 * z2 + y2 * z1) % P, (21n * (x1 * z2 + x2 * z1)) % P];
  return [mod(xy * (yy - zz) - yz * xz, P), mod((yy + zz) * (yy - zz) + xx * xz, P), mod(yz * (yy + zz) + xx * xy, P)];
}

/** A Montgomery ladder of fixed length. Adding a multiple of the group's order leaves the product as it is. */
function timesBase(scalar) {
  const masked = scalar + toNumber(randomBytes(MASK_BYTES)) * N;
  const pair = [[0n, 1n, 0n], G];
  for (let place = BigInt(256 + 8 * MASK_BYTES - 1); place >= 0n; place--) {
    const bit = Number((masked >> place) & 1n);
    pair[1 - bit] = add(pair[0], pair[1]);
    pair[bit] = add(pair[bit], pair[bit]);
  }
  const [x, y, z] = pair[0];
  const inverse = invert(z, P);
  return [(x * inverse) % P, (y * inverse) % P];
}

function scalarOf(secret) {
  const scalar = toNumber(secret);
  if (secret.length !== 32 || !isScalar(scalar)) throw new RangeError("not a secp256k1 key");
  return scalar;
}

export function newSecret() {
  const secret = randomBytes(32);
  return isScalar(toNumber(secret)) ? secret : newSecret();
}

/** In lower case. */
export const addressOf = (secret) => `0x${toHex(keccak(concat(...timesBase(scalarOf(secret)).map(toWord))).slice(12))}`;

async function hmac(key, ...parts) {
  const imported = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", imported, concat(...parts)));
}

async function* nonces(secret, hash) {
  let key = new Uint8Array(32);
  let value = new Uint8Array(32).fill(1);
  const stir = async (...parts) => {
    key = await hmac(key, value, ...parts);
    value = await hmac(key, value);
  };
  await stir([0], secret, hash);
  await stir([1], secret, hash);
  for (;;) {
    value = await hmac(key, value);
    if (isScalar(toNumber(value))) yield toNumber(value);
    await stir([0]);
  }
}

/** r, s and v, with the low s that the registry requires. */
export async function sign(digest, secret) {
  const scalar = scalarOf(secret);
  const hash = toNumber(digest) % N;
  for await (const nonce of nonces(secret, toWord(hash))) {
    const [r, y] = timesBase(nonce);
    const mask = toNumber(newSecret());
    const s = (invert((nonce * mask) % N, N) * ((mask * hash + ((mask * scalar) % N) * r) % N)) % N;
    if (!isScalar(r) || !isScalar(s)) continue;
    const isHigh = s > N / 2n;
    return concat(toWord(r), toWord(isHigh ? N - s : s), [27 + (Number(y & 1n) ^ Number(isHigh))]);
  }
}
