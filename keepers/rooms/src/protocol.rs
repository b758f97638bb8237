//! The messages. Each is one WebSocket text frame of JSON.
//! docs/internals/rooms-protocol.md describes them.

use raid_bots::Strength;
use serde::{Deserialize, Serialize};

use crate::ids::{Code, Token};
use crate::name::Name;
use crate::refusal::Refusal;
use crate::view::{Plan, RoomView, Turn};

/// The protocol's version. Adding a field or a refusal does not change it.
pub const VERSION: u32 = 1;

/// A client's first message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    version: u32,
    /// Who is calling.
    pub token: Token,
    /// The room to enter. Without one, the server makes the room that belongs to the token.
    pub room: Option<Code>,
}

impl Hello {
    /// A greeting in this release's version.
    pub fn new(token: Token, room: Option<Code>) -> Self {
        Self {
            version: VERSION,
            token,
            room,
        }
    }
}

/// From a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Enters a room.
    Hello(Hello),
    /// Asks for a change.
    Do {
        /// Higher than that of the token's last act. A repeat has the same one.
        id: u32,
        /// The change.
        act: Act,
    },
    /// Asks for a sign of life, and is one.
    Ping,
}

/// What someone in a room can do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    /// Takes the next seat, or else the last bot's. From a seat, changes the name.
    Sit(Name),
    /// Gives up one's seat before a match.
    Stand,
    /// The host gives the next seat to a bot.
    AddBot(Strength),
    /// The host changes the strength of the bot in the seat with this id.
    SetBot(u32, Strength),
    /// The host empties the seat with this id.
    Remove(u32),
    /// The host picks the island and the rules.
    Plan(Plan),
    /// The host starts the match.
    Start,
    /// Lands in secret on `[tile, face]`, or changes the landing.
    Land(Turn, [u8; 2]),
    /// Gives up the match with this number. If others can play on, a bot takes the seat.
    Concede(u32),
    /// Hands the absent seat with this id to a bot.
    Replace(u32),
    /// Takes one's own seat back from a bot.
    TakeBack,
    /// Asks to follow the match with this number by another. It starts once all have asked.
    Rematch(u32),
    /// The host goes back from the match with this number, once it is over, to seats and island.
    SetUp(u32),
    /// Takes back the request for a rematch of the match with this number.
    WithdrawRematch(u32),
    /// Someone without a seat says that the seat with this id is theirs.
    Claim(u32),
    /// Gives the seat to whoever made the claim with this id.
    Confirm(u32),
    /// Turns down the claim with this id.
    Deny(u32),
}

impl Act {
    /// Whether a client keeps it until it can be sent. These name their round or match, so they do
    /// no harm however late they come, and only the last of them counts.
    pub(crate) fn waits_offline(&self) -> bool {
        matches!(
            self,
            Self::Land(..) | Self::Rematch(_) | Self::WithdrawRematch(_)
        )
    }
}

/// From a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    /// The client is in.
    Welcome {
        /// The room.
        room: Code,
        /// For a client on the server's own computer, the address at which friends find it.
        address: Option<String>,
    },
    /// All that this client may know of the room. It replaces the last.
    Room(Box<RoomView>),
    /// The act with this id is stored, and the last view shows it.
    Done(u32),
    /// The act with this id changed nothing.
    Refused(u32, Refusal),
    /// The connection ends.
    Closing(Refusal),
    /// Answers a ping.
    Pong,
}

impl Request {
    /// The text to send.
    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("messages are plain data")
    }

    /// Reads a client's message.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Greeting {
            hello: Versioned,
        }
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        // The version comes first, because another version's greeting may only look malformed.
        match serde_json::from_str::<Greeting>(text) {
            Ok(greeting) if greeting.hello.version != VERSION => Err(Refusal::Version),
            _ => serde_json::from_str(text).map_err(|_| Refusal::Malformed),
        }
    }
}

impl Reply {
    /// The text to send.
    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("messages are plain data")
    }

    /// Reads a server's message.
    pub fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }
}
