import type { Locator } from "@playwright/test";
import { finishMatch, landOn, openShore, press, startMatch, TURN_OR_END } from "./support/raid";
import { expect, middleOf, test } from "./support/site";

test("the island grows with the seats until one is chosen", async ({ site, page }) => {
  await site.open("raid");
  await press(site, "New match");
  await site.settle();
  await page.getByRole("combobox").nth(2).selectOption("Easy bot");
  await expect(page.getByRole("radio", { name: "Midgard" })).toBeChecked();
  await page.getByRole("radio", { name: "Holm" }).check();
  await page.getByRole("combobox").nth(3).selectOption("Easy bot");
  await expect(page.getByRole("radio", { name: "Holm" })).toBeChecked();
});

test("a whole match against a bot, taught as it goes, with a reload in the middle", async ({ site, page }) => {
  await site.open();
  await page.getByRole("link", { name: "Play Raid" }).click();
  const words = page.getByRole("region", { name: "What is happening" });
  const score = page.getByRole("region", { name: "Score" });
  await expect(words).toContainText("Hold the most spaces");

  const landing = await middleOf(openShore(site).first());
  await landOn(site, openShore(site).first());
  await site.passUntil(words, /Land alone and you capture/);
  await site.passUntil(site.prompt, TURN_OR_END);
  await expect(words).toContainText("every free space goes to");
  await expect(site.announced).toHaveText(/Blue captured tile 1.*Blue \(you\) \d+\. Yellow/);

  await press(site, "Watch the last reveal again");
  await expect(site.prompt).toHaveText("Round 1 again.");
  await press(site, "Skip");

  const before = await score.textContent();
  await site.reload();
  await expect(score).toHaveText(before ?? "");
  await page.mouse.click(landing.x, landing.y);
  await expect(site.prompt).toHaveText(/That space is taken/);

  await finishMatch(site);
  await expect(site.announced).toHaveText(/(wins?|tie) with \d+ spaces/);
  await site.button("Rematch").click();
  await expect(score).toHaveText("Blue (you) 0Yellow (normal bot) 0");
  await expect(words).toContainText(/Series: Blue \d, Yellow \d/);
  await site.audit();
});

