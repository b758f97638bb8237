// Looking for what a small screen or large text hides.

import type { Page } from "@playwright/test";

export const SMALL_SCREENS = [
  { width: 360, height: 640 },
  { width: 375, height: 553 },
  { width: 640, height: 360 },
];

/** Runs in the page. */
function findFaults(): string[] {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = [document.documentElement, root]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.tagName} is ${box.scrollWidth} px wide`);
  const parts = root.querySelectorAll<HTMLElement>("button, .button, a, p, h1, h2, h3, li, select, textarea, .choice");
  for (const part of parts) {
    if (!part.checkVisibility() || part.closest(".unseen, svg, .whole-card") || part.offsetHeight === 0) continue;
    // It is there for screen readers alone.
    if (getComputedStyle(part).clipPath === "inset(50%)") continue;
    const name = `${part.tagName} ${(part.ariaLabel ?? part.textContent).slice(0, 30)}`;
    const isInline = getComputedStyle(part).display === "inline";
    if (!isInline && part.scrollWidth > part.clientWidth + 2) faults.push(`${name} overflows`);
    if (part instanceof HTMLTextAreaElement && part.readOnly && part.scrollHeight > part.clientHeight + 2)
      faults.push(`${name} is cut`);
    // As a player would scroll to it: no further than it takes.
    part.scrollIntoView({ block: "nearest" });
    const box = part.getClientRects()[0] ?? part.getBoundingClientRect();
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const top = document.elementFromPoint(box.x + box.width / 2, y);
    // A card is one link, which lies unseen over its words.
    const isCovered = !top || !(part.contains(top) || top.contains(part) || top.matches(".whole-card"));
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${name} is off the screen`);
    else if (isCovered && getComputedStyle(part).pointerEvents !== "none") faults.push(`${name} is covered`);
  }
  return faults;
}

/** The faults with text at 100% and at 200%. With SCREENSHOTS set to a folder, it keeps a picture of each. */
export async function layoutFaults(page: Page, name: string): Promise<string[]> {
  const faults: string[] = [];
  for (const percent of [200, 100]) {
    await page.evaluate((percent) => (document.documentElement.style.fontSize = `${percent}%`), percent);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${percent}.png` });
    faults.push(...(await page.evaluate(findFaults)).map((fault) => `${percent}%: ${fault}`));
  }
  return faults;
}
