//! The limits on clients. docs/hosting.md and docs/internals/rooms-protocol.md list the same values.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::Duration;

/// So many at once, and then one at each interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many may come at once.
    pub burst: u32,
    /// The time that earns another.
    pub every: Duration,
}

/// The limits. An address is one IPv4 address or one IPv6 /64.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The bytes in a client's message.
    pub message_bytes: usize,
    /// One connection's messages.
    pub messages: Rate,
    /// WebSockets in all.
    pub connections: usize,
    /// WebSockets from one address.
    pub connections_per_address: usize,
    /// Rooms in the database.
    pub rooms: usize,
    /// Rooms made from one address.
    pub new_rooms: Rate,
    /// Wrong codes from one address.
    pub wrong_codes: Rate,
    /// How long every code waits for its answer while its address is past that rate.
    pub guess_delay: Duration,
    /// The time to send a request's headers or a greeting, or to read a message that is sent.
    pub request_timeout: Duration,
    /// The silence that ends a WebSocket.
    pub idle: Duration,
    /// Bots that think at once.
    pub thinking_bots: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let rate = |burst, millis| Rate {
            burst,
            every: Duration::from_millis(millis),
        };
        Self {
            message_bytes: 4096,
            messages: rate(100, 50),
            connections: 16_000,
            connections_per_address: 500,
            rooms: 50_000,
            new_rooms: rate(50, 60_000),
            wrong_codes: rate(100, 6_000),
            guess_delay: Duration::from_secs(1),
            request_timeout: Duration::from_secs(10),
            // A browser may wake a hidden page only once a minute.
            idle: Duration::from_secs(75),
            // A core is left for the people.
            thinking_bots: (available_parallelism().map_or(1, NonZero::get) - 1).max(1),
        }
    }
}

impl Limits {
    /// Files that the server needs open beside its connections.
    const OWN_FILES: usize = 32;

    /// Connections of any kind: those beyond the WebSockets fetch the page, or are told no.
    pub(crate) fn with_spare(sockets: usize) -> usize {
        sockets + sockets / 16 + 16
    }

    /// How many files the server may need open.
    pub fn open_files(&self) -> usize {
        Self::with_spare(self.connections) + Self::OWN_FILES
    }

    /// These limits, for a system that allows only so many open files.
    #[must_use]
    pub fn within_open_files(self, files: usize) -> Self {
        let fitting = (files.saturating_sub(Self::OWN_FILES + 16) / 17).saturating_mul(16);
        Self {
            connections: self.connections.min(fitting),
            ..self
        }
    }
}
