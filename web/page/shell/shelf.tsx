import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card, ShelfView } from "../../generated/cores";
import { bringIntoView } from "./dialog";
import { Icon } from "./icons";
import { screenChanged } from "./press";
import "./shelf.css";

const CARDS_AT_ONCE = 50;

interface Props {
  shelf: ShelfView;
  onResume: (id: number) => void;
  /** The player has been asked. */
  onDiscard: (ids: number[]) => void;
}

/** The started games of either kind, to take one up or to discard it. */
export function Shelf({ shelf: { cards }, onResume, onDiscard }: Props): JSX.Element {
  const [marked, setMarked] = useState<number[]>([]);
  const [shown, setShown] = useState(CARDS_AT_ONCE);
  const mark = (ids: number[]): void => {
    screenChanged();
    setMarked(ids);
  };
  const discardMarked = (): void => {
    onDiscard(marked);
    mark([]);
  };
  const discard = (
    <button class="for-good" ref={bringIntoView} onClick={discardMarked}>
      {marked.length > 1 ? `Discard ${marked.length} for good` : "Discard for good"}
    </button>
  );
  const row = ({ id, title, progress, played, isOpen }: Card): JSX.Element => (
    <li key={id}>
      <button class="card" aria-current={isOpen} onClick={() => onResume(id)}>
        <b>{title}</b>
        <span>{progress}</span>
        <small class="faint">{isOpen ? "open now" : played}</small>
      </button>
      {marked.at(-1) === id && discard}
      {/* One button asks and takes the question back, so that a double tap discards nothing. */}
      <button
        class={marked.includes(id) ? "" : "quiet square"}
        aria-label={marked.includes(id) ? undefined : `Discard ${title}, ${progress}`}
        onClick={() => mark(marked.includes(id) ? marked.filter((other) => other !== id) : [...marked, id])}
      >
        {marked.includes(id) ? "Keep" : <Icon name="bin" />}
      </button>
    </li>
  );
  if (cards.length === 0) return <p class="faint">Nothing is waiting. What you start and leave waits here.</p>;
  return (
    <>
      <ul class="shelf">{cards.slice(0, shown).map(row)}</ul>
      {cards.length > 2 && (
        <button onClick={() => mark(marked.length > 0 ? [] : cards.slice(0, shown).map(({ id }) => id))}>
          {marked.length > 0 ? "Keep all" : "Mark all to discard"}
        </button>
      )}
      {shown < cards.length && <button onClick={() => setShown(2 * shown)}>Earlier games</button>}
    </>
  );
}
