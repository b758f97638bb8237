//! A Blink that runs any game's image, on our stand-in for the vendor's BIOS.
//!
//! The stand-in keeps the real one's entry points, shared RAM and timings. It has no air and no
//! button of its own, but gets them from a [`blinks::Bios`]. So a [`Tile`] is a [`Program`], and
//! the table that plays a game's Rust code plays its image too.
//!
//! ```
//! use emulator::tile::Tile;
//! use image::{Board, Image};
//! use play::table::Table;
//!
//! let image = Image::parse(include_bytes!("../../../../hex/raid-blinks.hex"))?;
//! let first = Tile::new(Board::Blink, &image)?;
//! let mut table = Table::<Tile>::with_start(1, move |serial| first.with_serial(serial));
//! let tile = table.add();
//! table.advance(2000);
//! assert_ne!(table.colours(tile), [blinks::Colour::OFF; 6]);
//! assert_eq!(table.state(tile).fault(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calls;
pub mod memory;
mod report;

use blinks::{Bios, Button, Colour, FACES, Face, MAX_PAYLOAD, Program};
use image::{Board, Image};

use self::memory::*;
use crate::chip::{Chip, Fuses, MCUCR};
use crate::fault::{Fault, LoadError};
use crate::mcu::{Mcu, Reset, Step};

/// The cycles that a game gets in a millisecond: the real BIOS's tick leaves it 54% of 8 MHz.
pub const CYCLES_PER_MS: u64 = 4320;

const BOOT_MS: u32 = 600;
const SEEDING_MS: u32 = 10_000;
const COLD_SLEEP_MS: u32 = 660_000;
/// The stack that the real BIOS takes for its tick, at any moment.
const TICK_STACK: u16 = 25;
/// How long a run goes on for a game to turn interrupts on again, so that the tick can come.
const GRACE_CYCLES: u64 = 256;
/// The type byte that `send` puts before a payload.
const GAME_PACKET: u8 = 0x37;
/// MCUCR, with the vectors in the boot section.
const VECTORS_IN_BOOT: (u8, u8) = (MCUCR, 2);

/// What a tile is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Starting up.
    Booting,
    /// Running the game.
    Playing,
    /// Offering the game, as the game asked. The stand-in cannot pass it on.
    Seeding,
    /// The BIOS's own sleep, which only this tile's button ends.
    ColdSleep,
    /// Blinking red this many times, as the game asked. Four means that its stack overflowed.
    Abend(u8),
}

/// One tile.
#[derive(Clone)]
pub struct Tile {
    mcu: Mcu,
    activity: Activity,
    lights: [Colour; FACES],
    /// Colours that `display` shows when it returns.
    next_lights: Option<[Colour; FACES]>,
    /// Milliseconds in the present activity, or on the game's clock.
    millis: u32,
    /// What [`Bios::millis`] last gave.
    host_millis: Option<u8>,
    /// The cycle before which the game's present millisecond cannot have begun.
    tick_cycle: u64,
    sleep_at: u32,
    /// Whether the processor stands at an entry point that has yet to be served.
    is_calling: bool,
    deepest_send: u16,
    noise: fastrand::Rng,
    /// What its game has logged of a line that has yet to end.
    line: String,
}

impl Tile {
    /// A tile of the kind `board`, whose battery has just gone in. `game` starts at address 0.
    pub fn new(board: Board, game: &Image) -> Result<Self, LoadError> {
        Self::with_room(board, game, board.room())
    }

    /// The same with `room` bytes for the game, which a test may make more than a real tile has.
    pub fn with_room(board: Board, game: &Image, room: usize) -> Result<Self, LoadError> {
        let (flash, constants) = game.flash_and_constants();
        let size = flash.len();
        if board.blink().is_none() {
            return Err(LoadError::NotATile(board));
        } else if size > room {
            return Err(LoadError::TooLarge { size, room });
        }
        let fuses = Fuses {
            hertz: 1000.0 * CYCLES_PER_MS as f64,
            divides_by_8: false,
            wake_cycles: 6,
            boot: Some(calls::ENTRIES),
        };
        let mut mcu = Mcu::new(Chip::of(board), fuses, &flash, (), 0)?;
        mcu.cpu.constants = constants.into();
        calls::install(&mut mcu);
        mcu.set_stack_floor(GAME_RAM as u16);
        Ok(Self {
            mcu,
            activity: Activity::Booting,
            lights: [Colour::OFF; FACES],
            next_lights: None,
            millis: 0,
            host_millis: None,
            tick_cycle: 0,
            sleep_at: 0,
            is_calling: false,
            deepest_send: 0,
            noise: fastrand::Rng::with_seed(0),
            line: String::new(),
        })
    }

