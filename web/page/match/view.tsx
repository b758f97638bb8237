// This browser's own matches: the open one, the set-up, the shelf and links.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type MatchSnapshot, RaidKeeper, type ShelfView } from "../../generated/cores";
import { Dialog } from "../shell/dialog";
import { useCore, useWindowEvent } from "../shell/hooks";
import { dismiss, messageOf, notifyHere } from "../shell/notices";
import { screenChanged } from "../shell/press";
import { replaceRoute, route } from "../shell/route";
import { useShared } from "../shell/shared";
import { Shelf } from "../shell/shelf";
import { useStoredElsewhere } from "../shell/store";
import { setTabValue, tabValue } from "../shell/tab";
import { useMatch } from "./match";
import { MatchScreen } from "./screen";
import { Setup } from "./setup";

/** Goes to this view, with a practice match from the round that a review elsewhere shows. */
export function playOn({ link, round, review }: MatchSnapshot): void {
  if (!link || !review) return;
  const keeper = new RaidKeeper();
  keeper.playOn(link, round, review.advisedPlayer.index);
  setTabValue("match", keeper.bookmark());
  keeper.free();
  location.hash = "#/raid";
}

export function MatchView(): JSX.Element {
  const keeper = useCore(() => {
    const keeper = new RaidKeeper();
    keeper.returnTo(tabValue("match"));
    return keeper;
  });
  const match = useMatch(keeper);
  const { view } = match;
  useLayoutEffect(() => setTabValue("match", keeper.bookmark()), [view]);
  const { query } = useShared(route);
  const [dialog, setDialog] = useState<"setup" | "shelf">();
  const [shelf, setShelf] = useState<ShelfView>({ cards: [] });
  /** Why the last link did not open, until the player has gone on to something else. */
  const refusal = useRef("");

  // Even the word "match" may have been cut off.
  const isLink = [...query.keys()].some((name) => "match".startsWith(name));
  const dropLink = (): void => {
    if (isLink) replaceRoute("raid");
  };
  useLayoutEffect(() => {
    try {
      if (isLink) {
        dismiss(refusal.current);
        keeper.openLink(`#/raid?${query.toString()}`);
      } else keeper.leaveLink();
    } catch (error) {
      notifyHere((refusal.current = messageOf(error)));
      dropLink();
    }
    screenChanged();
    match.advance(0);
  }, [query]);
  useLayoutEffect(() => {
    if (view.step === "landing") dismiss(refusal.current);
    // A rematch leaves the link's match, so a reload must not bring that back.
    if (!keeper.view().link) dropLink();
  }, [view.step]);

  useWindowEvent("visibilitychange", () => !document.hidden && keeper.catchUp());

  const look = (): void => setShelf(keeper.shelf());
  useStoredElsewhere("raid-match", () => dialog && look());
  useLayoutEffect(() => {
    let isShown = dialog !== undefined;
    if (isShown) void keeper.loadFinished().then(() => isShown && look());
    return () => void (isShown = false);
  }, [dialog]);
  const close = (): void => setDialog(undefined);
  const turned = (): void => {
    dismiss(refusal.current);
    dropLink();
    match.advance(0);
    close();
  };
  const openSetup = (): void => {
    match.act("hide");
    look();
    setDialog("setup");
  };

  return (
    <>
      <MatchScreen
        match={match}
        tools={
          <button aria-label="New match" onClick={openSetup}>
            New
          </button>
        }
      >
        {keeper.isFromLink() && !view.review && (
          <p>
            This match was shared with you. <a href="#/raid">Back to your own</a>
          </p>
        )}
      </MatchScreen>
      {dialog === "setup" && (
        <Setup
          view={view}
          records={keeper.records()}
          shelved={shelf.cards.length}
          onShelf={() => setDialog("shelf")}
          puzzles={keeper.puzzles()}
          onPuzzle={(place) => {
            keeper.startPuzzle(place);
            turned();
          }}
          onClose={close}
          onStart={({ name, tiles, seed, spreadsToEnd }, seats) => {
            keeper.start(name, tiles, seed, seats.join(), spreadsToEnd);
            turned();
          }}
        />
      )}
      {dialog === "shelf" && (
        <Dialog title="Shelf" onClose={close}>
          <Shelf
            shelf={shelf}
            onResume={(id) => {
              keeper.resume(id);
              turned();
            }}
            onDiscard={(ids) => {
              for (const id of ids) keeper.discard(id);
              match.advance(0);
              look();
            }}
          />
        </Dialog>
      )}
    </>
  );
}
