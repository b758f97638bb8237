//! The bytes on the air, as `docs/internals/raid-protocol.md` lays them out.
//!
//! A one is sent in less than half the time of a zero, so bytes that are mostly zero go inverted.

use blinks::Key;

use crate::{MAX_PLAYERS, Players, Scores};

/// A payload to send, or one that has arrived.
pub(super) type Packet = blinks::Packet<16>;

/// Earlier releases have another key or none, so their tiles and these ignore each other.
pub(super) const KEY: Key = Key::of("Raid 3");

/// A tree's second random number.
pub(super) type Nonce = [u8; 3];

/// The receiver is the sender's parent in the tree.
pub(super) const TO_PARENT: u8 = 0x08;
/// The sender touches no land of its own game.
pub(super) const LONE: u8 = 0x10;
/// The sender wants an answer at once.
pub(super) const ASKS_REPLY: u8 = 0x20;
const STEP: u8 = 0x07;

/// Where a tile stands in the game. Packets carry these numbers, and the code compares them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(super) enum Step {
    /// Powered, and in no game yet.
    #[default]
    Blank,
    Longship,
    /// Land in a game so new that it still overrides any other.
    Fresh,
    Landing,
    Revealing,
    /// Waiting for the reports of its children in the tree.
    Counting,
    /// Holding its subtree's report, and waiting for the verdict or the reveal.
    Counted,
    Decided,
}

/// The length of a packet in `step`.
fn length(step: Step, is_for_bots: bool) -> u8 {
    match step {
        Step::Counted if is_for_bots => 12,
        Step::Counted => 16,
        Step::Counting => 11 + u8::from(is_for_bots),
        Step::Decided => 8,
        _ if is_for_bots => 9,
        _ => 6,
    }
}

/// What a tile tells one neighbour. Each step sends only the start of it.
pub(super) struct Fields<'a> {
    pub step: Step,
    pub flags: u8,
    pub game: u8,
    pub round: u8,
    /// The step's set of players.
    pub players: Players,
    pub held: Players,
    /// The tree's number or, before there is one, what this tile is worth.
    pub word: u16,
    /// One in an election or, before there is a tree, [`pack_bots`]. Zero where no bot is concerned.
    pub for_bots: u8,
    pub nonce: &'a Nonce,
    pub bids: &'a [u8; MAX_PLAYERS],
    pub sums: &'a Scores,
}

/// The bots, and those of them that land on the receiver or beyond it.
pub(super) fn pack_bots(bots: Players, awards: Players) -> u8 {
    awards.0 << 4 | bots.0
}

/// A [`Packet`], as Raid reads and writes it.
pub(super) trait RaidPacket {
    fn packet(&self) -> &Packet;

    fn write(&mut self, fields: &Fields<'_>);

    /// Whether the length is one that the step calls for.
    fn has_valid_length(&self) -> bool {
        self.packet().len == length(self.step(), self.is_for_bots())
    }

    fn is_for_bots(&self) -> bool {
        self.packet().len != length(self.step(), false)
    }

    fn has(&self, flag: u8) -> bool {
        self.packet().bytes[0] & flag != 0
    }

    fn step(&self) -> Step {
        match self.packet().bytes[0] & STEP {
            0 => Step::Blank,
            1 => Step::Longship,
            2 => Step::Fresh,
            3 => Step::Landing,
            4 => Step::Revealing,
            5 => Step::Counting,
            6 => Step::Counted,
            _ => Step::Decided,
        }
    }

    fn game(&self) -> u8 {
        self.packet().bytes[1]
    }

    fn round(&self) -> u8 {
        !self.packet().bytes[2]
    }

    /// The step's set: a longship's player, who has landed, the bots in a tree, or the leaders.
    fn players(&self) -> Players {
        Players(!self.packet().bytes[3] & 0x0F)
    }

    fn held(&self) -> Players {
        Players(!self.packet().bytes[3] >> 4)
    }

    fn word(&self) -> u16 {
        u16::from_le_bytes([self.packet().bytes[4], self.packet().bytes[5]])
    }

    fn nonce(&self) -> Nonce {
        let bytes = &self.packet().bytes;
        [bytes[6], bytes[7], bytes[8]]
    }

    fn for_bots(&self) -> u8 {
        if self.step() < Step::Counting && self.is_for_bots() {
            !self.packet().bytes[6]
        } else {
            0
        }
    }

    fn bots(&self) -> Players {
        match self.step() {
            Step::Counting | Step::Counted => self.players(),
            _ => Players(self.for_bots() & 0x0F),
        }
    }

    fn awards(&self) -> Players {
        Players(self.for_bots() >> 4)
    }

    fn bid(&self, player: u8) -> u8 {
        self.packet().bytes[6 + usize::from(player)]
    }

    fn add_sums_to(&self, sums: &mut Scores) {
        for (sum, bytes) in sums.iter_mut().zip(self.packet().bytes[6..].as_chunks().0) {
            *sum = sum.wrapping_add(!u16::from_le_bytes(*bytes));
        }
    }
}

impl RaidPacket for Packet {
    fn packet(&self) -> &Packet {
        self
    }

