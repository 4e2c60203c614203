// Times and sums as people write them.

import { lang, t } from "./language.js";

const formats = new Map();

function spell(date, timeZone, withTime) {
  const key = [lang, timeZone, withTime].join();
  if (!formats.has(key)) {
    const time = withTime ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } : {};
    const options = { day: "numeric", month: "short", year: "numeric", timeZone, ...time };
    formats.set(key, new Intl.DateTimeFormat(t("en-GB", "zh-CN"), options));
  }
  return formats.get(key).format(date);
}

/** The clock on the wall in the contract's zone, as if it were UTC. The browser's own zone data has no say. */
export const wallClock = (iso) => new Date(`${iso.slice(0, 19)}Z`);

export const contractDay = (iso) => spell(wallClock(iso), "UTC", false);

/** The end of a day is shown as that day. */
export const contractTime = (iso) => spell(wallClock(iso), "UTC", !iso.includes("T23:59:59"));

export const localDay = (iso) => spell(new Date(iso), undefined, false);

export const localTime = (iso, timeZone) => spell(new Date(iso), timeZone, true);

/** Sums stay strings, for a float would round them. */
function grouped(value) {
  const [whole, fraction] = value.split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** For a box in which a sum is typed. */
export const typedMoney = ({ value, currency }) => `${currency} ${grouped(value)}`;

export function money({ value, currency }) {
  const name = lang === "zh" && { USD: "美元", EUR: "欧元", GBP: "英镑", JPY: "日元", HKD: "港元" }[currency];
  if (lang === "zh" && currency === "CNY") return `人民币${grouped(value)}元`;
  return name ? grouped(value) + name : `${currency}\u00a0${grouped(value)}`;
}

export const isZero = (sum) => !sum || !/[1-9]/.test(sum.value);

export const shortAddress = (address) => `${address.slice(0, 6)}…${address.slice(-4)}`;

/** The server's reports name ids for the command line's sake. Here a record is a row. */
export const withoutRecords = (text) => text.replace(/(?:; record|；记录) 0x\w+| \(record 0x\w+\)|（记录 0x\w+）/g, "");

/** Not for what a person is about to sign, where an address stays whole, to be checked. */
export const withoutHex = (text) =>
  withoutRecords(text)
    .replace(/(?: as agreement|，协议编号) 0x\w+| \(hash 0x\w+\)|（哈希值 0x\w+）/g, "")
    .replace(/(?<=The amendment|修订) 0x\w+/, "")
    .replace(/(?<=embedded chain|内置链) \d+/, "")
    .replace(/0x[0-9a-f]{40,}/gi, shortAddress);
