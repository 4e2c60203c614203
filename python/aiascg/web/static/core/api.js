// The JSON API, and who is signed in.

import { pause } from "./dom.js";
import { lang, say, setLanguage, t } from "./language.js";

export const session = { user: null, csrf: null };

/** The query of what the shell preloads, which cannot name a language. */
export const IN_OWN_LANGUAGE = { lang: null };

/** By id. The server's messages name a contract by its id, and people know it by its title. */
export const titles = new Map();
const withTitles = (text) => text.replace(/(?<=“)[\w-]+(?=”)/g, (id) => titles.get(id) || id);

/** A fault whose message is fit to show. */
export class Refusal extends Error {
  constructor(message, { code = "", problems = [], status = 0 } = {}) {
    super(withTitles(say(message)));
    Object.assign(this, { code, problems, status });
  }
}

export function adopt(opened) {
  Object.assign(session, opened);
  if (session.user) setLanguage(session.user.lang);
}

export async function restoreSession() {
  try {
    adopt(await get("/session", IN_OWN_LANGUAGE));
  } catch (error) {
    if (error.status !== 401) throw error;
  }
}

export function address(path, query = {}) {
  const given = Object.entries({ lang, ...query }).filter(([, value]) => value != null && value !== "");
  return `/api${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

async function exchange(url, options) {
  const response = await fetch(url, options).catch(() => null);
  return { response, reply: await response?.json().catch(() => null) };
}

/** They are all read at once, and not each when its turn comes. Each serves one call. */
const preloaded = new Map(
  [...document.querySelectorAll("link[as=fetch]")].map((link) => link.getAttribute("href")).map((url) => [url, exchange(url)]),
);

async function call(method, path, body, query) {
  const headers = method !== "GET" && session.csrf ? { "X-CSRF-Token": session.csrf } : {};
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const url = address(path, query);
  const early = method === "GET" && preloaded.get(url);
  preloaded.delete(url);
  const { response, reply } = await (early || exchange(url, { method, headers, body }));
  if (!response) throw new Refusal(t("The server does not answer. Check your connection and try again.", "服务器无响应。请检查网络后重试。"));
  if (response.ok) return reply;
  const { status } = response;
  if (status === 401) adopt({ user: null, csrf: null });
  const unexplained = t(`The server answered with status ${status}. Try again.`, `服务器返回状态码 ${status}。请重试。`);
  throw new Refusal(reply?.error?.message ?? unexplained, { ...reply?.error, status });
}

export const get = (path, query) => call("GET", path, undefined, query);
export const post = (path, body = {}) => call("POST", path, body);
export const put = (path, body) => call("PUT", path, body);
export const patch = (path, body) => call("PATCH", path, body);
export const remove = (path) => call("DELETE", path);

export async function getAll(path, query = {}) {
  const items = [];
  let cursor;
  do {
    const page = await get(path, { ...query, limit: 500, cursor });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

export async function finished(job, onProgress) {
  while (job.state !== "done") {
    if (job.state === "failed") throw new Refusal(job.error.message, job.error);
    onProgress(job);
    await pause(300);
    job = await get(`/jobs/${job.id}`);
  }
  return job;
}
