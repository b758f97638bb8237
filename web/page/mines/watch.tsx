// A finished game, played back.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MinesPlayback } from "../../generated/cores";
import { useCore, useFrames, useWindowEvent } from "../shell/hooks";
import { Icon } from "../shell/icons";
import { isForGame, keyOf } from "../shell/input";
import { announce } from "../shell/notices";
import { useSize } from "../shell/size";
import { setTabValue, tabValue } from "../shell/tab";
import { Grid, showTile } from "./grid";
import { layOut } from "./layout";
import { Counters, Square } from "./parts";
import { Pointer } from "./pointer";

const SMALLEST_TILE = 14;

interface Props {
  /** It is freed when this closes. */
  playback: MinesPlayback;
  title?: string;
  /** A button for one thing more to do with it. */
  offer: [string, () => void];
  mayTurn?: boolean;
  onClose: () => void;
}

export function Watch({ playback, title = "Playback", offer, mayTurn, onClose }: Props): JSX.Element {
  const film = useCore(() => {
    if (tabValue("place")) playback.seek(Number(tabValue("place")));
    return playback;
  });
  const [view, setView] = useState(() => film.view());
  const { scene, caption, shown, steps } = view;
  const room = useRef<HTMLDivElement>(null);
  const layout = layOut(scene, useSize(room), mayTurn);
  const [chosenWhole, setWhole] = useState<boolean>();
  // Nothing is aimed at here, so a board shows whole for as long as it can be read.
  const wantsWhole = chosenWhole ?? layout.wholeTile >= SMALLEST_TILE;
  const canZoom = layout.playTile > layout.wholeTile;
  const tileSize = wantsWhole ? layout.wholeTile : layout.playTile;
  const after = (action: () => void) => (): void => {
    action();
    setView(film.view());
  };
  const toggle = after(() => film.toggle());
  const nextSpeed = after(() => film.nextSpeed());
  const step = (by: number): (() => void) => after(() => film.step(by));
  const skip = (isForward: boolean): (() => void) => after(() => film.skip(isForward));
  const seek = (to: number): (() => void) => after(() => film.seek(to));

  useLayoutEffect(() => setTabValue("place", `${shown}`), [shown]);
  useFrames((elapsedMs) => film.tick(elapsedMs) && setView(film.view()));
  // The words speak of the marked tiles, and otherwise the move is what there is to see.
  const marked = scene.marks.search(/[psr]/);
  useLayoutEffect(
    () => showTile(marked < 0 ? scene.cursor : marked, marked < 0 ? "nearest" : "center"),
    [shown, tileSize],
  );
  useLayoutEffect(() => (caption ? announce(caption) : undefined), [caption]);
  useWindowEvent("keydown", (event) => {
    const keys: Record<string, (() => void) | undefined> = {
      " ": toggle,
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      ArrowUp: skip(false),
      ArrowDown: skip(true),
      Home: seek(0),
      End: seek(steps),
      Escape: onClose,
      x: nextSpeed,
    };
    const action = keys[event.key] ?? keys[keyOf(event)];
    if (!action || !isForGame(event)) return;
    event.preventDefault();
    action();
  });

  const marks = (kind: string, list: number[]): JSX.Element[] =>
    list.map((at) => <i key={at} class={kind} style={{ left: `${(100 * at) / steps}%` }} />);
  return (
    <>
      <div class="counters">
        <button aria-label="Stop watching" onClick={onClose}>
          <span>{title}</span>
          <Icon name="close" />
        </button>
        <Counters minesLeft={scene.minesLeft} clock={scene.clock} />
      </div>
      <div class="room">
        <div class={tileSize > layout.wholeTile ? "scroller panning" : "scroller"} ref={room}>
          <Grid {...{ scene, layout }} tileSize={tileSize} label="Playback. Space plays or stops, and arrows step." />
        </div>
        <Pointer playback={film} width={scene.width} isSideways={layout.isSideways} />
      </div>
      <div class="message">
        <p>
          {caption || (
            <span class="faint">
              <i class="guess" /> marks a guess and <i class="pause" /> a long pause.
            </span>
          )}
        </p>
      </div>
      <div class="actions transport">
        <button class="square speed" aria-label={`Speed: ${view.speed}`} onClick={nextSpeed}>
          {view.speed}
        </button>
        <div class="timeline">
          <div aria-hidden="true">{[...marks("pause", view.pauses), ...marks("guess", view.guesses)]}</div>
          <input
            type="range"
            aria-label="Step"
            max={steps}
            value={shown}
            onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)()}
          />
        </div>
        {canZoom && (
          <Square icon="zoom" label="Show the whole board" pressed={wantsWhole} onClick={() => setWhole(!wantsWhole)} />
        )}
        <div class="line-break" />
        <Square icon="first" label="Previous mark" onClick={skip(false)} />
        <Square icon="previous" label="Step back" onClick={step(-1)} />
        <button class="primary" onClick={toggle}>
          {view.isRunning ? "Stop" : "Play"}
        </button>
        <Square icon="next" label="Step on" onClick={step(1)} />
        <Square icon="last" label="Next mark" onClick={skip(true)} />
        <button class="offer" onClick={offer[1]}>
          {offer[0]}
        </button>
      </div>
    </>
  );
}
