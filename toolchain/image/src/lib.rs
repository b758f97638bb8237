//! What goes into a chip's flash: Intel hex and ELF files, the boards and their chips, the Blinks
//! BIOS, and the one AVR decoder.
//!
//! The builder, the flasher and the emulator all stand on this crate. It does no I/O, and imports
//! no other crate of ours.

mod bios;
mod board;
mod elf;
mod hex;
pub mod instruction;

pub use bios::{Bios, BiosError, Blink, has_nfc_bios};
pub use board::{Board, Chip, Fuse, FuseByte, Fuses};
pub use elf::{ELF_MAGIC, ELF_RAM_OFFSET, ElfError};
pub use hex::{HexError, Image};

/// Where a debug image has its constants, among them every panic's file and line. This is above the
/// flash and the RAM of every chip. The emulator shows them at the same data addresses, so they
/// take none of either, and no real chip can run such an image.
pub const DEBUG_CONSTANTS: usize = 0x8000;
