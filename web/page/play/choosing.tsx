// The ways in to #/play: our examples, and a file that is chosen or dropped.

import type { JSX } from "preact";
import { pick, type Picked } from "../flash/files";
import { FileChooser } from "../shell/chooser";
import { useWindowEvent } from "../shell/hooks";
import { Shared } from "../shell/shared";
import "./play.css";

export const EXAMPLES = [
  { id: "platformer", title: "Moon Hop", console: "TinyJoypad", image: "platformer-tinyjoypad.hex" },
  { id: "snake", title: "Snake", console: "TinyJoypad", image: "snake-tinyjoypad.hex" },
  { id: "mines", title: "TinyMinez", console: "Arduboy", image: "mines-arduboy.hex" },
  {
    id: "minesweeper",
    title: "Minesweeper",
    console: "Blinks",
    image: "minesweeper-blinks.hex",
    rules:
      "A tap uncovers a tile, which lights a face for each mine beside it. A double tap flags, and a hold starts again.",
  },
  {
    id: "raid",
    title: "Raid",
    console: "Blinks",
    image: "raid-blinks.hex",
    rules: (
      <>
        This is the bare firmware. <a href="#/table">The table</a> leads you through a game.
      </>
    ),
  },
];

/** The file that `#/play?file` runs. */
export const playedFile = new Shared<Picked | undefined>(undefined);

/** Without a `board`, the image's code tells which console it is for. */
export function playFile(file: Picked, board?: string): void {
  playedFile.value = file;
  location.hash = `#/play?file${board ? `&board=${board}` : ""}`;
}

/** Plays a file that is dropped anywhere on the page. */
export function useGameDrop(): void {
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    event.preventDefault();
    if (file) void pick(file).then(playFile);
  });
}

export function OpenButton({ label }: { label: string }): JSX.Element {
  return <FileChooser label={label} onChoose={(file) => void pick(file).then(playFile)} />;
}

export function GameList(): JSX.Element {
  return (
    <section class="firmware examples" aria-labelledby="examples">
      <h2 id="examples">Run any game, on an emulated chip</h2>
      <p class="faint">
        Drop a hex, zip, ELF or .arduboy file here: any game for the TinyJoypad or for Blinks, or one made with this kit
        for the Arduboy. It never leaves this browser. Other Arduboy games play in{" "}
        <a href="https://github.com/tiberiusbrown/Ardens">Ardens</a>.
      </p>
      <div class="boards">
        {EXAMPLES.map(({ id, title, console }) => (
          <a class="panel" key={id} href={`#/play?game=${id}`}>
            <span class="label">{console}</span> {title}
          </a>
        ))}
        <OpenButton label="Choose a file…" />
      </div>
    </section>
  );
}
