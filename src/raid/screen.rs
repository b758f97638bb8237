//! The keeper's matches: the open one, the set-up and the way to the shelf.

use std::cell::RefCell;
use std::env;
use std::rc::Rc;
use std::time::Duration;

use raid_keeper::{Intent, Keeper, MatchStep};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};
use store::database::complete;
use store::shelf::Card;
use terminal::window::theme::{BAD, GOOD};
use terminal::window::{
    Flow, Host, Input, Key, KeyHint, Screen, ShelfScreen, Shelving, Theme, is_beside,
};

use super::pane::Pane;
use super::setup::{Choice, Setup};
use super::{help, room};
use crate::database;

/// Names the address of a copy of the site, for links to begin with.
const PAGE_VARIABLE: &str = "KILOCADE_PAGE";

/// What the screen shares with the shelf that it opens.
struct Desk {
    keeper: Keeper,
    /// While it covers the match.
    setup: Option<Setup>,
}

#[derive(Clone)]
struct SharedDesk(Rc<RefCell<Desk>>);

impl Shelving for SharedDesk {
    fn title(&self) -> String {
        "Raid · Shelf".into()
    }

    fn cards(&mut self) -> Vec<Card> {
        let keeper = &mut self.0.borrow_mut().keeper;
        complete(keeper.load_finished());
        keeper.cards()
    }

    fn resume(&mut self, id: u32, _: &mut Host) -> Flow {
        let Desk { keeper, setup } = &mut *self.0.borrow_mut();
        if keeper.resume(id) {
            *setup = None;
        }
        Flow::Back
    }

    fn discard(&mut self, id: u32, _: &mut Host) {
        self.0.borrow_mut().keeper.discard(id);
    }
}

pub struct MatchScreen {
    desk: SharedDesk,
    pane: Pane,
    /// Whether the match has been on show, so that leaving the set-up goes back to it.
    has_shown_match: bool,
    /// Shown in place of the prompt until the next key or click.
    notice: Option<Line<'static>>,
}

/// The match last played if it is unfinished, and otherwise the set-up.
pub fn open(host: &mut Host) -> Box<dyn Screen> {
    resume(Keeper::open(&database::store(host)), host)
}

pub(super) fn resume(keeper: Keeper, host: &mut Host) -> Box<dyn Screen> {
    if keeper.is_started() && keeper.match_view().step() != MatchStep::Over {
        Box::new(MatchScreen::new(keeper))
    } else {
        Box::new(MatchScreen::setting_up(keeper, host))
    }
}

impl MatchScreen {
    /// Shows the keeper's open match.
    pub fn new(mut keeper: Keeper) -> Self {
        keeper.set_cursor(true);
        let setup = None;
        Self {
            desk: SharedDesk(Rc::new(RefCell::new(Desk { keeper, setup }))),
            pane: Pane::default(),
            has_shown_match: false,
            notice: None,
        }
    }

    /// Begins at the set-up.
    pub fn setting_up(keeper: Keeper, host: &mut Host) -> Self {
        let screen = Self::new(keeper);
        screen.open_setup(host);
        screen
    }

    fn open_setup(&self, host: &mut Host) {
        let desk = &mut *self.desk.0.borrow_mut();
        desk.setup = Some(Setup::new(&desk.keeper, host));
    }

    fn act(&self, intent: Intent, host: &Host) {
        self.desk.0.borrow_mut().keeper.act(intent, host.press());
    }

    fn shelf(&self) -> Flow {
        Flow::Open(Box::new(ShelfScreen::new(self.desk.clone())))
    }

    fn choose(&mut self, choice: Choice) -> Flow {
        match choice {
            Choice::Shelf => return self.shelf(),
            Choice::Help => return Flow::Open(Box::new(help::page())),
            Choice::Leave if !self.has_shown_match => return Flow::Back,
            Choice::Leave => {}
            Choice::Start(game) => self.desk.0.borrow_mut().keeper.start(*game),
        }
        let desk = &mut *self.desk.0.borrow_mut();
        desk.setup = None;
        desk.keeper.screen_changed();
        Flow::Stay
    }

    /// The keys that the pane leaves. Whatever covers the match first hides its secrets.
    fn key(&mut self, key: Key, host: &mut Host) -> Flow {
        if let Key::Char('n' | 'm' | '?') = key {
            self.act(Intent::Hide, host);
        }
        match key {
            Key::Char('n') => self.open_setup(host),
            Key::Char('m') => return self.shelf(),
            Key::Char('l') => self.share(host),
            Key::Char('?') => return Flow::Open(Box::new(help::page())),
            Key::Esc => return Flow::Back,
            _ => {}
        }
        Flow::Stay
    }

