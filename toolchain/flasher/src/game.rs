//! From the files that a user brings to a game and a BIOS that suit a board.

use image::instruction::{Instruction, Kind};
use image::{Bios, BiosError, Blink, Board, ELF_MAGIC, ElfError, HexError, Image};

use crate::archive;
use crate::warning::{self, ImageWarning};

/// The most bytes that a file may have. Read one more, and [`Game::open`] refuses it.
pub const LARGEST_FILE: usize = 16 << 20;
/// Hex for 32 KB of flash is a tenth of this.
pub const LARGEST_HEX: usize = 1 << 20;
/// The flash below Cathy3K, the bootloader of the Arduboy FX and Mini.
const FX_ROOM: usize = 29_696;

/// Why a file cannot be used. Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// It is past a limit, in MB.
    #[error("is larger than {0} MB, which is far too much for one of these chips")]
    TooLarge(usize),
    /// It is no whole Intel hex.
    #[error("is damaged: {0}")]
    Damaged(#[from] HexError),
    /// It is the page on which a code host shows the file.
    #[error("is a web page, not Intel hex. Download the raw file")]
    WebPage,
    /// It is an ELF file that holds no game.
    #[error(transparent)]
    Elf(#[from] ElfError),
    /// It starts as a zip, and is no whole one.
    #[error("is a zip that is cut off or damaged")]
    DamagedZip,
    /// It is a zip that is encrypted, or not compressed by deflate.
    #[error("is packed in an unusual way. Unzip it, and give the hex file inside")]
    UnusualZip,
    /// It is a zip without an image.
    #[error("is a zip with no hex file in it")]
    NoImage,
    /// It is a zip in which no one image is the game.
    #[error("is a zip with several hex files. Unzip it, and give the one that you want")]
    SeveralImages,
    /// It does not fit, since it is for a console with more flash.
    #[error("was built for the {built_for}, not the {board}")]
    ForAnotherBoard {
        /// The console that it suits.
        built_for: Board,
        /// The console that was asked for.
        board: Board,
    },
    /// Its code shows none of our consoles.
    #[error("was built for another chip than a TinyJoypad's, an Arduboy's or a Blink's")]
    ForNoBoard,
    /// It is the Arduino IDE's export for a programmer.
    #[error("has a bootloader in it. Use the file beside it, without with_bootloader in its name")]
    HasBootloader,
    /// It fits only below the FX's smaller bootloader.
    #[error(
        "takes {0} bytes, so it is a build for the Arduboy FX, whose bootloader is smaller. \
         Other Arduboys have room for {room}: use the FX's own tools, or a build for those",
        room = Board::Arduboy.room()
    )]
    ForFx(usize),
    /// It is not linked for address 0.
    #[error("starts at {0:#06x}, and a game alone, without a BIOS, starts at 0")]
    Misplaced(usize),
    /// It does not fit.
    #[error("takes {0} bytes, and the {1} has room for {room}", room = .1.room())]
    TooBig(usize, Board),
    /// It is not a whole BIOS for the chip.
    #[error("is not a BIOS for this board: {0}")]
    NoBios(#[from] BiosError),
}

/// A game that fits a board.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    image: Image,
    warning: Option<ImageWarning>,
}

impl Game {
    /// Reads Intel hex, an ELF file, a zip or an `.arduboy` package, whatever it is called.
    pub fn open(file: &[u8], board: Board) -> Result<Self, FileError> {
        Self::read(file, Some(board))
    }

    /// The same, for whichever console the image's code shows. Code does not tell the two
    /// TinyJoypads apart, nor the two tiles: this gives the usual one.
    pub fn detect(file: &[u8]) -> Result<Self, FileError> {
        Self::read(file, None)
    }

