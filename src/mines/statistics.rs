//! The history: a page for each level played, and one that lists every game.

use mines_keeper::{History, LevelStatistics, ResultLine};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, Widget};
use store::database::{DatabaseError, complete};
use terminal::window::theme::{ACCENT, BAD, GOOD, MUTED};
use terminal::window::{Flow, Host, Input, Key, KeyHint, Menu, MenuEvent, Row, Screen, Theme};

use super::patterns::PatternsScreen;
use super::replay::ReplayScreen;
use super::shared::{PAST_THE_MENU, SharedKeeper};

const WIDTH: u16 = 74;
const OPEN: Key = Key::Char('o');
const PATTERNS: Key = Key::Char('p');
const PAGE_ROWS: usize = 15;

pub struct Statistics {
    shared: SharedKeeper,
    history: History,
    games: usize,
    levels: Vec<LevelStatistics>,
    /// One of the levels, or after the last, all games.
    page: usize,
    lines: Vec<ResultLine>,
    rows: Vec<Row>,
    menu: Menu,
    error: Option<String>,
}

impl Statistics {
    pub fn new(shared: &SharedKeeper) -> Self {
        let keeper = shared.borrow();
        let history = keeper.history();
        let statistics = complete(history.statistics());
        let error = statistics.as_ref().err().map(ToString::to_string);
        let mines_keeper::Statistics { games, levels } = statistics.unwrap_or_default();
        let name = LevelStatistics::name_of(keeper.game().level());
        let page = levels.iter().position(|level| level.name == name);
        let mut screen = Self {
            shared: shared.clone(),
            history,
            games,
            levels,
            page: 0,
            lines: Vec::new(),
            rows: Vec::new(),
            menu: Menu::default(),
            error,
        };
        screen.turn_to(page.unwrap_or(0));
        screen
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page % (self.levels.len() + 1);
        (self.lines, self.rows, self.menu) = Default::default();
        match self.levels.get(self.page) {
            Some(level) => self.add(level.best.clone()),
            None => self.read_ahead(),
        }
    }

    /// Reads more of the list of all games once the choice nears the end of what has been read.
    fn read_ahead(&mut self) {
        if self.page == self.levels.len() && self.menu.selected + 2 * PAGE_ROWS >= self.lines.len()
        {
            let last = self.lines.last().and_then(|line| line.game.as_deref());
            match complete(self.history.latest(last, 4 * PAGE_ROWS)) {
                Ok(lines) => self.add(lines),
                Err(error) => self.error = Some(error.0),
            }
        }
    }

    fn add(&mut self, lines: Vec<ResultLine>) {
        let level = self.levels.get(self.page);
        let row = |(rank, line): (usize, &ResultLine)| {
            let ResultLine {
                title,
                speed,
                efficiency,
                note,
                date,
                ..
            } = line;
            let result = if line.is_won { "won" } else { "lost" };
            let first = level.map_or(format!("{title:13}{result:4}"), |_| format!("{rank:2}."));
            let label = format!("{first}{:>10}", line.time);
            Row::action(
                label,
                format!("{speed:>5}{efficiency:>12}  {date:12}{note}"),
            )
        };
        self.rows.extend((1..).zip(&lines).map(row));
        self.lines.extend(lines);
    }

    fn open(&mut self, row: usize, is_to_watch: bool) -> Flow {
        let Some(line) = self.lines.get(row) else {
            return Flow::Stay;
        };
        let mut keeper = self.shared.borrow_mut();
        let unknown = || DatabaseError("Only the time of this record is known.".into());
        let key = line.game.as_deref().ok_or_else(unknown);
        match key.and_then(|key| complete(self.history.game(key))) {
            Ok(game) if is_to_watch => {
                return Flow::Open(Box::new(ReplayScreen::of_game(game.title(), &game)));
            }
            Ok(game) => {
                keeper.reopen(game);
                return PAST_THE_MENU;
            }
            Err(why) => self.error = Some(why.0),
        }
        Flow::Stay
    }

