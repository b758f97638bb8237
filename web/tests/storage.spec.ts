import { readFileSync } from "node:fs";
import { join } from "node:path";
import { nudge, press, SMALL_BOARD, tile, tileNames } from "./support/mines";
import { TableHand } from "./support/raid";
import { expect, Site, test } from "./support/site";

type Slots = Record<string, string>;

/** What the first release stored. Every later one must open it, so it is never remade. */
const VERSION_1 = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/storage-v1.json"), "utf8")) as Slots;

async function fill(site: Site, slots: Slots): Promise<void> {
  await site.open();
  await site.page.evaluate((slots) => void Object.assign(localStorage, slots), slots);
  await site.reload();
}

test("everything that version 1 stored opens whole", async ({ site, page }) => {
  await fill(site, VERSION_1);
  await expect(site.button("Mute")).toHaveAttribute("aria-pressed", "true");

  await site.open("mines");
  await expect(page.getByRole("timer")).toHaveText("0:07");
  await expect(page.getByRole("img", { name: "Mines left: 14" })).toBeVisible();
  await press(site, /levels and records/);
  await expect(page.getByRole("radio", { checked: true }).first()).toHaveAccessibleName(/^Medium/);
  await expect(page.getByRole("radio").first()).toHaveAccessibleName(/Best 0:12\.3/);

  await site.open("handheld");
  await expect(site.announced).toHaveText(/Press fire|Column/);
  await site.pass(100);
  if (!(await site.announced.textContent())?.includes("Column")) await nudge(site, "Space");
  await expect(site.announced).toHaveText(/flagged\. 4 mines left/);

  await site.open("raid");
  await expect(page.getByRole("region", { name: "Score" })).toHaveText("Blue (you) 3Yellow (normal bot) 3");

  // Blue owns three spaces, and Yellow has landed in secret.
  await site.open("table");
  await expect(page.getByRole("slider")).toHaveValue("10");
  const hand = new TableHand(site);
  await hand.until(/Yellow has landed/);
  await hand.tap(0, 3);
  await hand.until(/Blue wins with 3 spaces/);
  await expect(site.notice).toHaveCount(0);
});

test("damaged or newer saves are set aside with a message", async ({ site, page }) => {
  const spoil = ([key, text]: [string, string], index: number): [string, string] => [
    key,
    index % 2 ? text.slice(0, -9) : text.replace('"version":1', '"version":99'),
  ];
  const spoilt = Object.entries(VERSION_1).map(spoil);
  await fill(site, Object.fromEntries(spoilt));
  for (const view of ["mines", "handheld", "raid", "table"]) {
    await site.open(view);
    await page.locator(`main.${view}`).waitFor();
  }
  await expect(site.notice).toHaveText(spoilt.map(() => /cannot be opened: (it is damaged|a newer Kilocade)/));
  for (const [key, text] of spoilt) {
    expect(await page.evaluate((key) => localStorage.getItem(`${key}.unreadable-1`), key)).toBe(text);
  }
});

/** Makes a move, and shows that the game lasts a visit to another view. */
async function playOn(site: Site): Promise<void> {
  await tile(site, 40).click();
  await site.page.getByRole("link", { name: "Handheld" }).click();
  await site.page.getByRole("application").waitFor();
  await site.page.getByRole("link", { name: "Board" }).click();
  await expect(tile(site, 40)).toHaveAccessibleName("empty");
}

test("full storage gets one message and a playable page", async ({ site, page }) => {
  await site.open("mines");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("ballast", (localStorage.getItem("ballast") ?? "") + "x".repeat(size));
      } catch {
        // Half as much may fit.
      }
    }
  });
  await playOn(site);
  await expect(site.notice).toHaveText(/storage is full/);
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();
});

test("blocked storage gets one message and a playable page", async ({ site, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  });
  await site.open("mines");
  await playOn(site);
  await expect(site.notice).toHaveText(/blocks storage/);
  await site.audit();
});

test("a tab follows its game into another, and keeps it when that one opens a link", async ({ site, page }) => {
  await site.open("mines");
  await tile(site, 40).click();
  const other = new Site(await page.context().newPage(), site.host);
  await other.open("mines");
  await other.page.getByRole("gridcell", { name: "covered" }).first().click({ button: "right" });
  await expect(page.getByRole("img", { name: "Mines left: 9" })).toBeVisible();
  const own = await tileNames(site);

  await other.open(`mines?board=${SMALL_BOARD}`);
  // The first tab's clock would have stored its game again by now.
  await site.pass(2000);
  await other.reload();
  await expect(other.page.getByRole("gridcell")).toHaveCount(24);
  expect(await tileNames(site)).toEqual(own);
  await press(other, "More", /^Shelf/, /^Easy/);
  expect(await tileNames(other)).toEqual(own);
});
