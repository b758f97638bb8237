// A seeded player who mixes meant moves with every kind of slip. Only the meant ones may reach the store.

import type { Locator } from "@playwright/test";
import { openShore, startMatch, TURN_OR_END } from "./support/raid";
import { expect, middleOf, PHONE, type Pixel, type Site, test } from "./support/site";

/** Nine mines, spaced so that every other tile is a 1 and no move opens more than its own tile. */
const LATTICE = `9x9:0,0,u${latticeDigits()}`;
/** Buttons that do mean a move or a loss, or that leave the page. */
const IN_EARNEST = /^(Land|Concede the match|Discard|Export|Import|Copy|Send|Save|Open a file|Play with friends)/;

function latticeDigits(): string {
  const isMine = (tile: number): boolean => tile < 81 && tile % 3 === 1 && Math.floor(tile / 9) % 3 === 1;
  const digit = (first: number): number => [0, 1, 2, 3].reduce((sum, bit) => 2 * sum + Number(isMine(first + bit)), 0);
  return Array.from({ length: 21 }, (_, index) => digit(4 * index).toString(16)).join("");
}

class Hand {
  private state: number;

  constructor(
    readonly site: Site,
    readonly isFinger: boolean,
    seed: number,
  ) {
    this.state = seed;
  }

  between(least: number, most: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return least + (this.state % (most - least + 1));
  }

  async oneOf(locator: Locator): Promise<Pixel> {
    return middleOf(locator.nth(this.between(0, (await locator.count()) - 1)));
  }

  stroke(path: Pixel[], holdMs = 0): Promise<void> {
    return this.isFinger ? this.site.touch(path, holdMs) : this.site.drag(path, holdMs);
  }

  async doubleTap({ x, y }: Pixel): Promise<void> {
    await this.stroke([{ x, y }]);
    await this.site.pass(this.between(40, 250));
    await this.stroke([{ x: x + this.between(-3, 3), y: y + this.between(-3, 3) }]);
    await this.site.settle();
  }

  /** Presses, thinks better of it, and slides towards the far side of the window. A mouse must leave the board. */
  async slideOff({ x, y }: Pixel): Promise<void> {
    const width = this.site.page.viewportSize()?.width ?? 0;
    const way = x < width / 2 ? 1 : -1;
    const path = [0, 8, 30, 150].map((by) => ({ x: x + way * by, y }));
    if (!this.isFinger) path.push({ x: way > 0 ? width - 1 : 0, y });
    await this.stroke(path, this.between(0, 900));
  }
}

interface Game {
  address: string;
  /** What a tap would make a move on. */
  targets: (site: Site) => Locator;
  /** Gets back to a position that takes a move. */
  recover: (site: Site) => Promise<void>;
  /** Ends a meant move that began with a tap. */
  confirm: (hand: Hand) => Promise<void>;
  /** A name for each of the player's moves in a stored text. */
  moves: (kind: string, data: never) => string[];
}

const MINES: Game = {
  address: `mines?board=${LATTICE}`,
  // The tiles that are no mines and lie in no mine's row.
  targets: ({ page }) => page.locator("[role=row]:not(:nth-child(3n + 2))").getByLabel(/^covered/),
  recover: async (site) => {
    await site.open(MINES.address);
    if (await site.button("Play on").isVisible()) await site.button("Play on").click();
    await site.settle();
  },
  confirm: () => Promise.resolve(),
  moves: (kind, { tiles, moves }: { tiles: string; moves: string }) =>
    kind === "mines-game"
      ? moves.split(" ").flatMap((word, step) => (/[ufc]/.test(word) ? `${tiles} ${step} ${word}` : []))
      : [],
};

const RAID: Game = {
  address: "raid",
  targets: openShore,
  recover: async (site) => {
    await site.reload();
    await site.passUntil(site.prompt, TURN_OR_END);
    if (await site.button("Rematch").isVisible()) await site.button("Rematch").click();
    // A fumble may have opened a puzzle, which refuses all landings but one.
    if (await site.prompt.getByText(/^Puzzle/).isVisible()) await startMatch(site, "Holm", ["Person", "Normal bot"]);
    await site.settle();
  },
  confirm: async ({ site, isFinger }) => {
    if (isFinger) await site.settle().then(() => site.button("Land").tap());
    await site.passUntil(site.prompt, /revealed/);
    await RAID.recover(site);
  },
  moves: (kind, match: { stamp: unknown; rounds: unknown[][]; secret: unknown[]; conceded: unknown }) =>
    kind === "raid-match"
      ? [...match.rounds, match.secret, [match.conceded]].flatMap(([own], round) =>
          own === null ? [] : JSON.stringify([match.stamp, round, own]),
        )
      : [],
};

