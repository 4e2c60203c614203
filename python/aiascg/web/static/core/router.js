// Moves between pages, and draws a page again without losing the person's place.

import { fill, h } from "./dom.js";
import { t } from "./language.js";
import { actions, button, link, problem } from "./widgets.js";

const main = document.getElementById("main");
let pageAt;
let current;

/** A page names itself with `title`, and hands over its slow parts, so that the rest can be read meanwhile. */
class Visit {
  title = "";
  parts = [];
  followers = [];
  left = new AbortController();
  isFirst = !current;

  constructor(isRefresh) {
    this.isRefresh = isRefresh;
  }

  /** A first visit does not wait for `content`. A refresh does, lest the page jump. */
  later(place, content) {
    this.parts.push(settle(place, content));
    return place;
  }

  /** `load` starts only once the page is painted. */
  afterwards(place, load) {
    this.followers.push(() => settle(place, load()));
    return place;
  }
}

const settle = (place, content) =>
  content.then((shown) => shown !== undefined && fill(place, shown), (error) => fill(place, problem(error)));

/** A hidden tab paints nothing, so it is not waited for. */
export const painted = () =>
  new Promise((resolve) => (document.hidden ? setTimeout(resolve) : requestAnimationFrame(() => setTimeout(resolve))));

async function show(isRefresh) {
  current?.left.abort();
  const visit = (current = new Visit(isRefresh));
  main.ariaBusy = "true";
  let page = await pageAt(location.pathname, visit).catch((error) => error);
  // A lapsed session has just been forgotten, so this time the page is the sign-in.
  if (page.status === 401) page = await pageAt(location.pathname, visit).catch((error) => error);
  if (isRefresh) await Promise.all(visit.parts);
  if (visit !== current) return;
  const restore = isRefresh ? keptPlace() : () => window.scrollTo(0, 0);
  fill(main, page instanceof Error ? failure(page) : page);
  document.title = [visit.title, "aiascg"].filter(Boolean).join(" · ");
  restore();
  if (!isRefresh && !visit.isFirst) main.focus({ preventScroll: true });
  follow(visit);
}

async function follow(visit) {
  await painted();
  const followers = visit.followers.map((begin) => begin());
  await Promise.all(visit.parts);
  if (visit === current && !visit.isRefresh) showAnchor();
  await Promise.all(followers);
  if (visit === current) main.ariaBusy = "false";
}

function failure(error) {
  const ways = actions(button(t("Try again", "重试"), refresh), link("/", t("Go to your contracts", "返回合同列表")));
  return h(".narrow", h("h1", t("This page cannot be shown", "无法显示此页面")), problem(error), ways);
}

const keyed = (key) => main.querySelector(`[data-key="${CSS.escape(key)}"]`);

function keptPlace() {
  const open = [...main.querySelectorAll("details[open][data-key]")].map((each) => each.dataset.key);
  const around = [];
  for (let at = document.activeElement; at; at = at.parentElement) if (at.dataset.key) around.push(at.dataset.key);
  const top = window.scrollY;
  // Rows out of sight have only an estimated height, so the place is that of a row and not a distance from the top.
  const row = top > 0 && [...main.querySelectorAll("article[data-key]")].find((each) => each.getBoundingClientRect().bottom > 0);
  const offset = row && row.getBoundingClientRect().top;
  return () => {
    for (const key of open) keyed(key)?.setAttribute("open", "");
    const same = row && keyed(row.dataset.key);
    window.scrollTo(0, same && !same.hidden ? window.scrollY + same.getBoundingClientRect().top - offset : top);
    if (document.activeElement === document.body) (around.map(keyed).find(Boolean) ?? main).focus({ preventScroll: true });
  };
}

function showAnchor() {
  const target = location.hash && document.getElementById(location.hash.slice(1));
  if (!target) return;
  target.scrollIntoView();
  target.focus({ preventScroll: true });
}

export const refresh = () => show(true);

export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  shownPath = location.pathname;
  return show(false);
}

let shownPath = location.pathname;

function followLink(event) {
  const anchor = event.target.closest("a[href^='/']:not([download], [target])");
  if (!anchor || event.button || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  document.querySelector("dialog")?.close();
  navigate(anchor.getAttribute("href"));
}

export function start(pages) {
  pageAt = pages;
  document.addEventListener("click", followLink);
  window.addEventListener("popstate", () => {
    const hasToken = ["/sign-in", "/invitation"].includes(location.pathname);
    if (location.pathname !== shownPath || hasToken) navigate(location.href, { replace: true });
  });
  show(false);
}
