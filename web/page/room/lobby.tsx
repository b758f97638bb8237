// A room before its match: the invitation, the seats and the island.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type RaidChoices, raidChoices, type RoomSeat } from "../../generated/cores";
import { IslandPicker, Outline, planLike } from "../match/islands";
import { Dialog } from "../shell/dialog";
import { Icon } from "../shell/icons";
import { focusGame } from "../shell/input";
import { announce, messageOf } from "../shell/notices";
import { screenChanged } from "../shell/press";
import { ClaimButton, type InRoom, Invitation, Offers, PrivateLink, SeatRow, Status } from "./parts";

function NameForm({ connection, details }: InRoom): JSX.Element {
  const [name, setName] = useState(() => connection.room.lastName() ?? "");
  const [problem, setProblem] = useState<string>();
  // On a phone, the focus would bring up a keyboard over the code and the seats.
  const takesFocus = matchMedia("(hover: hover)").matches;
  useLayoutEffect(focusGame, []);
  const sit = (event: Event): void => {
    event.preventDefault();
    try {
      connection.run((room) => room.sit(name));
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <form class="name-form" onSubmit={sit}>
      <label class="field">
        <span class="label">Your name</span>
        <input
          type="text"
          autocomplete="nickname"
          enterkeyhint="go"
          maxLength={details.longestName}
          value={name}
          data-first-focus={takesFocus || undefined}
          onInput={(event) => {
            setName(event.currentTarget.value);
            setProblem(undefined);
          }}
        />
      </label>
      <button class="primary">Take a seat</button>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

function Seats({ connection, details, choices }: InRoom & { choices: RaidChoices }): JSX.Element {
  const strength = ({ id, bot, player }: RoomSeat): JSX.Element | undefined =>
    bot && details.hosts ? (
      <select
        aria-label={`${player.name} bot`}
        value={bot}
        onChange={({ currentTarget: { value } }) => connection.run((room) => room.setBot(id, value))}
      >
        {choices.seats.slice(1).map(([key, label]) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
    ) : undefined;
  return (
    <ul class="room-seats" aria-label="Seats">
      {details.seats.map((seat) => {
        const isOwn = seat.id === details.ownSeat;
        return (
          <SeatRow key={seat.id} seat={seat} chooser={strength(seat)}>
            {seat.canClaim && <ClaimButton seat={seat} onClaim={() => connection.run((room) => room.claim(seat.id))} />}
            {(isOwn || details.hosts) && (
              <button
                class="quiet square"
                aria-label={isOwn ? "Leave my seat" : `Remove ${seat.who}`}
                onClick={() => connection.run((room) => (isOwn ? room.stand() : room.remove(seat.id)))}
              >
                <Icon name="close" />
              </button>
            )}
          </SeatRow>
        );
      })}
    </ul>
  );
}

function IslandDialog(props: InRoom & { choices: RaidChoices; onClose: () => void }): JSX.Element {
  const { connection, details, choices, onClose } = props;
  const [plan, setPlan] = useState(() => planLike(choices, details.chart, details.spreadsToEnd));
  const choose = (event: Event): void => {
    event.preventDefault();
    connection.run((room) => room.plan(plan.name, plan.tiles, plan.seed, plan.spreadsToEnd));
    onClose();
  };
  return (
    <Dialog title="Choose the island" onClose={onClose}>
      <form onSubmit={choose}>
        <IslandPicker choices={choices} last={details.chart} plan={plan} onChange={setPlan} />
        <div class="row sheet-foot">
          <button class="primary">Use this island</button>
        </div>
      </form>
    </Dialog>
  );
}

export function Lobby(props: InRoom): JSX.Element {
  const { connection, view, details } = props;
  const { chart, hosts, seats } = details;
  const choices = useMemo(raidChoices, []);
  const [isChoosing, setChoosing] = useState(false);
  const [isMoving, setMoving] = useState(false);
  const roll = seats.map(({ player, who }) => `${player.name}: ${who}.`).join(" ");
  useLayoutEffect(() => announce(`${roll} ${details.prompt}`), [roll, details.prompt]);
  // Each seat moves the buttons below it.
  useLayoutEffect(screenChanged, [seats.map(({ id }) => id).join(), details.canSit, hosts]);

  return (
    <div class={hosts ? "lobby hosting" : "lobby"}>
      <Status view={view} />
      {details.offers.length > 0 && (
        <div class="room-offers row">
          <Offers {...props} />
        </div>
      )}
      <section class="company panel" aria-label="Players">
        <h2 class="prompt">{details.prompt}</h2>
        {details.canSit && <NameForm {...props} />}
        {seats.length > 0 && <Seats {...props} choices={choices} />}
        {details.audience && <p class="faint">{details.audience}</p>}
        <div class="plan">
          <Outline chart={chart} />
          <p>
            <b>{chart.name}</b>{" "}
            <small class="faint">{`${chart.tiles.length} tiles${details.spreadsToEnd ? ", spread to the end" : ""}`}</small>
          </p>
          {hosts && (
            <button aria-label="Change the island" onClick={() => setChoosing(true)}>
              Change
            </button>
          )}
        </div>
        {hosts && (
          <div class="row launch">
            <button disabled={!details.canAddBot} onClick={() => connection.run((room) => room.addBot())}>
              Add a bot
            </button>
            <button class="primary" disabled={!details.canStart} onClick={() => connection.run((room) => room.start())}>
              Start
            </button>
          </div>
        )}
      </section>
      <section class="invite panel">
        <h2 class="prompt">Scan this to join</h2>
        <Invitation details={details} />
        {details.privateLink && <button onClick={() => setMoving(true)}>Go on elsewhere</button>}
      </section>
      {isMoving && details.privateLink && <PrivateLink link={details.privateLink} onClose={() => setMoving(false)} />}
      {isChoosing && <IslandDialog {...props} choices={choices} onClose={() => setChoosing(false)} />}
    </div>
  );
}
