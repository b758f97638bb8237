// The board in play: taps, clicks and keys become intents.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MinesIntent as Intent } from "../../generated/cores";
import { useWindowEvent } from "../shell/hooks";
import { Icon } from "../shell/icons";
import { focusGame, isForGame, keyOf, stepOf } from "../shell/input";
import { screenChanged } from "../shell/press";
import { muted } from "../shell/sound";
import { useSize } from "../shell/size";
import type { Gesture } from "../shell/surface";
import { setTabValue, tabValue } from "../shell/tab";
import { type DialogName, Dialogs } from "./dialogs";
import type { Game } from "./game";
import { Grid, showTile } from "./grid";
import { layOut } from "./layout";
import { Message } from "./message";
import type { Opener } from "./opening";
import { Counters, Square } from "./parts";

/** Not even a mouse can be sure of a smaller tile. */
const SMALLEST_TARGET = 16;
const GESTURES = { tap: Intent.Click, hold: Intent.Flag, other: Intent.Flag, both: Intent.Chord };
const KEYS: Record<string, Intent | undefined> = {
  " ": Intent.Uncover,
  enter: Intent.Uncover,
  f: Intent.Flag,
  u: Intent.Undo,
  z: Intent.Undo,
  y: Intent.Redo,
  h: Intent.Hint,
  o: Intent.Odds,
  p: Intent.Pause,
  n: Intent.New,
  f2: Intent.New,
  r: Intent.Replay,
  b: Intent.GoBack,
};

/** The endless steps right and down, which take the cursor to an edge of the screen. */
const JUMPS: Record<string, [number, number] | undefined> = {
  home: [-Infinity, 0],
  end: [Infinity, 0],
  pageup: [0, -Infinity],
  pagedown: [0, Infinity],
};

/** The undo and redo keys of other programs. */
function shortcut(event: KeyboardEvent): Intent | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return undefined;
  return { z: event.shiftKey ? Intent.Redo : Intent.Undo, y: Intent.Redo }[keyOf(event)];
}

interface Props {
  game: Game;
  onWatch: () => void;
  onWatchFinished: (key: string) => Promise<void>;
  onPractise: () => Promise<void>;
  onOpen: Opener;
}

