// Reads typed data on stdin, and prints what viem hashes and signs for each.
import { readFileSync } from "node:fs";
import { hashTypedData } from "viem";
import { privateKeyToAccount } from "viem/accounts";

const { key, requests } = JSON.parse(readFileSync(0, "utf8"));
const account = privateKeyToAccount(key);
const answers = requests.map(async (request) => [hashTypedData(request), await account.signTypedData(request)]);
console.log(JSON.stringify(await Promise.all(answers)));
