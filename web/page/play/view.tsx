import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { openImage, type OpenedImage } from "../../generated/cores";
import { addressFor } from "../flash/consoles";
import { ownGame, type Picked, problemWith, useFirmware } from "../flash/files";
import type { Game } from "../player/machine";
import { notifyHere, RELOAD } from "../shell/notices";
import { replaceRoute, route } from "../shell/route";
import { useShared } from "../shell/shared";
import { EXAMPLES, GameList, OpenButton, playedFile, useGameDrop } from "./choosing";

const BOARDS = {
  tinyjoypad: "TinyJoypad",
  "tinyjoypad-sh1106": "TinyJoypad, SH1106",
  arduboy: "Arduboy",
  blink: "Blinks",
  blink328: "Blinks, 328PB",
};
/** Where a tab keeps the image that it plays, for a reload. */
const SESSION_KEY = "kilocade-played-1";

function rememberedFile(): Picked | undefined {
  try {
    const [name, hex] = JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? "") as [string, string];
    return { name, bytes: new TextEncoder().encode(hex) };
  } catch {
    return undefined;
  }
}

function remember(name: string, hex: string): void {
  try {
    sessionStorage.setItem(SESSION_KEY, JSON.stringify([name, hex]));
  } catch {
    // After a reload the view asks for the file again.
  }
}

function open(file: Picked, board: string | null): { image?: OpenedImage; problem?: string } {
  // Nothing in an image's code tells which panel it is for.
  const flag = board ?? (/sh1106/i.test(file.name) ? "tinyjoypad-sh1106" : undefined);
  let image: OpenedImage | undefined;
  const problem = problemWith(file, (bytes) => (image = openImage(flag, bytes)));
  return { image, problem };
}

function LazyPlayer({ game }: { game: Game }): JSX.Element {
  const [emulator, setEmulator] = useState<typeof import("./emulator")>();
  useLayoutEffect(() => {
    import("./emulator")
      .then((module) => module.start().then(() => setEmulator(module)))
      .catch(() => notifyHere("The emulator did not load. Check the connection, then reload.", RELOAD));
  }, []);
  return emulator ? <emulator.Player game={game} /> : <p class="loading">The emulator is starting.</p>;
}

function flashGame(file: Picked, board: string): void {
  ownGame.value = file;
  location.hash = `#/${addressFor(board)}`;
}

export function PlayView(): JSX.Element {
  const { query } = useShared(route);
  const [remembered] = useState(rememberedFile);
  const chosen = useShared(playedFile) ?? remembered;
  const example = EXAMPLES.find(({ id }) => id === query.get("game"));
  const file = useFirmware(example?.image) ?? (query.has("file") ? chosen : undefined);
  const board = query.get("board");
  const { image, problem } = useMemo(() => (file ? open(file, board) : {}), [file, board]);
  const [forced, setForced] = useState<OpenedImage>();
  useLayoutEffect(() => (file && image && !example ? remember(file.name, image.hex) : undefined), [image]);
  useGameDrop();

  if (!file) return example ? <p class="loading">{example.title} is loading.</p> : <GameList />;
  const title = example?.title ?? file.name.replace(/\.\w+$/, "");
  const warning = forced === image ? undefined : image?.warning;
  return (
    <>
      <div class="play-head">
        <h2>{title}</h2>
        {!example && (
          <select
            aria-label="Console"
            value={image?.board ?? board ?? ""}
            onChange={({ currentTarget }) => replaceRoute(`play?file&board=${currentTarget.value}`)}
          >
            <option value="" hidden>
              Console?
            </option>
            {Object.entries(BOARDS).map(([flag, name]) => (
              <option key={flag} value={flag}>
                {name}
              </option>
            ))}
          </select>
        )}
        <OpenButton label="Open…" />
        <button aria-label="Flash this game" disabled={!image} onClick={() => image && flashGame(file, image.board)}>
          Flash<span class="for-wide">this game</span>
        </button>
      </div>
      {example?.rules && <p class="play-rules faint">{example.rules}</p>}
      {image && !warning ? (
        <LazyPlayer key={`${image.id} ${image.board}`} game={{ ...image, title }} />
      ) : (
        <div class="play-problem panel">
          <p class="problem" role="alert">
            {problem ?? `${file.name} cannot run: ${warning ?? ""}.`}
          </p>
          {warning && <button onClick={() => setForced(image)}>Play it anyway</button>}
        </div>
      )}
    </>
  );
}
