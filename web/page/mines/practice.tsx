// A round of puzzles from the player's own games.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MinesPractice } from "../../generated/cores";
import { useCore, useFrames, useWindowEvent } from "../shell/hooks";
import { Icon } from "../shell/icons";
import { focusGame, isForGame, keyOf, stepOf } from "../shell/input";
import { announce } from "../shell/notices";
import { useSize } from "../shell/size";
import { Grid, showTile } from "./grid";
import { layOut } from "./layout";
import { Counters } from "./parts";

interface Props {
  /** It is freed when this closes. */
  practice: MinesPractice;
  onClose: () => void;
}

export function Practice({ practice, onClose }: Props): JSX.Element {
  const core = useCore(() => practice);
  const [{ scene, message, progress, isAnswered, hasNext }, setView] = useState(() => core.view(false));
  const [clock, setClock] = useState(scene.clock);
  const room = useRef<HTMLDivElement>(null);
  const layout = layOut(scene, useSize(room));
  const change = (action: () => void): void => {
    action();
    setView(core.view(layout.isSideways));
  };
  const play = (tile: number, isFlag: boolean): void =>
    change(() => core.play(isFlag, tile % scene.width, Math.floor(tile / scene.width)));
  const goOn = (): void => change(() => core.goOn() || onClose());

  useFrames((elapsedMs) => setClock(core.tick(elapsedMs)));
  useLayoutEffect(() => setView(core.view(layout.isSideways)), [layout.isSideways]);
  useLayoutEffect(() => announce(`${message.text} ${message.detail}`), [progress, message.text]);
  useLayoutEffect(() => showTile(scene.cursor, "center"), [progress, layout.playTile]);
  useLayoutEffect(() => showTile(scene.cursor, "nearest"), [scene.cursor]);
  useWindowEvent("keydown", (event) => {
    const [key, step] = isForGame(event) ? [keyOf(event), stepOf(event)] : [];
    if (key === "escape") onClose();
    else if (step) change(() => (layout.isSideways ? core.moveCursor(step[1], step[0]) : core.moveCursor(...step)));
    else if (key === "n" || (isAnswered && (key === " " || key === "enter"))) goOn();
    else if (key === " " || key === "enter" || key === "f") play(scene.cursor ?? 0, key === "f");
    else return;
    event.preventDefault();
    focusGame();
  });

  return (
    <>
      <div class="counters">
        <button aria-label={`Stop practising, at puzzle ${progress}`} onClick={onClose}>
          <span>{progress}</span>
          <Icon name="close" />
        </button>
        <Counters minesLeft={scene.minesLeft} clock={clock} />
      </div>
      <div class="room">
        <div class={layout.playTile > layout.wholeTile ? "scroller panning" : "scroller"} ref={room}>
          <Grid
            {...{ scene, layout }}
            tileSize={layout.playTile}
            label="Puzzle. Arrow keys move, Space uncovers, F flags and N goes on."
            onPress={(tile, gesture) => play(tile, gesture === "hold" || gesture === "other")}
          />
        </div>
      </div>
      <div class={`message ${message.tone}`}>
        <p>
          <span class="headline">{message.text}</span> {message.detail}
          {message.rates && <small class="faint"> {message.rates}</small>}
        </p>
      </div>
      <div class="actions">
        <button class={isAnswered ? "primary" : undefined} onClick={goOn}>
          {isAnswered ? (hasNext ? "Next" : "Done") : "Show the answer"}
        </button>
      </div>
    </>
  );
}
