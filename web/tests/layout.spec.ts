// Every view and dialog on small screens, with usual and with large text.

import type { Page } from "@playwright/test";
import { press, SMALL_BOARD, tile } from "./support/mines";
import { landOn, openShore } from "./support/raid";
import { expect, type Site, test } from "./support/site";
import { layoutFaults, SMALL_SCREENS } from "./support/layout";

/** Each goes on from the one before. */
const SCREENS: Record<string, (site: Site, page: Page) => Promise<unknown>> = {
  home: (site) => site.open(),
  board: (site) => site.open(`mines?board=${SMALL_BOARD}`),
  loss: async (site) => tile(site, 4).click(),
  playback: (site) => press(site, "Watch"),
  more: (site) => press(site, "Stop watching", "More"),
  statistics: async (site, page) => {
    await press(site, /^Statistics/);
    // The database answers a moment later.
    await page.getByRole("table").first().waitFor();
  },
  refusal: async (site, page) => {
    await press(site, "Close", /levels and records/);
    await page.getByRole("radio", { name: "Custom" }).check();
    await page.getByLabel("mines", { exact: true }).fill("9999");
    await press(site, "Start");
    await expect(site.notice).toBeInViewport({ ratio: 0.9 });
  },
  help: (site) => press(site, "Close", "More", /^Rules/),
  open: (site) => press(site, "Close", "More", /^Open/),
  position: async (site, page) => {
    await page.getByRole("textbox").fill("001?\n112?\n????");
    await press(site, "Open");
  },
  lessons: (site) => press(site, "Close the position", "More", /^Lessons/),
  lesson: (site) => press(site, /^4\./),
  shelf: (site) => press(site, "More", /^Daily board/, "More", /^Shelf/),
  "daily line": async (site, page) => {
    await press(site, "Close");
    for (let tile = 0; !(await site.button("Share").isVisible()); tile++) await page.locator(`#tile-${tile}`).click();
    await press(site, "Share");
  },
  handheld: async (site) => (await press(site, "Close"), site.open("handheld")),
  match: (site) => site.open("raid"),
  "rule of spreading": async (site, page) => {
    await landOn(site, openShore(site).first());
    await site.passUntil(page.locator(".words"), /Spread/);
  },
  "set-up": async (site, page) => {
    await press(site, "New match");
    if (Number(page.viewportSize()?.height) > 520) await expect(site.button("Set sail")).toBeInViewport({ ratio: 1 });
    await site.button(/^5\./).scrollIntoViewIfNeeded();
    await expect(site.button("Close")).toBeInViewport({ ratio: 1 });
  },
  table: async (site) => (await press(site, "Close"), site.open("table")),
  flashing: (site) => site.open("flash"),
};

for (const { width, height } of SMALL_SCREENS) {
  test.describe(`${width}x${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true });
    test("nothing is covered, cut or off the screen", async ({ site, page }) => {
      for (const [name, reach] of Object.entries(SCREENS)) {
        await reach(site, page);
        expect.soft(await layoutFaults(page, `${name}-${width}`), name).toEqual([]);
        await site.settle();
      }
    });
  });
}
