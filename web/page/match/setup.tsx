import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type MatchSnapshot, raidChoices } from "../../generated/cores";
import { Dialog } from "../shell/dialog";
import { Icon } from "../shell/icons";
import { Badge } from "../tiles/marks";
import { IslandPicker, type Plan, planLike } from "./islands";

interface Props {
  /** The match on show, whose choices are offered again. */
  view: MatchSnapshot;
  records: string[];
  /** How many matches are on the shelf. */
  shelved: number;
  onShelf: () => void;
  /** The puzzles' titles. */
  puzzles: string[];
  onPuzzle: (place: number) => void;
  onStart: (plan: Plan, seats: string[]) => void;
  onClose: () => void;
}

export function Setup({ view, records, shelved, onShelf, puzzles, onPuzzle, onStart, onClose }: Props): JSX.Element {
  const choices = useMemo(raidChoices, []);
  const [chosen, setChosen] = useState(() => planLike(choices, view.chart, view.spreadsToEnd));
  const [seats, setSeats] = useState(choices.players.map(({ index }) => view.seats[index]?.key ?? ""));
  // Colours are taken in order, so an empty seat empties those after it.
  const taken = seats.slice(0, seats.includes("") ? seats.indexOf("") : undefined);
  // The default island follows the number of seats, until another is chosen.
  const [isDefault, setDefault] = useState(chosen.name === choices.defaultIslands[view.seats.length]);
  const plan = isDefault ? { ...chosen, name: choices.defaultIslands[taken.length] } : chosen;
  const setPlan = (next: Plan): void => {
    if (next.name !== plan.name) setDefault(false);
    setChosen(next);
  };

  return (
    <Dialog title="New match" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onStart(plan, taken);
        }}
      >
        <IslandPicker choices={choices} last={view.chart} plan={plan} onChange={setPlan} />
        <fieldset>
          <legend class="label">Seats</legend>
          <div class="seats">
            {choices.players.map((player) => (
              <label key={player.index}>
                <Badge player={player} />
                <select
                  aria-label={`${player.name} seat`}
                  value={taken[player.index] ?? ""}
                  disabled={player.index > taken.length}
                  onChange={(event) => setSeats(seats.with(player.index, event.currentTarget.value))}
                >
                  {player.index >= choices.fewestSeats && <option value="">Nobody</option>}
                  {choices.seats.map(([key, label]) => (
                    <option key={key} value={key}>
                      {label}
                    </option>
                  ))}
                </select>
              </label>
            ))}
          </div>
        </fieldset>
        <fieldset>
          <legend class="label">Or a puzzle</legend>
          <div class="row puzzles">
            {puzzles.map((title, place) => (
              <button key={title} type="button" onClick={() => onPuzzle(place)}>
                {`${place + 1}. ${title}`}
              </button>
            ))}
          </div>
        </fieldset>
        {records.length > 0 && (
          <ul class="records faint" aria-label="Your record">
            {records.map((record) => (
              <li key={record}>{record}</li>
            ))}
          </ul>
        )}
        <div class="row sheet-foot">
          <button class="primary">Set sail</button>
          {shelved > 0 && (
            <button type="button" onClick={onShelf}>
              <Icon name="shelf" />
              {`Shelf (${shelved})`}
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
