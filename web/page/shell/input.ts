/** Whether a key is the game's to take, and not meant for a dialog, a button or the browser. */
export function isForGame(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return false;
  if (event.target instanceof HTMLSelectElement) return false;
  const isOnControl = event.target instanceof Element && event.target.closest("a, button") !== null;
  return !(isOnControl && (event.key === " " || event.key === "Enter"));
}

/** Gives the focus to the part of the view that takes the game's keys. */
export function focusGame(): void {
  document.querySelector<HTMLElement | SVGElement>("[data-first-focus]")?.focus({ preventScroll: true });
}

/** Whether the player last used the keys, and not a mouse or a finger. */
export function isByKeys(): boolean {
  return document.body.classList.contains("by-keys");
}

/** The key in lower case. A letter of another alphabet is the Latin one in its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  const isForeign = /^Key.$/.test(code) && /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeign ? code.slice(-1) : key).toLowerCase();
}

/** The step right and down that an arrow key asks for. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const WASD: Record<string, string | undefined> = { w: "ArrowUp", a: "ArrowLeft", s: "ArrowDown", d: "ArrowRight" };

/** The same for an arrow key or one of WASD. */
export function stepOf(event: KeyboardEvent): [number, number] | undefined {
  return ARROWS[WASD[keyOf(event)] ?? event.key];
}

/** Keeps the browser from making a gesture of a touch: after a quick drag, it would swallow the next tap. */
export function keepTouch(event: TouchEvent): void {
  if (event.cancelable) event.preventDefault();
}

// A game takes the focus when it opens. Its cursor is shown only once keys are in use.
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => document.body.classList.toggle("by-keys", type === "keydown"), { capture: true });
}