test("a late click on Skip does nothing", async ({ site, page }) => {
  await site.open("raid");
  await landOn(site, openShore(site).first());
  const skip = await middleOf(site.button("Skip"));
  await site.passUntil(page.locator(".caption"), /round 2/);
  await page.mouse.click(skip.x, skip.y);
  await expect(site.prompt).toHaveText(/^Pick a free shore/);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("two people pass the keyboard, and the page gives no landing away", async ({ site, page }) => {
  const keys = async (...keys: string[]): Promise<void> => {
    for (const key of keys) {
      await site.settle();
      await page.keyboard.press(key);
    }
  };
  const handOverAfter = async (steps: number, leave: () => Promise<void>): Promise<string> => {
    await startMatch(site, "Holm", ["Person", "Person"]);
    await keys("Enter", ...Array<string>(steps).fill("ArrowRight"));
    await expect(page.getByRole("option", { selected: true }).locator(".wedge")).toHaveCSS(
      "stroke",
      "rgb(255, 255, 255)",
    );
    await keys("Enter");
    await site.pass(250);
    await expect(site.prompt).toHaveText("Landed in secret.");
    await leave();
    await expect(site.prompt).toHaveText(/Yellow's turn/);
    const lights = await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    return lights + (await page.getByRole("main").innerHTML());
  };
  const wait = (): Promise<void> => site.pass(3000);
  // No time passes, as none does for a page in the back/forward cache.
  const hide = (): Promise<void> =>
    page.evaluate(() => void dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
  await site.open("raid");
  expect(await handOverAfter(5, wait)).toBe(await handOverAfter(1, wait));
  expect(await handOverAfter(5, hide)).toBe(await handOverAfter(1, hide));

  await keys("Enter", "ArrowRight", "Enter");
  await site.passUntil(site.prompt, /Everyone has landed/);
  await keys("Enter");
  await site.passUntil(site.announced, /Blue and Yellow contested tile 1/);
  await site.pass(5000);
  await expect(site.prompt).toHaveText("That was round 1.");
  await expect(page.locator(".ship")).toHaveCount(2);
  await expect(page.locator(".tile-number")).toHaveText("1");
  await press(site, "Watch the last reveal again");
  await site.passUntil(site.prompt, /Round 1 again/);
  await site.passUntil(site.prompt, /That was round 1/);
  await press(site, "Go on");
  await site.settle();
  await page.getByRole("listbox").dblclick();
  await expect(site.prompt).toHaveText(/Press “I am Blue”/);

  for (const button of ["I am Blue", "Concede", "Concede the match"]) await press(site, button);
  await site.passUntil(site.announced, /Yellow wins.*Blue conceded/);
  await press(site, "Review");
  await site.passUntil(page.locator(".advice"), /Blue/);
  await press(site, "Advise Yellow");
  await site.passUntil(page.locator(".advice"), /Yellow/);
  await site.audit();
});

test("arrows still choose after Help, and what they point at is previewed", async ({ site, page }) => {
  await site.open("raid");
  await site.button("How to play").press("Enter");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("option", { selected: true })).toHaveAccessibleName(/would take 3 spaces/);
  await expect(page.locator(".preview circle")).toHaveCount(3);
  await site.settle();
  await page.keyboard.press("Enter");
  await expect(site.prompt).toHaveText("Landed in secret.");
});

test("a new match leaves the last on the shelf, and keeps its random island", async ({ site, page }) => {
  const shore = (): Promise<(string | null)[]> =>
    page.getByRole("option").evaluateAll((all) => all.map((one) => one.getAttribute("transform")));
  await site.open("raid");
  await startMatch(site, "Random", ["Person", "Easy bot"]);
  const island = await shore();
  await landOn(site, openShore(site).first());
  await startMatch(site, "As before", ["Person", "Hard bot"]);
  expect(await shore()).toEqual(island);
  await landOn(site, openShore(site).first());
  await site.reload();
  await expect(page.getByRole("region", { name: "Score" })).toContainText("hard bot");
  for (const button of ["New match", "Shelf (2)", /^Uncharted · easy bot/]) await press(site, button);
  await site.passUntil(page.locator(".caption"), /round 2/);
  await expect(page.getByRole("region", { name: "Score" })).toContainText("easy bot");
});

test("a puzzle takes only its answer, and a review shows worths and plays on", async ({ site, page }) => {
  await site.open("raid");
  for (const button of ["New match", /Use up the shore/]) await press(site, button);
  await site.reload();
  const words = page.getByRole("region", { name: "What is happening" });
  await expect(site.prompt).toHaveText("Puzzle 4 of 5: find the sure win.");
  const shore = (name: string): Locator => page.getByRole("option", { name }).locator(".wedge");
  await landOn(site, shore("tile 5, east"));
  await expect(site.prompt).toHaveText(/scores 50%/);
  await landOn(site, shore("tile 5, north-east"));
  await site.passUntil(site.prompt, /You win/);
  await expect(site.button("Next puzzle")).toBeVisible();

  await press(site, "Review");
  await site.passUntil(words, /Exact: Blue had 50%/);
  await press(site, "Worth");
  await expect(page.locator(".worth")).toHaveCount(18);
  await expect(page.locator(".worth.best")).toHaveText("50");
  await site.audit();
  await press(site, "Best");
  await expect(words).toContainText("With the best landing, good play ends");
  await press(site, "Next round");
  await press(site, "Play on from here");
  await expect(page.locator(".caption")).toHaveText(/round 2/);
  await expect(site.prompt).toHaveText(/Pick a free/);
});

test("a finished match is reviewed, and its link opens the review for someone else", async ({ site, page }) => {
  await site.open("raid");
  await finishMatch(site);
  const words = page.getByRole("region", { name: "What is happening" });
  await expect(words).toContainText(/Against normal bots: .*1 (win|tie|loss)/);
  await press(site, "Review");
  await site.passUntil(words, /Exact: Blue had/);
  await expect(page.locator(".advised")).toHaveCount(1);
  await site.pass(2000);
  const turning = await middleOf(page.locator(".turning"));
  await page.mouse.click(turning.x, turning.y);
  await expect(words).toContainText("The match turned here");
  await press(site, "Share");
  const link = await page.getByRole("textbox").inputValue();

  await page.evaluate(() => localStorage.clear());
  await site.reload();
  await landOn(site, openShore(site).first());
  await page.goto(link.slice(0, -5));
  await expect(site.notice).toHaveText(/cut short/);
  await page.goto(link);
  await site.reload();
  await expect(site.prompt).toHaveText(/^Round 1 of/);
  await page.keyboard.press("ArrowRight");
  await expect(site.prompt).toHaveText(/^Round 2 of/);
  await page.keyboard.press("End");
  await expect(site.prompt).toHaveText(/^Round (\d) of \1/);
  await press(site, "Done");
  await site.settle();
  await page.getByRole("link", { name: "Back to your own" }).click();
  await site.passUntil(page.locator(".caption"), /round 2/);
  await page.goto(link);
  await site.audit();
});