    fn share(&mut self, host: &mut Host) {
        let Some(link) = self.desk.0.borrow().keeper.match_view().link() else {
            return;
        };
        let page = env::var(PAGE_VARIABLE).unwrap_or_default();
        let link = format!("{}{link}", page.split('#').next().unwrap_or_default());
        host.print_on_exit(format!(
            "Review this match: kilocade raid --review '{link}'"
        ));
        host.copy(link);
        let told = "The link was sent to the clipboard, and is printed when you quit.";
        self.notice = Some(Line::from(format!(" {told}")).fg(GOOD));
    }
}

impl Screen for MatchScreen {
    fn title(&self) -> String {
        let desk = self.desk.0.borrow();
        match desk.setup {
            Some(_) => "Raid · New match".into(),
            None => self.pane.title(desk.keeper.match_view()),
        }
    }

    fn keys(&self) -> Vec<KeyHint> {
        let desk = self.desk.0.borrow();
        if let Some(setup) = &desk.setup {
            return setup.keys();
        }
        let letter = |letter, does| KeyHint::new(Key::Char(letter), does);
        let mut keys = self.pane.keys(desk.keeper.match_view());
        if !desk.keeper.match_view().asks_to_concede() {
            keys.extend(desk.keeper.match_view().link().map(|_| letter('l', "link")));
            keys.extend([letter('n', "new"), letter('?', "help")]);
            keys.push(KeyHint::new(Key::Esc, "back"));
        }
        keys
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Desk { keeper, setup } = &mut *self.desk.0.borrow_mut();
        if let Some(setup) = setup {
            setup.draw(area, buffer, theme);
        } else {
            self.has_shown_match = true;
            self.pane.draw(keeper.match_view(), area, buffer, theme);
        }
        if let (Some(notice), Some(row)) = (&self.notice, area.rows().next_back()) {
            Clear.render(row, buffer);
            notice.render(row, buffer);
        }
    }

    fn input(&mut self, input: Input, host: &mut Host) -> Flow {
        self.notice.take_if(|_| !matches!(input, Input::Hover(_)));
        let mut desk = self.desk.0.borrow_mut();
        if let Some(setup) = &mut desk.setup {
            let choice = setup.input(input, host);
            drop(desk);
            return choice.map_or(Flow::Stay, |choice| self.choose(choice));
        }
        let intent = self.pane.input(desk.keeper.match_view(), input);
        drop(desk);
        match (intent, input) {
            (Some(intent), _) => self.act(intent, host),
            (None, Input::Key(key)) => return self.key(key, host),
            (None, _) => {}
        }
        Flow::Stay
    }

    fn is_same_target(&self, began: Position, ended: Position) -> bool {
        match self.desk.0.borrow().setup {
            Some(_) => is_beside(began, ended),
            None => self.pane.is_same_target(began, ended),
        }
    }

    fn hold(&mut self, at: Position, _: &mut Host) -> bool {
        self.desk.0.borrow().setup.is_none() && self.pane.is_on_island(at)
    }

    fn focus(&mut self, has_focus: bool, host: &mut Host) {
        if has_focus {
            let keeper = &mut self.desk.0.borrow_mut().keeper;
            keeper.catch_up();
            // The click that brings a window forward is not meant for the island.
            keeper.screen_changed();
        } else {
            self.act(Intent::Hide, host);
        }
    }

    fn paste(&mut self, text: &str, host: &mut Host) -> Flow {
        if let Ok(room) = room::join(text, host) {
            self.act(Intent::Hide, host);
            return Flow::Open(room);
        }
        let desk = &mut *self.desk.0.borrow_mut();
        let refusal = desk.keeper.open_link(text).err();
        desk.setup.take_if(|_| refusal.is_none());
        self.notice = refusal.map(|refusal| Line::from(format!(" {refusal}")).fg(BAD));
        Flow::Stay
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Host) {
        let desk = &mut *self.desk.0.borrow_mut();
        if desk.setup.is_none() {
            let elapsed_ms = u32::try_from(elapsed.as_millis()).unwrap_or(u32::MAX);
            desk.keeper.advance(elapsed_ms);
        }
    }

    fn is_animating(&self) -> bool {
        let desk = self.desk.0.borrow();
        desk.setup.is_none() && desk.keeper.is_busy()
    }

    /// Every move is in store already. But this is also how the program is suspended.
    fn save(&mut self, host: &mut Host) {
        self.act(Intent::Hide, host);
    }
}