    fn headline(&self) -> Line<'static> {
        let name = |name: &str| format!("‹ {name} ›   ").fg(ACCENT).bold();
        let Some(level) = self.levels.get(self.page) else {
            return Line::from(vec![name("All games"), self.games.to_string().bold()]);
        };
        let rate = level.win_rate.map_or("-".into(), |rate| format!("{rate}%"));
        let figures = [
            ("Games", level.games.to_string()),
            ("Won", rate),
            ("Streak", level.streak.to_string()),
            ("Longest", level.best_streak.to_string()),
        ];
        let figures = figures.map(|(label, value)| [label.fg(MUTED), format!(" {value}  ").bold()]);
        Line::from_iter(
            [name(&level.name)]
                .into_iter()
                .chain(figures.into_iter().flatten()),
        )
    }
}

fn draw_progress(level: &LevelStatistics, area: Rect, buffer: &mut Buffer) {
    if level.progress.len() < 2 {
        return;
    }
    let [caption, chart] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let text = format!("  {}", level.caption);
    text.fg(MUTED).render(caption, buffer);
    let width = ((usize::from(WIDTH) - 2) / level.progress.len()).min(4);
    let bar = |&(millis, _): &(u64, String)| {
        let gap = (width > 2).then_some(0);
        std::iter::repeat_n(millis, width - usize::from(gap.is_some())).chain(gap)
    };
    let bars = [0, 0]
        .into_iter()
        .chain(level.progress.iter().flat_map(bar));
    Sparkline::default()
        .data(bars)
        .fg(GOOD)
        .render(chart, buffer);
}

impl Screen for Statistics {
    fn title(&self) -> String {
        "TinyMinez · Statistics".into()
    }

    fn keys(&self) -> Vec<KeyHint> {
        let is_last_level = self.page + 1 == self.levels.len();
        let next = if is_last_level {
            "all games"
        } else {
            "next level"
        };
        let mut keys = vec![KeyHint::new(Key::Tab, next)];
        if !self.lines.is_empty() {
            keys.extend([
                KeyHint::label("↑↓", "choose"),
                KeyHint::new(Key::Enter, "watch"),
                KeyHint::new(OPEN, "open"),
            ]);
        }
        keys.push(KeyHint::new(PATTERNS, "patterns"));
        keys.push(KeyHint::new(Key::Esc, "back"));
        keys
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: Theme) {
        let area = area.centered(Constraint::Length(WIDTH), Constraint::Length(22));
        let level = self.levels.get(self.page);
        let list = if level.is_some() {
            10
        } else {
            PAGE_ROWS as u16 + 1
        };
        let parts = [2, 1, list, 1, 16 - list, 1, 1].map(Constraint::Length);
        let [headline, heads, list, _, chart, _, foot] = Layout::vertical(parts).areas(area);
        self.headline().render(headline, buffer);
        let (what, width) = if level.is_some() {
            ("Best times", 13)
        } else {
            ("Time", 27)
        };
        let heading = match (self.lines.is_empty(), level) {
            (false, _) => format!("  {what:>width$}  3BV/s  Efficiency  Date"),
            (true, Some(_)) => "  No time yet. Only a win without help sets one.".into(),
            (true, None) => "  Every game that you finish is kept here.".into(),
        };
        heading.fg(MUTED).render(heads, buffer);
        self.menu.draw(&self.rows, list, buffer);
        if let Some(level) = level {
            draw_progress(level, chart, buffer);
        }
        let note = "To take it all elsewhere: kilocade mines export FILE, then import FILE";
        let note = self
            .error
            .clone()
            .map_or(note.fg(MUTED), |error| error.fg(BAD).bold());
        Line::from(note).centered().render(foot, buffer);
    }

    fn input(&mut self, input: Input, _: &mut Host) -> Flow {
        if !matches!(input, Input::Hover(_)) {
            self.error = None;
        }
        match input {
            Input::Key(Key::Right | Key::Tab) => self.turn_to(self.page + 1),
            Input::Key(Key::Left | Key::BackTab) => self.turn_to(self.page + self.levels.len()),
            Input::Key(OPEN) => return self.open(self.menu.selected, false),
            Input::Key(PATTERNS) => {
                return Flow::Open(Box::new(PatternsScreen::new(self.history.clone())));
            }
            Input::Key(Key::Esc) => return Flow::Back,
            _ => {
                if let Some(MenuEvent::Chosen(row)) = self.menu.input(input) {
                    return self.open(row, true);
                }
            }
        }
        self.read_ahead();
        Flow::Stay
    }
}
