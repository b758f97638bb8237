// A match's whole screen, whoever holds the match.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { raidChoices } from "../../generated/cores";
import { Dialog } from "../shell/dialog";
import { useWindowEvent } from "../shell/hooks";
import { Icon } from "../shell/icons";
import { ARROWS, focusGame, isByKeys, isForGame } from "../shell/input";
import { screenChanged } from "../shell/press";
import { Share } from "../shell/share";
import { aimedPoint, Island, mostZoom } from "./island";
import type { Match } from "./match";
import { Rules, Scores, Words } from "./words";
import { useZoom } from "./zoom";
import "./match.css";
import "./review.css";

interface Props {
  match: Match;
  /** The holder's own button, such as for a new match. */
  tools?: ComponentChildren;
  /** For a holder that cannot start a practice match itself. */
  onPlayOn?: () => void;
  /** Something to say under the prompt. */
  children?: ComponentChildren;
}

export function MatchScreen({ match, tools, onPlayOn, children }: Props): JSX.Element {
  const { view, act } = match;
  const { step, review, round } = view;
  const [dialog, setDialog] = useState<"rules" | "share">();
  const offered = useRef<HTMLButtonElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const zoom = useZoom(frame, (width, height) => mostZoom(view.chart, width, height));

  useWindowEvent("keydown", (event) => {
    if (!isForGame(event) || event.target instanceof HTMLInputElement) return;
    // Up and down scroll the words, for one who has gone there.
    if (ARROWS[event.key]?.[1] && document.activeElement?.matches(".words")) return;
    const by = ARROWS[event.key]?.find((part) => part !== 0);
    if (by && review) act({ review: round + by });
    else if (review && event.key === "Home") act({ review: 1 });
    else if (review && event.key === "End") act({ review: review.chances.length - 1 });
    else if (by && view.canChoose) {
      focusGame();
      act({ walk: { clockwise: by > 0 } });
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) act("proceed");
    } else if (event.key === "Escape" && review) act("cancel");
    else if (event.key === "+" || event.key === "=") zoom.zoomIn(aimedPoint());
    else if (event.key === "-") zoom.zoomOut();
    else return;
    event.preventDefault();
  });

  // The buttons of the result and of the review take the places of others.
  useLayoutEffect(screenChanged, [view.canReview, review === null]);
  useLayoutEffect(() => {
    if (step === "handOver" && isByKeys()) offered.current?.focus();
  }, [step]);
  useLayoutEffect(() => {
    if (document.activeElement?.matches("body, :disabled")) focusGame();
  });

  const close = (): void => setDialog(undefined);
  const zoomButton = zoom.canZoom && (
    <button
      class="square"
      aria-label="Zoom"
      aria-pressed={zoom.isZoomed}
      onClick={() => (zoom.isZoomed ? zoom.zoomOut() : zoom.zoomIn(aimedPoint()))}
    >
      <Icon name="zoom" />
    </button>
  );
  const rematch = view.wantsRematch ? "Asked" : "Rematch";
  const offer = view.offer ?? (step === "over" ? rematch : "Land");
  return (
    <div class={review ? "match reviewing" : "match"} style={{ "--seats": view.seats.length }}>
      <Scores view={view} />
      <Island {...{ match, frame, zoom }} />
      <Words match={match}>{children}</Words>
      {review ? (
        <div key="review" class="tools row">
          <button aria-label="Previous round" disabled={round === 1} onClick={() => act({ review: round - 1 })}>
            <Icon name="previous" />
          </button>
          <button
            aria-label="Next round"
            disabled={round === review.chances.length - 1}
            onClick={() => act({ review: round + 1 })}
          >
            <Icon name="next" />
          </button>
          {zoomButton}
          <button
            aria-label="Play on from here"
            disabled={!review.canPlayOn}
            onClick={onPlayOn ?? (() => act("playOn"))}
          >
            Play on
          </button>
          <button class="square" aria-label="Share" onClick={() => setDialog("share")}>
            <Icon name="share" />
          </button>
          <button onClick={() => act("cancel")}>Done</button>
        </div>
      ) : (
        <div key="play" class="tools row">
          <button
            key={offer}
            ref={offered}
            disabled={!view.offer}
            class={view.offer && !view.isScene ? "offer primary" : "offer"}
            onClick={() => act(step === "over" ? "rematch" : "proceed")}
          >
            {offer}
          </button>
          {view.canReview ? (
            <button onClick={() => act({ review: 1 })}>Review</button>
          ) : (
            <button disabled={!view.canConcede} onClick={() => act("askToConcede")}>
              Concede
            </button>
          )}
          {tools}
          {zoomButton}
          {view.link ? (
            <button class="square" aria-label="Share" onClick={() => setDialog("share")}>
              <Icon name="share" />
            </button>
          ) : (
            <button class="square" aria-label="How to play" onClick={() => setDialog("rules")}>
              <Icon name="help" />
            </button>
          )}
        </div>
      )}
      {dialog === "rules" && (
        <Dialog title="How to play Raid" onClose={close}>
          <Rules rules={raidChoices().rules} />
          <p class="faint">
            Longships show the last round's landings, a cross a contest, and rings what spread. Dashed rings show what
            the space that you point at would take.
          </p>
        </Dialog>
      )}
      {dialog === "share" && view.link && (
        <Share title="Share this match" link={new URL(view.link, location.href).href} onClose={close}>
          Whoever opens this link can go through the match, round by round.
        </Share>
      )}
      {view.concedeWarning && (
        <Dialog title="Concede?" onClose={() => act("cancel")}>
          <p>{view.concedeWarning}</p>
          <button class="primary" onClick={() => act("concede")}>
            Concede the match
          </button>
        </Dialog>
      )}
    </div>
  );
}
