import { layoutFaults, SMALL_SCREENS } from "./support/layout";
import { Cable, certificate, type Friend, LAN, test } from "./support/rooms";
import { audit, expect, test as onStaticHost } from "./support/site";

test.use({
  launchOptions: async ({ launchOptions }, use) => {
    const rules = `--host-resolver-rules=MAP ${LAN} 127.0.0.1`;
    await use({ ...launchOptions, args: [...(launchOptions.args ?? []), rules, "--no-proxy-server"] });
  },
});

const MARKUP = "<img src=x>Cy";

function linkOf({ page }: Friend): Promise<string> {
  return page.getByLabel("Link", { exact: true }).inputValue();
}

test("three phones and a terminal play a match through a reload, a cut and a restart", async ({
  folder,
  server,
  friend,
  terminal,
}) => {
  const ada = await friend(`http://${LAN}:${server.port}/`);
  expect(await ada.page.evaluate(() => ["clipboard", "serviceWorker"].filter((api) => api in navigator))).toEqual([]);
  await ada.page.getByRole("link", { name: "Play with friends" }).click();
  await ada.sit("Ada");
  const link = await linkOf(ada);
  expect([link, ada.page.url()]).toEqual([expect.stringMatching(/\/#\/room\?code=\w{12}$/), link]);
  await ada.press("Copy link");
  await expect(ada.page.getByText("Copied.")).toBeVisible();

  const cable = new Cable(server);
  const bo = await friend(link.replace(`:${server.port}`, `:${await cable.listen()}`));
  await audit(bo.page);
  await bo.press("Copy link");
  await expect(bo.page.getByLabel("Your name")).not.toBeFocused();
  await bo.sit("Bo");
  const cy = await friend(link);
  await cy.sit(MARKUP);
  const tls = certificate(folder);
  const secureLink = `https://127.0.0.1:${await new Cable(server, tls).listen()}/${new URL(link).hash}`;
  const di = terminal(["--join", secureLink], { SSL_CERT_FILE: tls.file });
  await di.shows(/Your name/);
  await di.type("Di⏎");
  await di.shows(/<img src=x>Cy[^]*Di \(you\)/);
  await expect(ada.seats).toHaveText([/Ada \(you\)/, /Bo/, /<img src=x>Cy/, /Di/]);
  await audit(ada.page);
  await expect(ada.page.locator(".plan")).toContainText("Fjords");
  for (const size of SMALL_SCREENS.toReversed()) {
    await ada.page.setViewportSize(size);
    expect.soft(await layoutFaults(ada.page, `lobby-${size.width}`)).toEqual([]);
  }
  await ada.press("Change the island");
  await ada.page.waitForTimeout(350);
  await ada.page.getByRole("radio", { name: "Holm" }).check();
  await ada.press("Use this island");
  await expect(ada.page.locator(".plan")).toContainText("Holm");
  await ada.press("Start");

  const phones = [ada, bo, cy];
  for (const phone of phones) await phone.reachTurn(1);
  await ada.land(3);
  await expect(ada.prompt).toContainText("Waiting for Bo, <img src=x>Cy and Di");
  const adas = await ada.land(6);
  await expect(ada.page.getByRole("img", { name: "is thinking" })).toHaveCount(3);
  await expect(ada.button("Land")).toBeDisabled();
  await expect(ada.prompt).toContainText("Waiting");
  await ada.page.reload();
  await expect(ada.ships).toHaveCount(1);
  await expect(bo.page.getByRole("img", { name: "is thinking" })).toHaveCount(2);
  await expect(bo.ships).toHaveCount(0);

  cable.cut();
  await expect(bo.status).toHaveText("Offline. Trying again…");
  await expect(cy.status).toHaveText("Bo is away.");
  const bos = await bo.land(10);
  await expect(bo.status).toContainText("Your landing is not in yet.");
  await audit(bo.page);
  cable.mend();
  await expect(bo.prompt).toContainText("Waiting for <img src=x>Cy and Di");
  await di.pressUntil("⏎", /Waiting for/);

  await server.kill();
  await expect(ada.status).toContainText("Offline");
  await di.shows(/Offline/);
  await server.start();
  const cys = await cy.land(14);
  for (const { page } of phones) {
    const told = new RegExp(`Ada captured ${adas}.*Bo captured ${bos}.*Cy captured ${cys}.*Di captured`);
    await expect(page.locator(".account")).toContainText(told);
  }

  for (let round = 2; await ada.reachTurn(round); round++) {
    await di.shows(new RegExp(`Round ${round}[^]*Pick a free`));
    await di.pressUntil("⏎", /Waiting for/);
    for (const [place, phone] of phones.entries()) {
      await phone.reachTurn(round);
      await phone.land(place + 1);
    }
  }
  await di.shows(/R rematch/);
  const scores = await ada.page.locator(".scores b").allTextContents();
  expect(await di.type()).toMatch(new RegExp(scores.map((score) => ` ${score}\\s*\\n`).join(".*")));
  for (const { page } of phones) await expect(page.locator(".scores b")).toHaveText(scores);

  await cy.press("Review");
  await cy.press("Next round");
  await cy.press("Play on from here");
  await expect(cy.page.locator(".caption")).toHaveText("Holm · round 2");
  await expect(cy.page.locator(".scores li").nth(2)).toContainText("Pink (you)");
  await cy.page.goBack();
  await cy.press("Review");
  await di.pressUntil("r", /The rematch waits for Ada, Bo and/);
  await expect(ada.status).toHaveText("Di wants a rematch.");
  await cy.press("Done");
  for (const phone of phones) await phone.press("Rematch");
  await di.shows(/Round 1[^]*Pick a free/);
  await expect(bo.page.locator(".words")).toContainText("Series:");
  expect(ada.page.url()).toBe(link);
});

test("a terminal hosts, a guest watches, and a bot keeps a seat until its owner is back", async ({
  server,
  friend,
  terminal,
}) => {
  const ada = terminal(["--host", `127.0.0.1:${server.port}`]);
  await ada.shows(/Your name/);
  const hash = /#\/room\?code=\w{12}/.exec(await ada.type("Ada⏎"))?.[0];
  const bo = await friend(`http://${LAN}:${server.port}/${hash ?? ""}`);
  await bo.sit("Bo");
  await ada.shows(/Bo/);
  await ada.pressUntil("⏎", /Round 1/);
  await bo.page.getByRole("link", { name: "Friends" }).click();
  await audit(bo.page);

  const watcher = await friend(`http://${LAN}:${server.port}/${hash ?? ""}`);
  await expect(watcher.prompt).toHaveText("Waiting for Ada and Bo.");
  await ada.shows(/Bo is away. {2}B: Let a bot play for Bo/);
  await expect(watcher.button(/Let a bot/)).toBeHidden();
  await ada.pressUntil("b", /Bo has a bot playing/);
  await ada.pressUntil("⏎", /Landed|revealed|Round 2/);
  await expect(watcher.page.locator(".account")).toContainText("Spread");
  await watcher.page.close();

  await bo.page.getByRole("link", { name: /With Ada/ }).click();
  await expect(bo.status).toHaveText("A bot is playing your seat.");
  await bo.press("Take my seat back");
  await expect(bo.prompt).toContainText("Pick a free");
  await ada.shows(/Yellow \(Bo\)/);
});

test("a host goes on by her private link, and a guest gets his seat back by “That's me”", async ({
  server,
  friend,
}) => {
  const chat = await friend(`http://${LAN}:${server.port}/#/room?new`);
  await chat.sit("Ada");
  const link = await linkOf(chat);
  const lost = await friend(link);
  await lost.sit("Bo");
  await chat.press("Go on elsewhere");
  await audit(chat.page);
  const ada = await friend(await chat.page.getByLabel("Private link", { exact: true }).inputValue());
  await chat.page.close();
  await ada.press("Start");
  expect(ada.page.url()).toBe(link);

  await lost.reachTurn(1);
  await lost.land(3);
  await expect(ada.page).toHaveTitle(/^Waiting for you/);
  await lost.page.close();
  const bo = await friend(link);
  await bo.press("One of these seats is mine");
  await audit(bo.page);
  await bo.press("That's me: Bo");
  await expect(bo.status).toContainText("Ask a player to confirm that you are Bo");
  await ada.press("Yes, that is Bo");
  await bo.reachTurn(1);
  await expect(bo.ships).toHaveCount(0);
  await expect(ada.page).not.toHaveTitle(/Waiting/);

  for (const button of ["Concede", "Concede the match", "Rematch"]) await bo.press(button);
  await expect(bo.button("Asked")).toBeDisabled();
  await expect(ada.status).toHaveText("Bo wants a rematch.");
  await bo.press("Withdraw the rematch");
  await expect(ada.status).toBeHidden();
});

test("a cut link, a wrong link and a certificate that is not trusted each say so", async ({
  folder,
  server,
  friend,
  terminal,
}) => {
  const { page } = await friend(`http://${LAN}:${server.port}/#/room?code=0123abc`);
  await expect(page.locator(".problem")).toContainText("has been cut");
  await page.goto(`${page.url()}defgh`);
  await expect(page.locator(".problem")).toContainText("There is no such room.");
  const port = await new Cable(server, certificate(folder)).listen();
  await terminal(["--host", `wss://127.0.0.1:${port}`]).shows(/cannot be reached[^]*invalid peer certificate/);
});

onStaticHost("a static host says how to host a room, and asks nobody for one", async ({ site, page }) => {
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  for (const address of ["room?new", "room?code=0123abcdefgh"]) {
    await site.open(address);
    await expect(page.getByText("kilocade-server --lan")).toBeVisible();
  }
  expect(sockets).toEqual([]);
  await site.audit();
});
