//! The vendor's BlinkBIOS, which comes from the user's own SDK, and joining a game to it.

use std::ops::Range;

use crate::hex::Image;
use crate::instruction::{Instruction, Kind};

/// The most flash that a game can have if every board is to run it.
pub(crate) const GAME_SLOT: usize = 5888;

/// The entries that a game calls: send, display, seed, postpone sleep and abend.
const GAME_ENTRIES: [usize; 5] = [0x3810, 0x3820, 0x3824, 0x3828, 0x383C];

/// Which chip a tile has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blink {
    /// The ATmega168PB of the first tiles.
    Atmega168pb,
    /// The ATmega328PB of later ones.
    Atmega328pb,
}

impl Blink {
    /// Bytes of flash.
    pub const fn flash(self) -> usize {
        match self {
            Self::Atmega168pb => 0x4000,
            Self::Atmega328pb => 0x8000,
        }
    }

    /// Where the chip starts after a reset.
    pub const fn boot_address(self) -> usize {
        match self {
            Self::Atmega168pb => 0x3800,
            Self::Atmega328pb => 0x7000,
        }
    }

    /// Where the game is kept that the BIOS copies to address 0 at each reset.
    pub const fn built_in_address(self) -> usize {
        match self {
            Self::Atmega168pb => 0x1700,
            Self::Atmega328pb => 0x3900,
        }
    }

    /// The parts of flash that belong to the BIOS. It fills each from the start, without a gap.
    const fn bios_areas(self) -> &'static [Range<usize>] {
        match self {
            Self::Atmega168pb => &[0x2E00..0x3800, 0x3800..0x4000],
            Self::Atmega328pb => &[0x3800..0x3900, 0x6000..0x7000, 0x7000..0x8000],
        }
    }

    /// The names that the SDK has given this chip's BIOS, newest first.
    pub const fn bios_files(self) -> &'static [&'static str] {
        match self {
            Self::Atmega168pb => &[
                "bootloaders/BlinkBIOS-168PB.hex",
                "bootloaders/BlinkBIOS-ATmega168PB.hex",
                "bootloaders/BlinkBIOS.hex",
            ],
            Self::Atmega328pb => &[
                "bootloaders/BlinkBIOS-328PB.hex",
                "bootloaders/BlinkBIOS-ATmega328PB.hex",
            ],
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Atmega168pb => "ATmega168PB",
            Self::Atmega328pb => "ATmega328PB",
        }
    }
}

/// Why a BIOS or a game cannot go on a tile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BiosError {
    /// The BIOS is whole, but for the other chip.
    #[error("it is the BIOS for the {}", .0.name())]
    ForAnotherChip(Blink),
    /// There is data outside the BIOS's own flash.
    #[error("it has data at {0:#06x}, where a BIOS has none")]
    Misplaced(usize),
    /// Lines are missing.
    #[error("it lacks the data at {0:#06x}")]
    Incomplete(usize),
    /// An entry point is not a jump into the BIOS.
    #[error("it has no entry point at {0:#06x}")]
    NoEntry(usize),
    /// The game does not fit its slot.
    #[error("the game takes {0} bytes, and a tile has room for {GAME_SLOT}")]
    GameTooBig(usize),
}

/// An image that has the shape of a BlinkBIOS for one chip.
#[derive(Clone, Debug)]
pub struct Bios {
    image: Image,
    chip: Blink,
}

impl Bios {
    /// Checks that `image` is a whole BIOS for `chip`.
    pub fn new(image: Image, chip: Blink) -> Result<Self, BiosError> {
        let Err(error) = check(&image, chip) else {
            return Ok(Self { image, chip });
        };
        let mut chips = [Blink::Atmega168pb, Blink::Atmega328pb].into_iter();
        let meant_for = chips.find(|&other| check(&image, other).is_ok());
        Err(meant_for.map_or(error, BiosError::ForAnotherChip))
    }

    /// The whole of a tile's flash: this BIOS, with `game`, linked for address 0, built in.
    pub fn with_game(&self, game: &Image) -> Result<Image, BiosError> {
        let game = game.bytes();
        if game.len() > GAME_SLOT {
            return Err(BiosError::GameTooBig(game.len()));
        }
        let mut joined = self.image.clone();
        joined.place(self.chip.built_in_address(), &game);
        Ok(joined)
    }
}

