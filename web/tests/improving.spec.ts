// What TinyMinez offers a player who wants to get better.

import { readFileSync } from "node:fs";
import { press, SMALL_BOARD, tile, tileNames, win } from "./support/mines";
import { expect, PHONE, type Site, test } from "./support/site";

test("a loss is explained, played back, undone and redone", async ({ site, page }) => {
  await site.open(`mines?board=${SMALL_BOARD}`);
  await tile(site, 22).click({ button: "right" });
  const before = await tileNames(site);
  await site.pass(3000);
  await tile(site, 4).click();
  await expect(site.announced).toHaveText(/^Boom!.* That mine was provable/);

  await press(site, "Watch");
  await site.pass(500);
  expect(await tileNames(site)).toEqual(before);
  await press(site, "Next mark");
  await site.reload();
  await expect(site.announced).toHaveText(/^The longest pause came before this move: 3\.0 s\. That mine/);
  await page.keyboard.press("Home");
  await expect(tile(site, 22)).toHaveAccessibleName("covered");

  await press(site, "Stop watching", "Undo");
  expect(await tileNames(site)).toEqual(before);
  await site.reload();
  await press(site, "Redo");
  await expect(tile(site, 4)).toHaveAccessibleName(/^exploded mine/);
  await page.keyboard.press("Control+z");
  expect(await tileNames(site)).toEqual(before);
  await press(site, "Redo", "Watch");
  await site.audit();
});

function setHidden({ page }: Site, hidden: boolean): Promise<void> {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, hidden);
}

test("the clock waits behind a position, also after a look at another tab", async ({ site, page }) => {
  await site.open(`mines?board=${SMALL_BOARD}`);
  await press(site, "More", /^Open/);
  await page.getByRole("textbox").fill("11\n??");
  await press(site, "Open");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await setHidden(site, true);
  await setHidden(site, false);
  await site.pass(9000);
  await page.getByLabel("Mines").fill("2");
  await expect(page.locator(".odds")).toHaveCount(0);
  await page.goBack();
  await expect(page.getByRole("timer")).toHaveText(/^0:0[0-2]$/);
});

test("Master is dealt with deep logic at the first move", async ({ site, page }) => {
  await site.open("mines");
  await press(site, "More", "Levels and logic");
  await page.getByText("Master").click();
  await press(site, "Start");
  await tile(site, 315).click();
  await expect(tile(site, 315)).toHaveAccessibleName("empty");
  expect(await page.evaluate(() => Object.values(localStorage).join())).toMatch(/30,20,130[^}]*"logic":"deep"/);
});

test("a pause and a hidden window hide the board and stop the clock", async ({ site, page }) => {
  await site.open(`mines?board=${SMALL_BOARD}`);
  const open = await tileNames(site);
  const hide = (hidden: boolean): Promise<void> => setHidden(site, hidden);
  for (const [stop, goOn] of [
    [() => page.keyboard.press("p"), () => site.button("Play on").click()],
    [() => press(site, "More", "Pause").then(() => site.reload()), () => site.button("Play on").click()],
    [() => hide(true), () => hide(false)],
  ] as const) {
    await stop();
    await site.pass(5000);
    expect(new Set(await tileNames(site))).toEqual(new Set(["covered"]));
    await goOn();
    await expect.poll(() => tileNames(site)).toEqual(open);
    await expect(page.getByRole("timer")).toHaveText(/^0:0[01]$/);
  }
});

test("the history has a level's figures, asks to last, and travels in a file", async ({ site, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(Boolean((document.body.dataset.persisted = "asked")));
  });
  await site.open("mines");
  for (const ms of [4000, 2000]) {
    await tile(site, 40).click();
    await site.pass(ms);
    await win(site);
    await press(site, "New");
  }
  await expect(page.locator("body")).toHaveAttribute("data-persisted", "asked");
  await press(site, "More", /^Statistics/);
  await expect(page.getByRole("definition")).toHaveText(["2", "100%", "2", "2"]);
  await expect(page.getByRole("figure")).toHaveText(/0:04\.0 to 0:02\.0/);
  const [download] = await Promise.all([page.waitForEvent("download"), site.button("Export").click()]);
  const buffer = readFileSync(await download.path());

  await page.evaluate(() => {
    localStorage.clear();
    return new Promise((resolve) => (indexedDB.deleteDatabase("kilocade").onsuccess = () => resolve(null)));
  });
  await site.reload();
  await press(site, "More", /^Statistics/);
  const offer = (name: string, buffer: Buffer): Promise<void> =>
    page.getByLabel("Import").setInputFiles({ name, mimeType: "application/json", buffer });
  await offer("<b>.json", buffer.subarray(0, 200));
  await expect(site.notice).toHaveText(/^<b>\.json cannot be imported: it is cut off/);
  await offer("games.json", buffer);
  await expect(site.notice).toHaveText("Imported 2 finished games and 1 record.");
  const own = await tileNames(site);
  await press(site, "Watch Easy, 0:04.0", "Stop watching");
  expect(await tileNames(site)).toEqual(own);
  await press(site, "More", /^Statistics/, "Watch Easy, 0:04.0");
  await site.reload();
  await press(site, "Open it");
  await expect(page.locator(".message")).toHaveText(/Cleared in 0:04/);
  await press(site, "More", /^Statistics/);
  await site.audit();
});

test("a lost lesson offers its move back, and not the next lesson", async ({ site, page }) => {
  await site.open("mines");
  await press(site, "More", /^Lessons/, /One number/);
  await expect(page.locator(".message")).toHaveText(/Flag it: right click/);
  await page.locator("[data-mark=danger]").click();
  await expect(site.button("Next")).not.toHaveClass("primary");
  await press(site, "Undo it");
  await expect(page.locator(".message")).toHaveText(/on a touch screen\.\s*$/);
});

test("a home screen finds its icons", async ({ site, page }) => {
  await site.open();
  const sizes = await page.evaluate(async () => {
    const { icons } = (await (await fetch("manifest.webmanifest")).json()) as { icons: { src: string }[] };
    const apple = document.querySelector<HTMLLinkElement>("[rel=apple-touch-icon]")?.href ?? "";
    const pictures = [apple, ...icons.map(({ src }) => src)].filter((src) => src.endsWith(".png"));
    const width = async (src: string): Promise<number> =>
      (await createImageBitmap(await (await fetch(src)).blob())).width;
    return Promise.all(pictures.map(width));
  });
  expect(sizes).toEqual([192, 192, 512]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the odds, a lesson and the daily board are in the menu", async ({ site, page }) => {
    await site.open(`mines?board=${SMALL_BOARD}`);
    await press(site, "More", /^Show the odds/);
    await expect(tile(site, 4)).toHaveAccessibleName("covered, 100% a mine");
    await expect(tile(site, 10)).toHaveAccessibleName("covered, 0% a mine");

    await press(site, "More", /^Lessons/, /^1\./);
    await tile(site, 12).click({ button: "right" });
    await expect(site.announced).toHaveText(/This 1 touches the same mine/);
    await win(site);
    await press(site, "Next", "More", /^Lessons 1 of/, "Close", "More", /^Daily board/);
    await win(site);
    await press(site, "Share");
    await expect(page.getByRole("textbox", { name: "Result" })).toHaveValue(/^TinyMinez 19\S+ 🟩+ cleared in/u);
    await site.audit();
  });
});