    fn read(file: &[u8], board: Option<Board>) -> Result<Self, FileError> {
        if file.len() > LARGEST_FILE {
            return Err(FileError::TooLarge(LARGEST_FILE >> 20));
        }
        if file.starts_with(ELF_MAGIC) {
            return Self::new(Image::from_elf(file)?, board);
        }
        if !file.starts_with(archive::MAGIC) {
            return Self::new(read_hex(file)?, board);
        }
        let open = |entry: archive::Entry| {
            let mut game = Self::new(read_hex(&entry.hex)?, board)?;
            game.warning = game
                .warning
                .or(entry.needs_fx.then_some(ImageWarning::NeedsFx));
            Ok(game)
        };
        let mut games: Vec<_> = archive::images(file)?.into_iter().map(open).collect();
        if games.len() < 2 {
            return games.pop().unwrap_or(Err(FileError::NoImage));
        }
        // Beside the game may lie its build for another console, or its copy with a bootloader.
        let mut suited = games
            .into_iter()
            .flatten()
            .filter(|it| it.warning.is_none());
        let first = suited.next();
        first
            .filter(|first| suited.all(|other| other.image == first.image))
            .ok_or(FileError::SeveralImages)
    }

    fn new(image: Image, asked: Option<Board>) -> Result<Self, FileError> {
        let image = from_address_0(image, asked.unwrap_or(Board::Blink))?;
        let board = asked.or_else(|| warning::likeliest_board(&image));
        let board = board.ok_or(FileError::ForNoBoard)?;
        if image.span().end > board.room() {
            return Err(why_too_big(&image, board));
        }
        let warning = warning::about(&image, board);
        Ok(Self {
            board,
            image,
            warning,
        })
    }

    /// The console that it was opened for.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Why it plainly cannot run. Flash such a game only if its owner insists.
    pub fn warning(&self) -> Option<&ImageWarning> {
        self.warning.as_ref()
    }

    /// Its bytes, from address 0. A tile needs them [joined to a BIOS](Bios::with_game).
    pub fn image(&self) -> &Image {
        &self.image
    }
}

/// Reads the vendor's BIOS for `chip`.
pub fn open_bios(file: &[u8], chip: Blink) -> Result<Bios, FileError> {
    Ok(Bios::new(read_hex(file)?, chip)?)
}

fn why_too_big(image: &Image, board: Board) -> FileError {
    let (size, bytes) = (image.span().end, image.bytes());
    // A bootloader starts with its reset vector.
    let has_vector = |start: usize| {
        let is_jump = |at| {
            Instruction::at(&bytes, at).is_some_and(|it| matches!(it.kind, Kind::Jmp | Kind::Rjmp))
        };
        start < size && is_jump(start)
    };
    match warning::built_for(image).filter(|&other| !warning::runs_the_same_games(other, board)) {
        Some(built_for) => FileError::ForAnotherBoard { built_for, board },
        None if board != Board::Arduboy || size > board.chip().flash => {
            FileError::TooBig(size, board)
        }
        None if size <= FX_ROOM => FileError::ForFx(size),
        None if has_vector(board.room()) || has_vector(FX_ROOM) => FileError::HasBootloader,
        None => FileError::TooBig(size, board),
    }
}

fn read_hex(file: &[u8]) -> Result<Image, FileError> {
    if file.len() > LARGEST_HEX {
        return Err(FileError::TooLarge(LARGEST_HEX >> 20));
    }
    if file.trim_ascii_start().starts_with(b"<") {
        return Err(FileError::WebPage);
    }
    Ok(Image::parse(file)?)
}

/// The Blinks SDK exports a game already moved up to where the BIOS keeps it.
fn from_address_0(image: Image, board: Board) -> Result<Image, FileError> {
    let span = image.span();
    if span.start == 0 {
        return Ok(image);
    }
    let slots = [Blink::Atmega168pb, Blink::Atmega328pb].map(Blink::built_in_address);
    if board.blink().is_none() || !slots.contains(&span.start) || span.len() > board.room() {
        return Err(FileError::Misplaced(span.start));
    }
    let mut moved = Image::default();
    for at in span.clone() {
        moved.place(at - span.start, image.get(at).as_slice());
    }
    Ok(moved)
}
