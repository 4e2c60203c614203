// Bytes, hex and big-endian numbers.

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export function fromHex(text) {
  const digits = text.replace(/^0x/, "");
  if (digits.length % 2 || /[^0-9a-f]/i.test(digits)) throw new RangeError("not hexadecimal");
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

export const toNumber = (bytes) => BigInt(`0x0${toHex(bytes)}`);

export function toWord(number) {
  if (number < 0n || number >> 256n) throw new RangeError("does not fit 32 bytes");
  return fromHex(number.toString(16).padStart(64, "0"));
}

export const concat = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));

export const utf8 = (text) => new TextEncoder().encode(text);

export const randomBytes = (length) => crypto.getRandomValues(new Uint8Array(length));
