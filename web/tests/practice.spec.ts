// The figures by pattern, and puzzles from the player's own games.

import { press, SMALL_BOARD, tile } from "./support/mines";
import { expect, test } from "./support/site";

test("a loss shows among the patterns, and comes back as a puzzle until it is solved", async ({ site, page }) => {
  await site.open(`mines?board=${SMALL_BOARD}`);
  await site.settle();
  await tile(site, 4).click();
  await press(site, "More", /^Statistics/);
  await page.getByRole("combobox").selectOption("Patterns");
  await expect(page.getByText(/Most worth practising, by your latest 1 game/)).toBeVisible();
  await press(site, "Practise");
  await expect(page.locator(".message")).toContainText("You lost a game here.");
  await site.settle();
  const cursor = (): Promise<string | null> => page.getByRole("grid").getAttribute("aria-activedescendant");
  const before = await cursor();
  await page.keyboard.press("d");
  await expect.poll(cursor).not.toBe(before);
  await tile(site, 16).click();
  await expect(page.locator(".message")).toContainText("Solved!");
  await press(site, "Done", "More", /^Practice/, "Practise");
  await expect(page.getByRole("alert")).toContainText("No puzzle is waiting");
});
