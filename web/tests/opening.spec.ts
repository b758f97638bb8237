// Boards, positions and replays from elsewhere, pasted, dropped or chosen.

import { readFileSync } from "node:fs";
import { SMALL_BOARD, press, tile, win } from "./support/mines";
import { type Site, expect, test } from "./support/site";

const REPLAY = new URL("../../engines/formats/tests/fixtures/game.avf", import.meta.url);

async function paste({ page }: Site, text: string): Promise<void> {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function drop({ page }: Site, name: string, bytes: Buffer): Promise<void> {
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, bytes: [...bytes] },
  );
}

test("a pasted position shows what is safe and why, and leaves the game alone", async ({ site }) => {
  await site.open(`mines?board=${SMALL_BOARD}`);
  await paste(site, "1111\n????\n????");
  const message = site.page.locator(".message");
  await expect(message).toContainText("is safe");
  await expect(site.page.getByRole("gridcell", { name: /marked as safe/ })).toHaveCount(2);
  await site.page.getByLabel("Mines", { exact: true }).fill("3");
  await site.reload();
  await expect(tile(site, 8)).toHaveAccessibleName("covered, 25% a mine");
  await site.settle();
  await tile(site, 4).click();
  await expect(message).toContainText("is a mine");
  await site.page.getByLabel("Mines", { exact: true }).fill("1");
  await expect(site.page.getByRole("alert")).toContainText("impossible");
  await press(site, "Close the position");
  await expect(site.page.getByRole("gridcell")).toHaveCount(24);
});

test("a dropped replay is watched with its pointer, and then played", async ({ site }) => {
  await site.open("mines");
  const named = Buffer.from(readFileSync(REPLAY).toString("latin1").replace("Ada", "<b>\xcd\xf5</b>"), "latin1");
  await drop(site, "game.avf", named);
  await expect(site.button("Stop watching")).toHaveText("<b>王</b>");
  await site.pass(400);
  await expect(site.page.locator(".pointer")).toBeVisible();
  await site.page.keyboard.press("End");
  await expect(site.page.locator(".message")).toContainText("Won in 0:03.2");
  await press(site, "Try it");
  await expect(site.button(/Shared board/)).toBeVisible();
  await expect(site.page.getByRole("gridcell")).toHaveCount(30);
});

test("what cannot be read says why, and a typed grid is played", async ({ site }) => {
  await site.open("mines");
  await drop(site, "shot.png", Buffer.from("\x89PNG\r\n", "latin1"));
  await expect(site.page.getByText("shot.png cannot be read: it is a PNG picture")).toBeVisible();
  await press(site, "More", /^Open/);
  await site.page.getByLabel("An id, a link or a grid").fill("12\n??");
  await press(site, /^Open$/);
  await expect(site.page.getByRole("dialog")).toContainText("cannot both be right");
  await site.page.getByLabel("An id, a link or a grid").fill("00000\n00000\n01001");
  await press(site, /^Open$/);
  await expect(site.page.getByRole("gridcell")).toHaveCount(15);
});

test("a finished game is saved as a replay that opens again", async ({ site }) => {
  await site.open(`mines?board=${SMALL_BOARD}`);
  await site.settle();
  await win(site);
  await press(site, "Watch");
  const [download] = await Promise.all([site.page.waitForEvent("download"), press(site, "Save RAWVF")]);
  await drop(site, download.suggestedFilename(), readFileSync(await download.path()));
  await expect(site.button("Stop watching")).toHaveText("RAWVF");
  await site.page.keyboard.press("End");
  await expect(site.page.locator(".message")).toContainText("Won without flags in");
});
