// Lends localStorage and the database to the keepers, and shows what their store has to say.

import { useLayoutEffect, useRef } from "preact/hooks";
import { attach, type Host, retryStore, storeFailure, storeWarning } from "../../generated/cores";
import { begin, FULL } from "./database";
import { exportGames } from "./export";
import { dismiss, notify } from "./notices";
import { pressAgeMs, screenAgeMs } from "./press";
import { Shared } from "./shared";

const PREFIX = "kilocade.";
const RETRY_MS = 2000;

/** Why something is not in store, for as long as that is so. */
export const failure = new Shared<string | undefined>(undefined);
let isCheckDue = false;
let retry = 0;

/** With no room, an export is the way to keep everything. */
function tell(message: string): void {
  notify(message, message.includes(FULL) ? { label: "Export TinyMinez", run: () => void exportGames() } : undefined);
}

/** What could not be stored lives only in this page. */
function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}

function check(): void {
  isCheckDue = false;
  for (let warning; (warning = storeWarning());) tell(warning);
  const [before, now] = [failure.value, storeFailure()];
  clearTimeout(retry);
  if (now) retry = window.setTimeout(retryStore, RETRY_MS);
  if (now === before) return;
  if (before) dismiss(before);
  if (now) tell(now);
  failure.value = now;
  (now ? addEventListener : removeEventListener)("beforeunload", askBeforeLeaving);
}

/** The store is busy while it calls its storage, so it is asked for news just afterwards. */
function checkSoon(): void {
  if (!isCheckDue) queueMicrotask(check);
  isCheckDue = true;
}

function look<T>(read: () => T, otherwise: T): T {
  checkSoon();
  try {
    return read();
  } catch {
    return otherwise;
  }
}

function change<T>(write: () => T): T {
  checkSoon();
  try {
    return write();
  } catch (cause) {
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    const trouble = isFull ? FULL : "This browser blocks storage";
    throw new Error(`${trouble}. You can play, but what you do now lasts only until you close or reload the page.`, {
      cause,
    });
  }
}

function setAside(key: string): string {
  let serial = 1;
  while (localStorage.getItem(`${key}.unreadable-${serial}`) !== null) serial++;
  localStorage.setItem(`${key}.unreadable-${serial}`, localStorage.getItem(key) ?? "");
  localStorage.removeItem(key);
  return `${key}.unreadable-${serial}`;
}

const host: Host = {
  keys: () =>
    look(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),
  read: (key) => look(() => localStorage.getItem(PREFIX + key), null),
  write: (key, text) => change(() => localStorage.setItem(PREFIX + key, text)),
  remove: (key) => change(() => localStorage.removeItem(PREFIX + key)),
  setAside: (key) => change(() => setAside(PREFIX + key)),
  now: () => Date.now(),
  pressAgeMs,
  screenAgeMs,
};

/** Gives the cores their host. They can do nothing before. */
export function attachStore(): void {
  attach(host, { begin, jobEnded: checkSoon }, Math.random());
}

/**
 * Calls `listener` when another tab may have changed a kind whose name starts with `kind`. A page
 * that comes back from the browser's cache has heard nothing meanwhile.
 */
export function whenStoredElsewhere(kind: string, listener: () => unknown): () => void {
  const stop = new AbortController();
  addEventListener("storage", ({ key }) => (key?.startsWith(PREFIX + kind) ?? true) && listener(), {
    signal: stop.signal,
  });
  addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal: stop.signal });
  return () => stop.abort();
}

/** The same, for as long as the component is shown. */
export function useStoredElsewhere(kind: string, listener: () => unknown): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => whenStoredElsewhere(kind, () => latest.current()), [kind]);
}
