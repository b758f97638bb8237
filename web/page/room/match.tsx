// A room's match: the usual screen, with the room's news and choices under its prompt.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type MatchCore, useMatch } from "../match/match";
import { MatchScreen } from "../match/screen";
import { playOn } from "../match/view";
import { Dialog } from "../shell/dialog";
import type { Connection } from "./connection";
import { ClaimButton, type InRoom, Invitation, Offers, PrivateLink, SeatRow, Status } from "./parts";

function matchOf(connection: Connection): MatchCore {
  const { room } = connection;
  // The room may go back to its set-up a moment before this screen does.
  let last = room.matchView();
  return {
    view: () => (last = room.hasMatch() ? room.matchView() : last),
    faces: () => room.faces(),
    placeAt: (x, y) => room.placeAt(x, y),
    act: (intent) => connection.run(() => room.act(intent)),
    advance(elapsedMs, isStill) {
      connection.run(() => room.advance(elapsedMs, isStill));
      return room.revision();
    },
  };
}

export function RoomMatch({ connection, view, details }: InRoom): JSX.Element {
  const match = useMatch(useMemo(() => matchOf(connection), [connection]));
  const [dialog, setDialog] = useState<"room" | "private">();
  const close = (): void => setDialog(undefined);
  const claim = (seat: number): void => {
    connection.run((room) => room.claim(seat));
    close();
  };
  return (
    <>
      <MatchScreen
        match={match}
        tools={<button onClick={() => setDialog("room")}>Room</button>}
        onPlayOn={() => playOn(match.view)}
      >
        <Status view={view} />
        <Offers {...{ connection, view, details }} />
        {details.ownSeat === null && (
          <button class="room-choice" onClick={() => setDialog("room")}>
            <span>One of these seats is mine</span>
          </button>
        )}
      </MatchScreen>
      {dialog === "room" && (
        <Dialog title="This room" onClose={close}>
          <ul class="room-seats" aria-label="Seats">
            {details.seats.map((seat) => (
              <SeatRow key={seat.id} seat={seat}>
                {seat.canClaim && <ClaimButton seat={seat} onClaim={() => claim(seat.id)} />}
              </SeatRow>
            ))}
          </ul>
          {details.privateLink && <button onClick={() => setDialog("private")}>Go on elsewhere</button>}
          <p class="faint">{details.audience ?? "Anyone with the link can watch."}</p>
          <Invitation details={details} />
        </Dialog>
      )}
      {dialog === "private" && details.privateLink && <PrivateLink link={details.privateLink} onClose={close} />}
    </>
  );
}
