// Boards with too many tiles for each to be an element.

import { press, startCustom, tile } from "./support/mines";
import { expect, test } from "./support/site";

test("the largest board scrolls, zooms, takes presses and outlasts a reload", async ({ site, page }) => {
  // Tiles are laid out a while after the last scroll event, which the browser sends in its own time.
  const onceAtRest = (check: () => Promise<void>): Promise<void> =>
    expect(() => site.pass(200).then(check)).toPass({ timeout: 60_000 });
  const soon = { timeout: 500 };
  await site.open("mines");
  await startCustom(site, 200, 8000);
  const middle = tile(site, 100 * 200 + 100);
  await onceAtRest(() => expect(middle).toBeVisible(soon));
  await middle.click();
  await expect(middle).toHaveAccessibleName("empty");
  expect(await page.getByRole("gridcell").count()).toBeLessThan(2000);

  // The pointer is over a tile that has no element yet.
  await page.locator(".scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
  const corner = (await page.locator(".large-board").boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.click(corner.x + 50, corner.y + 50, { button: "right" });
  await onceAtRest(() => expect(tile(site, 201)).toHaveAccessibleName("flag", soon));

  // A click on tiles that are too small to aim at zooms in, and makes no move.
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 2000);
  await page.keyboard.up("Control");
  await expect(page.locator(".large-board")).toBeInViewport({ ratio: 0.9 });
  await onceAtRest(() => expect(page.getByRole("gridcell")).toHaveCount(1, soon));
  await page.locator(".large-board").click({ position: { x: 60, y: 60 } });
  await onceAtRest(() => expect(page.getByRole("gridcell").nth(100)).toHaveAccessibleName("covered", soon));
  await expect(page.getByRole("gridcell", { name: /^(\d|empty)/ })).toHaveCount(0);

  await site.reload();
  await press(site, "Show the whole board", "Hint");
  await press(site, "Go on", "Go on");
  await expect(page.getByRole("gridcell", { name: /marked as safe/ })).toBeInViewport();
  await expect(page.getByRole("img", { name: "Mines left: 7999" })).toBeVisible();
});