    /// Another tile like this new one, with its own serial number of nine bytes. They share their
    /// decoded flash.
    #[must_use]
    pub fn with_serial(&self, serial: &[u8]) -> Self {
        let mut tile = self.clone();
        let place = &mut tile.mcu.data_mut()[self.mcu.chip().serial_number.clone()];
        place
            .iter_mut()
            .zip(serial)
            .for_each(|(to, &from)| *to = from);
        let hash = |hash: u64, &byte: &u8| hash.rotate_left(7) ^ u64::from(byte);
        tile.set_seed(serial.iter().fold(0, hash));
        tile
    }

    /// Decides the noise in a new tile's RAM, and the noise that its game can gather.
    pub fn set_seed(&mut self, seed: u64) {
        self.noise.seed(seed);
        self.noise.fill(&mut self.mcu.data_mut()[GAME_RAM..]);
    }

    /// Does what the real BIOS does in its interrupts: it keeps time, and takes the button and the
    /// packets from `bios`. Call it at least every 250 ms.
    pub fn tick(&mut self, bios: &mut dyn Bios) {
        if self.is_running() && !self.mcu.cpu.flags.interrupts {
            return;
        }
        let now = bios.millis();
        let elapsed = now.wrapping_sub(self.host_millis.replace(now).unwrap_or(now));
        let button = bios.take_button();
        let is_pressed = button.0 & Button::PRESSED.0 != 0;
        if self.activity != Activity::ColdSleep {
            self.millis = self.millis.wrapping_add(elapsed.into());
        }
        match self.activity {
            Activity::Booting if self.millis >= BOOT_MS => self.start_game(),
            Activity::Seeding if self.millis >= SEEDING_MS || is_pressed => self.start_game(),
            Activity::ColdSleep if is_pressed => {
                (self.activity, self.mcu.data_mut()[STAYED_AWAKE]) = (Activity::Playing, 0);
                self.postpone_sleep();
            }
            _ => {}
        }
        Face::all().for_each(|face| self.receive(bios, face));
        if !self.is_running() {
            return;
        }
        // The chip's own timers also run while the game is blocked in a call.
        let cycles = &mut self.mcu.cpu.cycles;
        *cycles = self.tick_cycle.max(*cycles);
        self.tick_cycle += u64::from(elapsed) * CYCLES_PER_MS;

        let data = self.mcu.data_mut();
        data[MILLIS..][..4].copy_from_slice(&self.millis.to_le_bytes());
        data[BUTTON_DOWN] = bios.is_button_down().into();
        data[BUTTON_FLAGS] |= button.0;
        if button.0 & Button::TRIPLE_TAP.0 != 0 {
            data[CLICKS] = bios.clicks();
        }
        if is_pressed || bios.is_button_down() {
            self.postpone_sleep();
        } else if self.millis >= self.sleep_at {
            self.stop_game(Activity::ColdSleep);
        }
    }

    /// A packet vanishes if the game has not freed the last one.
    fn receive(&mut self, bios: &mut dyn Bios, face: Face) {
        let (mut payload, is_running) = ([0; MAX_PAYLOAD], self.is_running());
        let receiver = &mut self.mcu.data_mut()[receiver(face.index())..];
        if let Some(length) = bios.receive(face, &mut payload)
            && let Some(payload) = payload.get(..length.into())
            && is_running
            && receiver[0] == 0
        {
            (receiver[0], receiver[2], receiver[3]) = (1, length + 1, GAME_PACKET);
            receiver[4..][..payload.len()].copy_from_slice(payload);
        }
    }

