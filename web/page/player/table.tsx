import { type ComponentChildren, createRef, type JSX } from "preact";
import { useState } from "preact/hooks";
import { ColourGif, Table } from "../../generated/player";
import { freshSeed } from "../shell/hooks";
import { Hand, room } from "../table/hand";
import { Surface } from "../table/surface";
import { offscreen } from "../tiles/canvas";
import { Stage } from "../tiles/stage";
import type { Game, Machine } from "./machine";
import { EmulatedTiles } from "./tiles";
import { Tool } from "./tool";
import "../table/table.css";

const FIRST_TILES = 7;
const MOST_TILES = 37;
/** Tiles have no frames of their own. This is about one of the page's. */
const STEP_MS = 16;
const GIF_SIDE = 320;
const GIF_FRAME_MS = 80;

export function tableMachine({ board, hex }: Game): Machine {
  const table = new Table(board, hex, freshSeed());
  const tiles = new EmulatedTiles(table);
  while (tiles.spots.length < FIRST_TILES) tiles.add();
  const [hand, water] = [new Hand(tiles), createRef<HTMLDivElement>()];
  const canvas = (): HTMLCanvasElement => water.current?.querySelector("canvas") ?? offscreen(1, 1).canvas;
  let recording: { gif: ColourGif; small: CanvasRenderingContext2D; ms: number } | undefined;

  function View({ tools }: { tools: ComponentChildren }): JSX.Element {
    const [chosen, setChosen] = useState(0);
    const [, setChanges] = useState(0);
    const onChange = (): void => setChanges((changes) => changes + 1);
    const { spots } = tiles;
    const labels = spots.map((_, tile) => `Tile ${tile + 1}`);
    const change = (action: () => void) => (): void => {
      hand.cancel();
      action();
      setChosen(Math.min(chosen, tiles.spots.length - 1));
      onChange();
    };
    return (
      <>
        <div class="water" ref={water}>
          <Stage bounds={room(spots)} sprites={(elapsedMs) => hand.advance(elapsedMs, tiles.spots)}>
            {(camera) => (
              <Surface
                {...{ hand, spots, labels, camera, chosen, onChange }}
                longPressMs={Table.longPressMs()}
                onChoose={setChosen}
              />
            )}
          </Stage>
          <p class="caption label">{spots.length === 1 ? "1 tile" : `${spots.length} tiles`}</p>
        </div>
        <div class="player-tools">
          {tools}
          <span class="player-tools">
            <Tool
              label="Add a tile"
              icon="plus"
              disabled={spots.length >= MOST_TILES}
              onClick={change(() => tiles.add())}
            />
            <Tool
              label="Remove a tile"
              icon="minus"
              disabled={spots.length <= 1}
              onClick={change(() => tiles.removeLast())}
            />
            <Tool label="Turn the tile" icon="again" onClick={change(() => hand.rotate(chosen, 1))} />
          </span>
        </div>
        <p class="legend faint for-touch">Tap, double tap, hold or drag a tile.</p>
        <p class="legend faint for-keys">
          Click, hold or drag a tile. By keyboard, the arrows choose one, <kbd>Space</kbd> lifts it, <kbd>R</kbd> turns
          it, <kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd> tap it and <kbd>H</kbd> holds it.
        </p>
      </>
    );
  }

  function advance(ms: number): void {
    if (recording) recording.ms += ms;
    table.advance(ms);
  }

  function record(): void {
    if (!recording || recording.ms < GIF_FRAME_MS) return;
    const { gif, small, ms } = recording;
    const { width, height } = small.canvas;
    small.drawImage(canvas(), 0, 0, width, height);
    gif.add(new Uint8Array(small.getImageData(0, 0, width, height).data.buffer), ms);
    recording.ms %= 10;
  }

  return {
    View,
    tick: () => advance(1),
    step: () => advance(STEP_MS),
    present: record,
    reset: () => table.reset(),
    takeLog: () => table.takeLog(),
    screenshot: () => new Promise((done) => canvas().toBlob((blob) => done(blob ?? ""))),
    startGif() {
      const scale = GIF_SIDE / Math.max(canvas().width, canvas().height);
      const [width, height] = [Math.ceil(canvas().width * scale), Math.ceil(canvas().height * scale)];
      recording = { gif: new ColourGif(width, height), small: offscreen(width, height, true), ms: GIF_FRAME_MS };
      record();
    },
    finishGif() {
      const file = recording?.gif.finish().slice() ?? "";
      recording = undefined;
      return file;
    },
    free() {
      recording?.gif.free();
      table.free();
    },
  };
}