fn check(image: &Image, chip: Blink) -> Result<(), BiosError> {
    let (areas, has) = (chip.bios_areas(), |at: &usize| image.get(*at).is_some());
    let is_outside = |at: &usize| !areas.iter().any(|area| area.contains(at));
    if let Some(address) = image.span().filter(has).find(is_outside) {
        return Err(BiosError::Misplaced(address));
    }
    for area in areas {
        let last = area.clone().rfind(has).unwrap_or(area.start);
        if let Some(address) = (area.start..=last).find(|at| !has(at)) {
            return Err(BiosError::Incomplete(address));
        }
    }
    let mut entries = [chip.boot_address()].into_iter().chain(GAME_ENTRIES);
    match entries.find(|&entry| jump_target(image, entry).filter(has).is_none()) {
        Some(entry) => Err(BiosError::NoEntry(entry)),
        None => Ok(()),
    }
}

/// Whether `flash` holds the BlinkNFC's BIOS: the one whose `version` entry gives bit 3 set.
pub fn has_nfc_bios(flash: &Image) -> bool {
    const VERSION_ENTRY: usize = 0x3838;
    let first =
        jump_target(flash, VERSION_ENTRY).and_then(|at| Instruction::at(&flash.bytes(), at));
    first.is_some_and(|it| it.kind == Kind::Ldi && it.d == 24 && it.k & 8 != 0)
}

/// Where the RJMP or JMP at `address` leads.
fn jump_target(image: &Image, address: usize) -> Option<usize> {
    let word = |at| Some(u16::from_le_bytes([image.get(at)?, image.get(at + 1)?]));
    let jump = Instruction::decode(word(address)?, word(address + 2).unwrap_or(u16::MAX))?;
    match jump.kind {
        Kind::Jmp => Some(usize::from(jump.k) * 2),
        Kind::Rjmp => (address + 2).checked_add_signed(isize::from(jump.offset()) * 2),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Blink::{Atmega168pb, Atmega328pb};
    use super::*;

    /// Jumps to the next word, from the start of each of the BIOS's areas.
    fn shaped_like_a_bios(chip: Blink) -> Image {
        let mut image = Image::default();
        for area in chip.bios_areas() {
            image.place(area.start, &[0x00, 0xC0].repeat(0x40));
        }
        image
    }

    #[test]
    fn a_game_joins_at_the_built_in_address() {
        let mut game = Image::default();
        game.place(0, &[7; GAME_SLOT]);
        for (chip, address) in [(Atmega168pb, 0x1700), (Atmega328pb, 0x3900)] {
            let mut expected = shaped_like_a_bios(chip);
            let bios = Bios::new(expected.clone(), chip).unwrap();
            expected.place(address, &[7; GAME_SLOT]);
            assert_eq!(bios.with_game(&game), Ok(expected));
        }
        game.place(GAME_SLOT, &[7]);
        let bios = Bios::new(shaped_like_a_bios(Atmega168pb), Atmega168pb).unwrap();
        assert_eq!(bios.with_game(&game), Err(BiosError::GameTooBig(5889)));
    }

    #[test]
    fn what_is_not_this_chips_bios_is_refused() {
        let refusal = |address: usize, bytes: &[u8]| {
            let mut image = shaped_like_a_bios(Atmega168pb);
            image.place(address, bytes);
            Bios::new(image, Atmega168pb).unwrap_err()
        };
        assert_eq!(refusal(0x1700, &[0]), BiosError::Misplaced(0x1700));
        assert_eq!(refusal(0x2E90, &[0]), BiosError::Incomplete(0x2E80));
        assert_eq!(refusal(0x3820, &[0, 0]), BiosError::NoEntry(0x3820));
        assert_eq!(refusal(0x3800, &[0xFF, 0xC3]), BiosError::NoEntry(0x3800));
        for (chip, other) in [(Atmega168pb, Atmega328pb), (Atmega328pb, Atmega168pb)] {
            let refusal = Bios::new(shaped_like_a_bios(other), chip).unwrap_err();
            assert_eq!(refusal, BiosError::ForAnotherChip(other));
        }
    }
}