async function storedMoves({ page }: Site, game: Game): Promise<string[]> {
  const texts = await page.evaluate(() => Object.values<string>(localStorage));
  const saves = texts.map((text) => JSON.parse(text) as { kind: string; data: never });
  return [...new Set(saves.flatMap(({ kind, data }) => game.moves(kind, data)))].sort();
}

async function buttonsOf(holder: Locator): Promise<Locator[]> {
  const buttons = holder.getByRole("button", { disabled: false });
  const names = await buttons.evaluateAll((all) => all.map((button) => button.ariaLabel ?? button.textContent));
  return names.flatMap((name, index) => (IN_EARNEST.test(name) ? [] : buttons.nth(index)));
}

/** Double taps a button, and then its way out of any dialog: on the dialog's buttons or beside it. */
async function fumble(hand: Hand, button: Locator): Promise<void> {
  const dialog = hand.site.page.getByRole("dialog");
  await button.scrollIntoViewIfNeeded();
  await hand.doubleTap(await middleOf(button));
  const box = (await dialog.count()) > 0 ? await dialog.boundingBox() : null;
  if (!box) return;
  const buttons = await buttonsOf(dialog);
  const next = buttons[hand.between(0, buttons.length)];
  if (next) return fumble(hand, next);
  const isRoomAbove = box.y > 120;
  await hand.doubleTap(isRoomAbove ? { x: box.x + box.width / 2, y: box.y - 10 } : { x: box.x - 4, y: box.y + 200 });
  await expect(dialog).toHaveCount(0);
}

function slips(hand: Hand, game: Game): Record<string, () => Promise<unknown>> {
  const { site } = hand;
  return {
    "sliding off": async () => hand.slideOff(await hand.oneOf(game.targets(site))),
    "a tap that comes with a reload": async () => {
      const at = await hand.oneOf(game.targets(site));
      await site.page.reload();
      await site.page.getByRole("main").waitFor();
      await site.pass(hand.between(0, 250));
      await hand.stroke([at]);
    },
    "Back, Forward and a tap": async () => {
      const at = await hand.oneOf(game.targets(site));
      await site.page.getByRole("link", { name: "Kilocade home" }).click();
      await site.page.locator("main.home").waitFor();
      await site.page.goBack();
      await site.page.locator("main.game").waitFor();
      await hand.stroke([at]);
    },
  };
}

async function playClumsily(hand: Hand, game: Game): Promise<void> {
  const { site } = hand;
  await site.open(game.address);
  let kept: string[] = [];
  const meanOne = async (): Promise<void> => {
    await hand.stroke([await hand.oneOf(game.targets(site))]);
    await game.confirm(hand);
    const now = await storedMoves(site, game);
    expect(now).toEqual(expect.arrayContaining(kept));
    expect(now.length).toBeGreaterThan(kept.length);
    kept = now;
  };
  const slip = async (name: string, act: () => Promise<unknown>): Promise<void> => {
    await act();
    await game.recover(site);
    expect(await storedMoves(site, game), name).toEqual(kept);
    if (hand.between(0, 2) === 0) await meanOne();
  };

  await meanOne();
  for (const [name, act] of Object.entries(slips(hand, game))) await slip(name, act);
  const main = site.page.getByRole("main");
  for (let index = 0, button; (button = (await buttonsOf(main))[index]); index++) {
    const pressed = button;
    await slip(`a double tap on ${await pressed.ariaSnapshot()}`, () => fumble(hand, pressed));
  }
  await meanOne();
}

for (const [name, game] of Object.entries({ TinyMinez: MINES, Raid: RAID })) {
  test(`a clumsy mouse makes only meant moves in ${name}`, ({ site }) => playClumsily(new Hand(site, false, 11), game));

  test.describe(() => {
    test.use(PHONE);
    test(`a clumsy finger makes only meant moves in ${name}`, ({ site }) =>
      playClumsily(new Hand(site, true, 12), game));
  });
}
