// The player that the program carries, as a maker meets it.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { repositoryFile, ROOT, screenOf } from "./support/player";
import { PROGRAMS, test } from "./support/rooms";
import { audit, expect } from "./support/site";

const KILOCADE = join(PROGRAMS, "kilocade");
/** The game shares its compiled libraries with those that `cargo xtask test` has made before. */
const env = {
  ...process.env,
  CARGO_TARGET_DIR: join(ROOT, "target/packaged"),
  CARGO_PROFILE_DEV_DEBUG: "false",
  CARGO_INCREMENTAL: "0",
  CARGO_NET_OFFLINE: "true",
};
const BUILT = { timeout: 250_000 };

let server: ChildProcess | undefined;
test.afterEach(() => server?.kill());

/** Starts `kilocade run --web`, and gives its address. */
async function serve(cwd: string, ...file: string[]): Promise<string> {
  const program = spawn(KILOCADE, ["run", ...file, "--web"], { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
  server = program;
  return String(await once(program.stdout, "data")).trim();
}

test("a file is served, and served again when it changes", async ({ page, folder }) => {
  const file = join(folder, "<b>game.hex");
  writeFileSync(file, repositoryFile("hex/mines-arduboy.hex"));
  const address = await serve(folder, file);
  await page.goto(address);
  await expect(page).toHaveTitle("<b>game");
  await expect.poll(() => screenOf(page)).toContain("#");
  await audit(page);
  writeFileSync(file, ":0100");
  await expect(page.getByRole("alert")).toContainText("is damaged");
  writeFileSync(file, repositoryFile("hex/raid-blinks.hex"));
  await expect(page.getByRole("option")).toHaveCount(7);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await page.request.get(address, { headers: { host: "elsewhere.test" } })).status()).toBe(403);
});

test("from an edit to a page for a friend", async ({ page, folder }) => {
  test.setTimeout(900_000);
  const game = join(folder, "worm");
  execFileSync(KILOCADE, ["new", game, "--for", "handheld", "--kit", ROOT], { env, stdio: "pipe" });
  const source = join(game, "src/lib.rs");
  const snake = readFileSync(source, "utf8");
  const edit = (code: string): void => writeFileSync(source, snake.replace(/fn update\(.*\{/, `$& ${code}`));

  edit("nonesuch();");
  await page.goto(await serve(game));
  await expect(page.getByRole("alert")).toContainText(/cannot find function `nonesuch`[^]*src.lib\.rs/, BUILT);
  edit(`joypad::log!("{} apples", 7u8); assert!(core::hint::black_box(false));`);
  await expect(page.getByRole("log")).toContainText(/7 apples\s+panicked at src.lib\.rs:\d+/, BUILT);
  server?.kill();
  await expect(page.getByText("kilocade has stopped")).toBeVisible();

  edit("");
  execFileSync(KILOCADE, ["build", "--web", "--board", "tinyjoypad"], { cwd: game, env, stdio: "pipe" });
  await page.goto("about:blank");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(game, "hex/worm.html")).href);
  await expect.poll(() => screenOf(page)).toContain("#");
  const title = await screenOf(page);
  await page.getByRole("button", { name: "Fire" }).click({ delay: 200 });
  await expect.poll(() => screenOf(page)).not.toBe(title);
  expect(requests).toEqual([page.url()]);
});