export function Play({ game, onWatch, onWatchFinished, onPractise, onOpen }: Props): JSX.Element {
  const { board, view, clock, change, act } = game;
  const { scene } = view;
  const [dialog, setDialog] = useState<DialogName>();
  const [isFlagging, setFlagging] = useState(tabValue("flagging") !== "");
  const [wantsWhole, setWhole] = useState(false);
  const room = useRef<HTMLDivElement>(null);
  const layout = layOut(scene, useSize(room), !view.isLesson);
  const isOver = scene.status !== "playing";
  // A long result may take some of the board's room, and must not make it scroll.
  const didScroll = useRef<boolean | undefined>(undefined);
  const scrolls = layout.playTile > layout.wholeTile && !(isOver && didScroll.current === false);
  if (!isOver) didScroll.current = scrolls;
  const isWhole = scrolls && wantsWhole;
  const tileSize = scrolls && !isWhole ? layout.playTile : layout.wholeTile;

  const showCursor = (where: ScrollLogicalPosition): void => showTile(board.view().scene.cursor, where);
  const showHint = (): void => {
    const { hasMoreHint, scene } = board.view();
    showTile(hasMoreHint && scene.marks.includes("p") ? scene.marks.indexOf("p") : scene.cursor, "center");
  };
  const isZoomingToHint = useRef(false);
  useLayoutEffect(() => {
    screenChanged();
    if (isZoomingToHint.current) showHint();
    else showCursor("center");
    isZoomingToHint.current = false;
  }, [tileSize, layout.columns, layout.rows]);
  useLayoutEffect(() => change(() => board.setSideways(layout.isSideways)), [layout.isSideways]);
  useLayoutEffect(() => setWhole(false), [scene.width, scene.height]);
  useLayoutEffect(() => (view.isFresh || view.isLesson ? setFlagging(false) : undefined), [view.isFresh, view.title]);
  useLayoutEffect(() => setTabValue("flagging", isFlagging ? "yes" : ""), [isFlagging]);
  useLayoutEffect(focusGame, [game.opened, view.isPaused]);

  /** Acts, and brings into sight the tiles that a hint has marked, or else the cursor. */
  const actInSight = (intent: Intent): void => {
    act(intent);
    if (intent !== Intent.Hint) showCursor("nearest");
    else if (isWhole && tileSize < SMALLEST_TARGET) {
      isZoomingToHint.current = true;
      setWhole(false);
    } else showHint();
  };

  const onPress = (tile: number, gesture: Gesture, byFinger: boolean): void => {
    if (isWhole && (byFinger || tileSize < SMALLEST_TARGET)) {
      change(() => board.pointAt(tile % scene.width, Math.floor(tile / scene.width)));
      setWhole(false);
    } else act(isFlagging && gesture === "tap" ? Intent.FlagOrChord : GESTURES[gesture], tile);
  };

  const moveCursor = (right: number, down: number): void => {
    if (Number.isFinite(right + down)) {
      board.moveCursor(right, down);
      return;
    }
    const within = (place: number, count: number): number => Math.min(Math.max(place, 0), count - 1);
    const cursor = board.view().scene.cursor ?? 0;
    board.pointAt(
      within((cursor % scene.width) + right, scene.width),
      within(Math.floor(cursor / scene.width) + down, scene.height),
    );
  };
  const commands: Record<string, (() => void) | undefined> = {
    v: () => isOver && onWatch(),
    m: () => (muted.value = !muted.value),
    escape: () => setDialog("levels"),
    "?": () => setDialog("help"),
    f1: () => setDialog("help"),
  };

  useWindowEvent("keydown", (event) => {
    const key = isForGame(event) ? keyOf(event) : "";
    const step = key ? (stepOf(event) ?? JUMPS[key]) : undefined;
    const [intent, command] = [KEYS[key] ?? shortcut(event), commands[key]];
    if (!step && !command && intent === undefined) return;
    event.preventDefault();
    focusGame();
    if (step) {
      change(() => (layout.isSideways ? moveCursor(step[1], step[0]) : moveCursor(...step)));
      showCursor("nearest");
    } else if (event.repeat) return;
    else if (intent !== undefined) actInSight(intent);
    else command?.();
  });

  return (
    <>
      <div class="counters">
        <button aria-label={`${view.title}: levels and records`} onClick={() => setDialog("levels")}>
          <span>{view.title}</span>
          <Icon name="more" />
        </button>
        <Counters minesLeft={scene.minesLeft} clock={clock} />
      </div>
      <div class={view.isPaused ? "room paused" : "room"}>
        <div class={scrolls && !isWhole ? "scroller panning" : "scroller"} ref={room}>
          <Grid
            {...{ scene, layout, tileSize, onPress }}
            label="Minefield. Arrow keys move, Space uncovers, F flags and H gives a hint."
          />
        </div>
        {view.isPaused && (
          <button class="primary" onClick={() => act(Intent.Pause)}>
            <Icon name="play" />
            Play on
          </button>
        )}
      </div>
      <Message
        view={view}
        isFlagging={isFlagging}
        zoom={scrolls ? (isWhole ? "whole" : "part") : undefined}
        act={actInSight}
        onWatch={onWatch}
        onShare={() => setDialog("share")}
      />
      <div class="actions">
        <button
          class={(view.isLesson ? scene.status === "won" : isOver) ? "primary" : undefined}
          onClick={() => act(Intent.New)}
        >
          {view.hasNextLesson ? "Next" : "New"}
        </button>
        <button onClick={() => actInSight(isOver ? Intent.Replay : Intent.Hint)}>
          {isOver ? "Replay" : view.hasMoreHint ? "Go on" : "Hint"}
        </button>
        <Square icon="back" label="Undo" disabled={!view.canUndo} onClick={() => actInSight(Intent.Undo)} />
        <Square icon="flag" label="Taps set flags" pressed={isFlagging} onClick={() => setFlagging(!isFlagging)} />
        {scrolls && (
          <Square icon="zoom" label="Show the whole board" pressed={isWhole} onClick={() => setWhole(!isWhole)} />
        )}
        <Square icon="help" label="How to play" onClick={() => setDialog("help")} />
        <Square icon="dots" label="More" onClick={() => setDialog("more")} />
      </div>
      {dialog && (
        <Dialogs
          {...{ game, onWatch, onWatchFinished, onPractise, onOpen }}
          name={dialog}
          show={setDialog}
          close={() => setDialog(undefined)}
        />
      )}
    </>
  );
}
