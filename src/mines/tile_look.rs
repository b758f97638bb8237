//! The symbol and colours of each kind of tile. Symbols alone tell the kinds apart.

use ratatui::style::{Color, Modifier, Style};
use sweeper::coach::Mark;
use sweeper::{Pos, Scene, Spot, Status, Tile};
use terminal::window::Theme;
use terminal::window::theme::{ACCENT, BACKGROUND, GOOD, MUTED};

/// Each pair is the two squares of a chequerboard, which shows where one tile ends.
const COVERED: [Color; 2] = [Color::Rgb(150, 160, 184), Color::Rgb(132, 142, 168)];
/// The nearest of 256 colours to those are teal and lilac.
const COVERED_GREY: [Color; 2] = [Color::Rgb(168, 168, 168), Color::Rgb(148, 148, 148)];
const OPEN: [Color; 2] = [Color::Rgb(44, 46, 58), Color::Rgb(34, 36, 46)];
const FOUND: [Color; 2] = [GOOD, Color::Rgb(84, 196, 110)];
const FLAG: Color = Color::Rgb(150, 0, 16);
const BLAST: Color = Color::Rgb(225, 45, 45);
const PROOF: Color = Color::Rgb(30, 84, 170);
const SUPPORT: Color = Color::Rgb(48, 66, 110);
const SHARED: Color = Color::Rgb(140, 190, 255);
const FAINT: Color = Color::Rgb(88, 96, 120);
const RISK: Color = Color::Rgb(255, 150, 70);

/// The colours of 1 to 8, in the customary order.
const NUMBERS: [Color; 8] = [
    Color::Rgb(110, 175, 255),
    Color::Rgb(110, 220, 130),
    Color::Rgb(255, 120, 110),
    Color::Rgb(195, 150, 255),
    Color::Rgb(255, 175, 80),
    Color::Rgb(90, 220, 220),
    Color::Rgb(255, 150, 215),
    Color::Rgb(220, 220, 220),
];

pub struct Look {
    pub symbol: char,
    pub ink: Color,
    pub ground: Color,
    pub modifier: Modifier,
    pub is_cursor: bool,
    /// A percentage to show in place of the symbol.
    pub odds: Option<u8>,
}

impl Look {
    /// Makes a covered tile look pressed in.
    pub fn sink(&mut self, theme: Theme) {
        self.ground = FAINT;
        if !theme.has_colour() {
            self.symbol = '□';
        }
    }

    pub fn of(scene: &Scene, pos: Pos, theme: Theme) -> Self {
        let square = usize::from((pos.x ^ pos.y) % 2);
        let covered = if theme == Theme::Indexed {
            COVERED_GREY
        } else {
            COVERED
        }[square];
        let plain = |symbol: char| if theme.has_colour() { ' ' } else { symbol };
        let spot @ Spot { tile, .. } = scene[pos];
        let (symbol, ink, ground) = match tile {
            Tile::Covered => (plain('■'), MUTED, covered),
            Tile::Flag if scene.status == Status::Won => ('⚑', BACKGROUND, FOUND[square]),
            Tile::Flag => ('⚑', FLAG, covered),
            Tile::Number(0) => (plain('·'), MUTED, OPEN[square]),
            Tile::Number(mines) => (
                char::from(b'0' + mines),
                NUMBERS[usize::from(mines) - 1],
                OPEN[square],
            ),
            Tile::Mine => ('●', BACKGROUND, covered),
            Tile::Blast => ('*', Color::Rgb(255, 255, 255), BLAST),
            Tile::WrongFlag => ('×', BACKGROUND, RISK),
        };
        let modifier = match tile {
            Tile::Covered | Tile::Number(0) => Modifier::empty(),
            Tile::Blast if !theme.has_colour() => Modifier::BOLD | Modifier::REVERSED,
            _ => Modifier::BOLD,
        };
        let mut look = Self {
            symbol,
            ink,
            ground,
            modifier,
            is_cursor: false,
            odds: None,
        };
        let mut neighbours = scene.level.neighbours(pos);
        look.show_odds(
            spot,
            neighbours.any(|near| matches!(scene[near].tile, Tile::Number(_))),
        );
        look.show_mark(spot, theme);
        if scene.cursor == Some(pos) && scene.status == Status::Playing {
            look.mark_cursor(theme);
        }
        look
    }

    pub fn style(&self) -> Style {
        Style::new()
            .fg(self.ink)
            .bg(self.ground)
            .add_modifier(self.modifier)
    }

    /// A flag stays in sight wherever it is sure to be right. Away from the numbers all odds are
    /// alike, so there they are faint.
    fn show_odds(&mut self, spot: Spot, is_by_a_number: bool) {
        match (spot.odds, spot.tile) {
            (None, _) | (Some(100), Tile::Flag) => {}
            (Some(100), _) => (self.symbol, self.ink) = ('●', FLAG),
            (Some(0), Tile::Covered) => {
                (self.symbol, self.ink, self.ground) = ('✓', BACKGROUND, GOOD)
            }
            (Some(odds), tile) => {
                self.odds = Some(odds);
                self.ink = match tile {
                    Tile::Flag => FLAG,
                    _ if is_by_a_number => BACKGROUND,
                    _ => FAINT,
                };
                self.modifier |= Modifier::ITALIC;
                self.modifier.set(Modifier::BOLD, is_by_a_number);
            }
        }
    }

    fn show_mark(&mut self, spot: Spot, theme: Theme) {
        let (symbol, ink, ground) = match (spot.mark, spot.tile) {
            (None, _) | (_, Tile::Blast | Tile::WrongFlag) => return,
            (Some(mark), Tile::Number(_)) => {
                self.modifier |= Modifier::UNDERLINED;
                let ground = if mark == Mark::Support {
                    SUPPORT
                } else {
                    PROOF
                };
                (self.symbol, Color::Rgb(255, 255, 255), ground)
            }
            (Some(Mark::Safe), _) => ('✓', BACKGROUND, GOOD),
            (Some(Mark::Risky), _) => ('?', BACKGROUND, RISK),
            (Some(Mark::Mine), _) => ('●', PROOF, self.ground),
            (Some(_), _) => (
                if theme.has_colour() { '·' } else { '□' },
                BACKGROUND,
                SHARED,
            ),
        };
        (self.ink, self.ground) = (ink, ground);
        // A mark must hide neither a flag nor a mine.
        if spot.tile == Tile::Covered {
            (self.symbol, self.odds) = (symbol, None);
        }
    }

    fn mark_cursor(&mut self, theme: Theme) {
        self.is_cursor = true;
        if !theme.has_colour() {
            self.modifier |= Modifier::REVERSED;
        } else if OPEN.contains(&self.ground) || [PROOF, SUPPORT].contains(&self.ground) {
            // Dark on an open tile and bright on a covered one, so that it hides neither.
            (self.ink, self.ground) = (ACCENT, Color::Rgb(112, 86, 20));
        } else if [COVERED, COVERED_GREY]
            .as_flattened()
            .contains(&self.ground)
        {
            self.ground = ACCENT;
            self.ink = if [MUTED, FAINT].contains(&self.ink) {
                BACKGROUND
            } else {
                self.ink
            };
        }
    }
}