    fn start_game(&mut self) {
        self.mcu.reset(Reset::Pin);
        self.mcu.preset(&[VECTORS_IN_BOOT]);
        (self.mcu.cpu.pc, self.mcu.cpu.flags.interrupts) = (0, true);
        let data = self.mcu.data_mut();
        data[COLOURS..GAME_RAM].fill(0);
        (data[1], data[START_REASON]) = (0, (self.activity == Activity::Seeding).into());
        (self.activity, self.is_calling) = (Activity::Playing, false);
        (self.millis, self.tick_cycle) = (0, self.mcu.cycles());
        self.postpone_sleep();
    }

    fn stop_game(&mut self, activity: Activity) {
        (self.activity, self.lights) = (activity, [Colour::OFF; FACES]);
        if activity != Activity::ColdSleep {
            (self.millis, self.next_lights) = (0, None);
        }
    }

    fn postpone_sleep(&mut self) {
        self.sleep_at = self.millis.saturating_add(COLD_SLEEP_MS);
    }

    fn is_running(&self) -> bool {
        self.activity == Activity::Playing && self.fault().is_none()
    }

    /// Runs the game for about `cycles`, or until it calls the BIOS, and gives the cycles that
    /// passed. [`Self::serve`] must then be called.
    pub fn run(&mut self, cycles: u64) -> u64 {
        if !self.is_running() {
            return cycles;
        }
        self.lights = self.next_lights.take().unwrap_or(self.lights);
        let start = self.mcu.cycles();
        let mut step = self.mcu.run_cycles(cycles);
        while step == Ok(Step::Ran)
            && !self.mcu.cpu.flags.interrupts
            && self.mcu.cycles() < start + cycles + GRACE_CYCLES
        {
            step = self.mcu.step();
        }
        match step {
            Ok(Step::Break) => self.is_calling = true,
            Ok(Step::Reset) => self.stop_game(Activity::Booting),
            _ => {}
        }
        self.mcu.cycles() - start
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// What has stopped its game, if anything has.
    pub fn fault(&self) -> Option<Fault> {
        self.mcu.fault()
    }

    /// What the LEDs show. After a fault they are red.
    pub fn colours(&self) -> [Colour; FACES] {
        const BLINK_MS: u32 = 250;
        match self.activity {
            _ if self.fault().is_some() => [Colour::RED; FACES],
            Activity::Abend(blinks) => {
                // The blinks, and then a pause of two.
                let phase = self.millis / BLINK_MS % (2 * u32::from(blinks) + 4);
                let is_lit = phase < 2 * u32::from(blinks) && phase.is_multiple_of(2);
                [if is_lit { Colour::RED } else { Colour::OFF }; FACES]
            }
            _ => self.lights,
        }
    }

    /// The most stack that it would have used under the real BIOS, whose share is counted.
    pub fn deepest_stack(&self) -> u16 {
        self.deepest_send.max(self.mcu.deepest_stack() + TICK_STACK)
    }

    /// The chip, for its memory, [profile](Mcu::profile) and [log](Mcu::take_log).
    pub fn mcu(&self) -> &Mcu {
        &self.mcu
    }

    /// As [`Self::mcu`].
    pub fn mcu_mut(&mut self) -> &mut Mcu {
        &mut self.mcu
    }
}

impl Program for Tile {
    type State = Self;

    const NEVER_IDLE: bool = true;

    /// A tile with no game, which soon stops. Give the table [`Tile::with_serial`] instead.
    fn start(serial: &[u8]) -> Self {
        let blank = Self::new(Board::Blink, &Image::default());
        blank.expect("an empty image fits").with_serial(serial)
    }

    /// One millisecond of the game, or less if it blocks in a call.
    fn pass(tile: &mut Self, bios: &mut impl Bios) {
        tile.tick(bios);
        let mut left = CYCLES_PER_MS;
        while left > 0 {
            left = left.saturating_sub(tile.run(left).max(1));
            if tile.serve(bios) {
                break;
            }
        }
    }

    fn colours(tile: &Self) -> [Colour; FACES] {
        tile.colours()
    }
}