    fn write(&mut self, fields: &Fields<'_>) {
        self.len = length(fields.step, fields.for_bots != 0);
        self.bytes[0] = fields.step as u8 | fields.flags;
        self.bytes[1] = fields.game;
        self.bytes[2] = !fields.round;
        self.bytes[3] = !(fields.held.0 << 4 | fields.players.0);
        [self.bytes[4], self.bytes[5]] = fields.word.to_le_bytes();
        for (sum, bytes) in fields.sums.iter().zip(self.bytes[6..].as_chunks_mut().0) {
            *bytes = (!sum).to_le_bytes();
        }
        match fields.step {
            Step::Counting => {
                [self.bytes[6], self.bytes[7], self.bytes[8]] = *fields.nonce;
                self.bytes[9] = 0xFF; // Only its presence matters: it marks an election.
            }
            _ if fields.for_bots == 0 => {}
            Step::Counted => self.bytes[6..][..MAX_PLAYERS].copy_from_slice(fields.bids),
            _ => self.bytes[6] = !fields.for_bots,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packet(step: Step, for_bots: u8) -> Packet {
        let mut packet = Packet::default();
        packet.write(&Fields {
            step,
            flags: TO_PARENT,
            game: 0xA7,
            round: 3,
            players: Players(0b0101),
            held: Players(0b0010),
            word: 0x1234,
            for_bots,
            nonce: &[0xC0, 0xFF, 0xEE],
            bids: &[90, 0, 71, 129],
            sums: &[260, 112, 0, 1],
        });
        packet
    }

    #[test]
    fn a_count_reads_back_as_written() {
        let packet = packet(Step::Counted, 0);
        assert!(packet.has_valid_length() && packet.has(TO_PARENT) && !packet.has(ASKS_REPLY));
        assert_eq!((packet.step(), packet.for_bots()), (Step::Counted, 0));
        assert_eq!(
            (packet.game(), packet.round(), packet.word()),
            (0xA7, 3, 0x1234)
        );
        assert_eq!((packet.bots().0, packet.held().0), (0b0101, 0b0010));
        let mut sums = [1; 4];
        packet.add_sums_to(&mut sums);
        assert_eq!(sums, [261, 113, 1, 2]);
    }

    #[test]
    fn bids_and_awards_read_back_as_written() {
        let bids = packet(Step::Counted, 1);
        assert!(bids.has_valid_length() && bids.is_for_bots());
        assert_eq!([0, 1, 2, 3].map(|bot| bids.bid(bot)), [90, 0, 71, 129]);

        let (bots, awards) = (Players(0b1010), Players(0b1000));
        let reveal = packet(Step::Revealing, pack_bots(bots, awards));
        assert_eq!((reveal.bots(), reveal.awards()), (bots, awards));
    }

    #[test]
    fn a_growing_tree_carries_its_nonce_and_its_kind() {
        for is_election in [false, true] {
            let packet = packet(Step::Counting, is_election.into());
            assert!(packet.has_valid_length());
            assert_eq!(packet.nonce(), [0xC0, 0xFF, 0xEE]);
            assert_eq!(packet.is_for_bots(), is_election);
        }
    }

    #[test]
    fn a_step_has_two_lengths_and_no_other() {
        for (step, lengths) in [
            (Step::Landing, [6, 9]),
            (Step::Counting, [11, 12]),
            (Step::Counted, [12, 16]),
        ] {
            let good = packet(step, 0);
            let whole = (0..=u8::MAX).filter(|&len| Packet { len, ..good }.has_valid_length());
            assert!(whole.eq(lengths));
        }
    }
}
