import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { save } from "../shell/download";
import { minesHistory } from "../shell/export";
import { useWindowEvent } from "../shell/hooks";
import { focusGame } from "../shell/input";
import { screenChanged } from "../shell/press";
import { route } from "../shell/route";
import { setTabValue, tabValue } from "../shell/tab";
import { useGame } from "./game";
import { isUpright } from "./layout";
import { openBytes, type Opener, useOpening } from "./opening";
import { Play } from "./play";
import { Practice } from "./practice";
import { Study } from "./study";
import { Watch } from "./watch";
import "./mines.css";

const COVERED = "covered";

export function MinesView(): JSX.Element {
  // A playback or a position, in the game's place. The serial makes each screen a new one.
  const [{ cover, serial }, setScreen] = useState<{ cover?: JSX.Element; serial: number }>({ serial: 0 });
  const game = useGame(cover !== undefined);
  /** `source` says how to make the cover again after a reload. */
  const show = (cover?: JSX.Element, source = ""): void => {
    // Where the player had got to in a cover is only good for that one.
    if (source !== tabValue("cover")) setTabValue("place", "");
    setTabValue("cover", source);
    setScreen(({ serial }) => ({ cover, serial: serial + 1 }));
  };
  const close = (): void => show();
  useLayoutEffect(
    () =>
      route.watch(() => {
        setTabValue("cover", "");
        setScreen(({ serial }) => ({ serial }));
      }),
    [],
  );
  useLayoutEffect(() => {
    screenChanged();
    focusGame();
  }, [cover, serial]);
  // Back closes the cover, so it has a step of its own in the history.
  useWindowEvent("popstate", () => cover && close());
  useLayoutEffect(() => {
    if (!cover) return;
    if (history.state !== COVERED) history.pushState(COVERED, "");
    return () => (history.state === COVERED ? history.back() : undefined);
  }, [cover !== undefined]);

  const playBoard = (id = ""): void => {
    game.open(() => game.board.openLink(id));
    close();
  };
  const open: Opener = (file, bytes) => {
    const [id, title] = [file.id(), file.title()];
    const [study, playback] = [file.study(), file.playback(file.isWide() && isUpright())];
    const source = `file ${Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")}`;
    if (study) show(<Study study={study} onClose={close} />, source);
    else if (playback)
      show(<Watch {...{ playback, title }} offer={["Try it", () => playBoard(id)]} onClose={close} />, source);
    else playBoard(id);
  };
  useOpening(open);

  const watch = (): void => {
    const [playback, rawvf = ""] = [game.board.playback(), game.board.rawvf()];
    const offer: [string, () => void] = ["Save RAWVF", () => save("tinyminez.rawvf", rawvf)];
    if (playback)
      show(<Watch {...{ playback, offer }} mayTurn={!game.board.view().isLesson} onClose={close} />, "game");
  };
  const watchFinished = async (key: string): Promise<void> => {
    const finished = await minesHistory().game(key);
    const playback = finished.playback(isUpright());
    const reopen = (): void => {
      game.open(() => game.board.reopen(finished));
      close();
    };
    show(<Watch playback={playback} offer={["Open it", reopen]} onClose={close} />, `finished ${key}`);
  };
  const practise = async (): Promise<void> =>
    show(<Practice practice={await minesHistory().practice()} onClose={close} />, "practice");

  const restore = async (source: string): Promise<void> => {
    const [, kind, rest = ""] = /^(\w*) ?(.*)$/s.exec(source) ?? [];
    const bytes = Uint8Array.from(rest, (character) => character.charCodeAt(0));
    if (kind === "file") openBytes(bytes, open);
    else if (kind === "game") watch();
    else if (kind === "finished") await watchFinished(rest);
    else if (kind === "practice") await practise();
  };
  useLayoutEffect(() => {
    if (history.state === COVERED) restore(tabValue("cover")).catch(close);
    else setTabValue("cover", "");
  }, []);

  return (
    <Fragment key={serial}>
      {cover ?? (
        <Play game={game} onWatch={watch} onWatchFinished={watchFinished} onPractise={practise} onOpen={open} />
      )}
    </Fragment>
  );
}
