//! Choosing the island and the seats.

use raid::{MAX_PLAYERS, Player};
use raid_bots::Rules;
use raid_keeper::{DEFAULT_SEATS, Keeper, MIN_SEATS, Map, Match, PUZZLES, Seat};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::Widget;
use terminal::window::theme::MUTED;
use terminal::window::{Host, Input, Key, KeyHint, Menu, MenuEvent, Row, Theme};

use super::panel;
use super::picker::{Picker, Setting, wrap_around};

#[derive(Clone, Copy)]
enum Item {
    Start,
    Island(Setting),
    Players,
    Seat(Player),
    Puzzle,
    Shelf,
    Help,
}

/// How the set-up is left.
pub enum Choice {
    Start(Box<Match>),
    Shelf,
    Help,
    Leave,
}

pub struct Setup {
    picker: Picker,
    /// Whether the island follows the number of players, as it does until another is chosen.
    has_default_island: bool,
    players: usize,
    seats: [Seat; MAX_PLAYERS],
    /// A place in [`PUZZLES`].
    puzzle: usize,
    records: Vec<String>,
    menu: Menu,
}

impl Setup {
    /// Offers the choices of the keeper's open match.
    pub fn new(keeper: &Keeper, host: &mut Host) -> Self {
        let last = keeper.match_view().game();
        let mut seats = [DEFAULT_SEATS[1]; MAX_PLAYERS];
        seats[..last.seats().len()].copy_from_slice(&last.first_seats());
        Self {
            picker: Picker::new(last.map(), last.rules().spreads_to_end, host.seed()),
            has_default_island: *last.map() == Map::for_seats(last.seats().len()),
            players: last.seats().len(),
            seats,
            puzzle: 0,
            records: keeper.records().sentences(),
            menu: Menu::default(),
        }
    }

    fn items(&self) -> Vec<Item> {
        let mut items = vec![Item::Start];
        items.extend(
            self.picker
                .island_settings()
                .iter()
                .copied()
                .map(Item::Island),
        );
        items.push(Item::Players);
        items.extend(Player::ALL.into_iter().take(self.players).map(Item::Seat));
        items.extend([
            Item::Island(Setting::End),
            Item::Puzzle,
            Item::Shelf,
            Item::Help,
        ]);
        items
    }

    fn row(&self, item: Item) -> Row {
        match item {
            Item::Start => Row::action("Start", ""),
            Item::Shelf => Row::action("Shelf", "started matches"),
            Item::Island(setting) => self.picker.row(setting),
            Item::Players => Row::setting("Players", self.players.to_string()),
            Item::Seat(player) => Row::setting(player.name(), self.seats[player.index()].label()),
            Item::Puzzle => Row::setting(
                "Puzzle",
                format!("{} of {}", self.puzzle + 1, PUZZLES.len()),
            ),
            Item::Help => Row::action("Rules", ""),
        }
    }

    fn change(&mut self, item: Item, step: i32) {
        match item {
            Item::Island(setting) => {
                self.has_default_island &= setting == Setting::End;
                self.picker.change(setting, step);
            }
            Item::Players => {
                self.players = wrap_around(self.players, step, MIN_SEATS, MAX_PLAYERS);
                if self.has_default_island {
                    self.picker.select(&Map::for_seats(self.players));
                }
            }
            Item::Seat(player) => {
                let seat = &mut self.seats[player.index()];
                let place = Seat::ALL.iter().position(|kind| kind == seat).unwrap_or(0);
                *seat = Seat::ALL[wrap_around(place, step, 0, Seat::ALL.len() - 1)];
            }
            Item::Puzzle => self.puzzle = wrap_around(self.puzzle, step, 0, PUZZLES.len() - 1),
            Item::Start | Item::Shelf | Item::Help => {}
        }
    }

    fn choose(&self, item: Item, host: &mut Host) -> Option<Choice> {
        Some(match item {
            Item::Help => Choice::Help,
            Item::Shelf => Choice::Shelf,
            Item::Puzzle => Choice::Start(Box::new(PUZZLES[self.puzzle].start(host.seed()))),
            _ => {
                let game =
                    Match::new(self.picker.map(), &self.seats[..self.players], host.seed()).ok()?;
                let rules = Rules::spreading_to_end(self.picker.spreads_to_end);
                Choice::Start(Box::new(game.with_rules(rules)))
            }
        })
    }

    pub fn keys(&self) -> Vec<KeyHint> {
        let enter = match self.items().get(self.menu.selected) {
            Some(Item::Shelf) => "open",
            Some(Item::Help) => "read",
            Some(Item::Puzzle) => "solve",
            _ => "start",
        };
        vec![
            KeyHint::label("↑↓", "choose"),
            KeyHint::label("←→", "change"),
            KeyHint::new(Key::Enter, enter),
            KeyHint::new(Key::Char('?'), "help"),
            KeyHint::new(Key::Esc, "back"),
        ]
    }

    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let [body, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let [side, sea] =
            Layout::horizontal([Constraint::Length(panel::WIDTH), Constraint::Fill(1)]).areas(body);
        let rows: Vec<Row> = self.items().iter().map(|&i| self.row(i)).collect();
        let side = side.inner(Margin::new(1, 1));
        let wrapped = |record: &String| panel::wrap([record.clone().fg(MUTED)], side.width);
        let records = Text::from_iter(self.records.iter().flat_map(wrapped));
        let heights = [
            Constraint::Fill(1),
            Constraint::Length(records.height() as u16),
        ];
        let [menu, foot] = Layout::vertical(heights).areas(side);
        self.menu.draw(&rows, menu, buffer);
        records.render(foot, buffer);
        self.picker.draw(sea, buffer, theme);
        let selected = match self.items().get(self.menu.selected) {
            Some(&Item::Island(setting)) => Some(setting),
            Some(Item::Puzzle) => {
                let title = PUZZLES[self.puzzle].task.0;
                return format!(" {title}: find the landing that wins for sure.")
                    .render(caption, buffer);
            }
            Some(Item::Players) => {
                let rooms =
                    " To play on several screens, paste a room's link, or see kilocade raid --help";
                return rooms.fg(MUTED).render(caption, buffer);
            }
            _ => None,
        };
        self.picker.caption(selected).render(caption, buffer);
    }

    pub fn input(&mut self, input: Input, host: &mut Host) -> Option<Choice> {
        match input {
            Input::Key(Key::Esc) => return Some(Choice::Leave),
            Input::Key(Key::Char('m')) => return Some(Choice::Shelf),
            Input::Key(Key::Char('?')) => return Some(Choice::Help),
            Input::Click(_, at) if self.picker.click_arrow(at) => {
                return None;
            }
            _ => {}
        }
        // The menu answers for the rows as last drawn, and quick keys may have changed them since.
        let items = self.items();
        let item = |row: usize| items[row.min(items.len() - 1)];
        match self.menu.input(input) {
            Some(MenuEvent::Chosen(row)) => return self.choose(item(row), host),
            Some(MenuEvent::Changed(row, step)) => self.change(item(row), step),
            None => {}
        }
        None
    }
}
