//! Every reason for which a server says no, in a player's words.

use serde::{Deserialize, Serialize};

/// Why an act changed nothing, or why a connection is being closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Refusal {
    #[error("This Kilocade and the server's differ too much. Reload, or update the older one.")]
    Version,
    #[error("The server could not read what was sent to it.")]
    Malformed,
    #[error("That message is too long for the server.")]
    TooLong,
    #[error("Too many messages at once. Wait a moment.")]
    TooFast,
    #[error("The connection was silent for too long.")]
    Idle,
    #[error("There is no such room. Check the link: a room closes after 30 days without a move.")]
    NoSuchRoom,
    #[error("There is no such room, and many wrong links have come from your network. Check it.")]
    Slowed,
    #[error("The server has all the connections that it can take.")]
    Busy,
    #[error("This room has all the watchers that it can take.")]
    Crowded,
    #[error("The server can open no more rooms just now.")]
    TooManyRooms,
    #[error("The server could not store that, so it does not count. Its disk may be full.")]
    Storage,
    #[error("The server cannot read this room.")]
    Unreadable,
    #[error("The room had moved on, so that did nothing.")]
    Stale,
    #[error("That round was revealed before your last choice came in.")]
    TooLate,
    #[error("Only the host can do that.")]
    NotHost,
    #[error("Only a player can do that.")]
    NotSeated,
    #[error("Every seat is taken. You can watch.")]
    NoSeat,
    #[error("A player has a name like that. Choose another, or say “That's me” at that seat.")]
    NameTaken,
    #[error("Choose a name that shows, and that is not “you”.")]
    BadName,
    #[error("You have given up this match, and can play again in the next.")]
    Conceded,
    #[error("A match needs two players, and one of them a person.")]
    TooFew,
    #[error("Those tiles make no island.")]
    BadIsland,
    #[error("Land on a free space that faces the water.")]
    BadSpace,
    #[error("That player is not keeping anyone waiting.")]
    NotAbsent,
    /// No server sends this: the client could not send the act.
    #[error("You are offline, so that was not sent.")]
    Offline,
    /// A reason that a later release has added.
    #[error("The server refused that.")]
    #[serde(other)]
    Unknown,
}

impl Refusal {
    /// Whether connecting again would only be refused again.
    pub(crate) fn is_final(self) -> bool {
        use Refusal::{Malformed, NoSuchRoom, TooLong, Version};
        matches!(self, Version | Malformed | TooLong | NoSuchRoom)
    }
}
