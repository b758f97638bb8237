// A game in progress from elsewhere: its odds, and the reason for any tile.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MinesStudy } from "../../generated/cores";
import { useCore, useWindowEvent } from "../shell/hooks";
import { Icon } from "../shell/icons";
import { focusGame, isForGame, stepOf } from "../shell/input";
import { announce, messageOf } from "../shell/notices";
import { useSize } from "../shell/size";
import { setTabValue, tabValue } from "../shell/tab";
import { Grid, showTile } from "./grid";
import { layOut } from "./layout";

interface Props {
  /** It is freed when this closes. */
  study: MinesStudy;
  onClose: () => void;
}

export function Study({ study, onClose }: Props): JSX.Element {
  const core = useCore(() => study);
  const [view, setView] = useState(() => core.view());
  const [problem, setProblem] = useState<string>();
  const { summary, text } = view;
  // The odds are for the last count that was possible, so they must not show beside one that is not.
  const scene = problem ? { ...view.scene, odds: [], marks: "" } : view.scene;
  const [typed, setTyped] = useState(`${view.mines ?? ""}`);
  const room = useRef<HTMLDivElement>(null);
  // It lies as it does in the program that it came from, to be compared with that.
  const layout = layOut(scene, useSize(room), false);
  const change = (action: () => void): void => {
    action();
    setView(core.view());
  };
  const count = (value: string): void => {
    setTyped(value);
    setTabValue("place", value);
    try {
      change(() => core.setMines(value));
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };

  useLayoutEffect(() => (tabValue("place") ? count(tabValue("place")) : undefined), []);
  useLayoutEffect(() => announce(text), [text]);
  useLayoutEffect(() => showTile(scene.cursor, "nearest"), [scene.cursor, layout.playTile]);
  useWindowEvent("keydown", (event) => {
    const step = stepOf(event);
    if (!isForGame(event)) return;
    if (event.key === "Escape") onClose();
    if (!step || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    focusGame();
    change(() => core.moveCursor(...step));
  });

  return (
    <>
      <div class="counters">
        <button aria-label="Close the position" onClick={onClose}>
          <span>Position</span>
          <Icon name="close" />
        </button>
        <label class="counter mine-count">
          Mines
          <input
            type="text"
            inputMode="numeric"
            maxLength={5}
            placeholder="?"
            value={typed}
            onInput={({ currentTarget }) => count(currentTarget.value)}
          />
        </label>
      </div>
      <div class="room">
        <div class={layout.playTile > layout.wholeTile ? "scroller panning" : "scroller"} ref={room}>
          <Grid
            {...{ scene, layout }}
            tileSize={layout.playTile}
            label="Position. Arrow keys or a tap ask about a tile."
            onPress={(tile) => change(() => core.pointAt(tile % scene.width, Math.floor(tile / scene.width)))}
          />
        </div>
      </div>
      <div class={problem ? "message refusal" : "message"}>
        <p role={problem ? "alert" : undefined}>{problem ? <span class="headline">{problem}</span> : text}</p>
      </div>
      <p class="actions faint study-summary">
        {problem ? "Try another count, or none." : `${summary} Choose any tile to ask about it.`}
      </p>
    </>
  );
}
