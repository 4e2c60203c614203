// The EIP-712 digest of the registry's messages, which are flat. A key signs this, and never a digest that it is handed.

import { concat, fromHex, toWord, utf8 } from "./bytes.js";
import { keccak } from "./keccak.js";

function sized(value, length) {
  const bytes = fromHex(value);
  if (bytes.length !== length) throw new RangeError(`not ${length} bytes`);
  return bytes;
}

function encode(type, value) {
  if (type === "string") return keccak(utf8(value));
  if (type === "bytes") return keccak(fromHex(value));
  if (type === "bytes32") return sized(value, 32);
  if (type === "address") return concat(new Uint8Array(12), sized(value, 20));
  const bits = type.match(/^uint(\d+)$/)?.[1];
  if (!bits || BigInt(value) >> BigInt(bits)) throw new RangeError(`not a ${type}`);
  return toWord(BigInt(value));
}

function hashStruct(name, fields, values) {
  const signature = `${name}(${fields.map((field) => `${field.type} ${field.name}`).join(",")})`;
  return keccak(concat(keccak(utf8(signature)), ...fields.map((field) => encode(field.type, values[field.name]))));
}

export function digestOf({ types, primaryType, domain, message }) {
  const separator = hashStruct("EIP712Domain", types.EIP712Domain, domain);
  return keccak(concat([0x19, 0x01], separator, hashStruct(primaryType, types[primaryType], message)));
}
