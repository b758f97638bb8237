//! A room before its match: the name, the seats, the island and the invitation.

use raid::Player;
use raid_bots::Strength;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use rooms::{Act, Name, Plan, Refusal, RoomSession, RoomView};
use terminal::window::theme::{ACCENT, BAD, MUTED};
use terminal::window::{Input, Key, KeyHint, Menu, MenuEvent, Row, Theme};

use super::invitation;
use crate::raid::panel;
use crate::raid::picker::{Picker, Setting, wrap_around};

/// Room for a colour, the longest name and a note.
const SIDE: u16 = 39;
const STRENGTHS: [Strength; 3] = [Strength::Easy, Strength::Normal, Strength::Hard];

/// The rows keep their places as people come and go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Start,
    Seat(Player),
    Own,
    Island(Setting),
}

pub struct Lobby {
    menu: Menu,
    picker: Picker,
    /// The plan that the picker shows.
    plan: Plan,
    /// The name being typed.
    name: Option<String>,
    /// The name that the server has yet to answer.
    sent_name: Option<String>,
    problem: Option<String>,
}

impl Lobby {
    /// Someone without a seat is asked for their name at once.
    pub fn new(session: &RoomSession, view: &RoomView, seed: u64) -> Self {
        let mut lobby = Self {
            menu: Menu::default(),
            picker: picker_of(&view.plan, seed),
            plan: view.plan.clone(),
            name: None,
            sent_name: None,
            problem: None,
        };
        if view.can_sit() && view.you.acted == 0 {
            lobby.ask_name(session);
        }
        lobby
    }

    fn ask_name(&mut self, session: &RoomSession) {
        self.name = Some(
            session
                .last_name()
                .map_or(String::new(), |name| name.as_str().into()),
        );
    }

    /// Takes in the room's plan and its answer to a name, unless an act is still on its way.
    pub fn follow(&mut self, session: &RoomSession, view: &RoomView, seed: impl FnOnce() -> u64) {
        if session.client().unanswered().next().is_some() {
            return;
        }
        if view.plan != self.plan {
            (self.picker, self.plan) = (picker_of(&view.plan, seed()), view.plan.clone());
        }
        // Without the prompt, the letters of the next name would be commands, and Q would quit.
        if let Some(name) = self.sent_name.take()
            && let Some(Refusal::NameTaken | Refusal::BadName) = session.refusal()
        {
            self.name = Some(name);
        }
    }

    pub fn is_typing(&self) -> bool {
        self.name.is_some()
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(name) = &mut self.name {
            let room = Name::LONGEST.saturating_sub(name.chars().count());
            name.extend(
                text.chars()
                    .filter(|letter| !letter.is_control())
                    .take(room),
            );
        }
    }

    fn items(&self, view: &RoomView) -> Vec<Item> {
        let mut items = vec![Item::Start];
        items.extend(Player::ALL.map(Item::Seat));
        items.push(Item::Own);
        if view.you.hosts {
            let settings = self.picker.island_settings().iter().chain(&[Setting::End]);
            items.extend(settings.copied().map(Item::Island));
        } else {
            items.push(Item::Island(Setting::Island));
        }
        items
    }

    fn selected(&self, view: &RoomView) -> Item {
        let items = self.items(view);
        items[self.menu.selected.min(items.len() - 1)]
    }

    fn row(&self, item: Item, view: &RoomView) -> Row {
        match item {
            Item::Start if view.can_start() => Row::action("Start", ""),
            Item::Start if view.you.hosts => Row::action("Start", "once two have seats"),
            Item::Start => Row::action("Start", "is for the host"),
            Item::Seat(player) => match view.seats.get(player.index()) {
                Some(seat) => match view.describe(seat) {
                    (bot, _) if seat.name.is_none() && view.you.hosts => {
                        Row::setting(player.name(), bot)
                    }
                    (who, Some(note)) => Row::action(player.name(), format!("{who} ({note})")),
                    (who, None) => Row::action(player.name(), who),
                },
                None => Row::action(player.name(), "free"),
            },
            Item::Own if view.you.seat.is_some() => Row::action("Stand", "and watch"),
            Item::Own => Row::action("Sit", "and play"),
            Item::Island(setting) if view.you.hosts => self.picker.row(setting),
            Item::Island(_) => {
                let end = if self.picker.spreads_to_end {
                    ", spread to end"
                } else {
                    ""
                };
                Row::action("Island", format!("{}{end}", self.picker.map().name()))
            }
        }
    }

    /// What Enter would do, if anything, in a word or two and as an act.
    fn offer(&self, view: &RoomView) -> Option<(&'static str, Option<Act>)> {
        match self.selected(view) {
            Item::Start => view.can_start().then_some(("start", Some(Act::Start))),
            Item::Seat(player) if view.player() == Some(player) => Some(("rename", None)),
            Item::Seat(player) if let Some(seat) = view.seats.get(player.index()) => view
                .can_claim(seat)
                .then_some(("that's me", Some(Act::Claim(seat.id)))),
            Item::Seat(_) if view.can_add_bot() => {
                Some(("add a bot", Some(Act::AddBot(Strength::Normal))))
            }
            Item::Own if view.you.seat.is_some() => Some(("stand", Some(Act::Stand))),
            Item::Seat(_) | Item::Own => view.can_sit().then_some(("sit", None)),
            Item::Island(_) => None,
        }
    }

    fn removal(&self, view: &RoomView) -> Option<Act> {
        let Item::Seat(player) = self.selected(view) else {
            return None;
        };
        let seat = view.seats.get(player.index()).filter(|_| view.you.hosts)?;
        Some(Act::Remove(seat.id))
    }

    pub fn keys(&self, view: &RoomView) -> Vec<KeyHint> {
        if self.is_typing() {
            let is_seated = view.you.seat.is_some();
            let [enter, esc] = if is_seated {
                ["rename", "cancel"]
            } else {
                ["sit", "just watch"]
            };
            return vec![KeyHint::new(Key::Enter, enter), KeyHint::new(Key::Esc, esc)];
        }
        let mut keys = vec![KeyHint::label("↑↓", "choose")];
        keys.extend(
            self.offer(view)
                .map(|(does, _)| KeyHint::new(Key::Enter, does)),
        );
        keys.extend(
            self.removal(view)
                .map(|_| KeyHint::new(Key::Char('x'), "remove")),
        );
        keys
    }

    pub fn input(&mut self, input: Input, session: &RoomSession, view: &RoomView) -> Option<Act> {
        if self.is_typing() {
            return self.type_key(input);
        }
        match input {
            Input::Key(Key::Char('x') | Key::Delete) => return self.removal(view),
            Input::Click(_, at) if self.picker.click_arrow(at) => return None,
            _ => {}
        }
        match (self.menu.input(input)?, self.selected(view)) {
            (MenuEvent::Chosen(_), _) => {
                let (_, act) = self.offer(view)?;
                if act.is_none() {
                    self.ask_name(session);
                }
                act
            }
            (MenuEvent::Changed(_, step), Item::Island(setting)) => {
                self.picker.change(setting, step);
                self.plan = Plan::new(&self.picker.map(), self.picker.spreads_to_end);
                Some(Act::Plan(self.plan.clone()))
            }
            (MenuEvent::Changed(_, step), Item::Seat(player)) => {
                let seat = view.seats.get(player.index())?;
                let place = STRENGTHS.iter().position(|&s| Some(s) == seat.bot)?;
                Some(Act::SetBot(
                    seat.id,
                    STRENGTHS[wrap_around(place, step, 0, 2)],
                ))
            }
            (MenuEvent::Changed(..), _) => None,
        }
    }

    fn type_key(&mut self, input: Input) -> Option<Act> {
        let Input::Key(key) = input else {
            return None;
        };
        self.problem = None;
        match key {
            Key::Char(letter) => self.paste(letter.encode_utf8(&mut [0; 4])),
            Key::Backspace => drop(self.name.as_mut()?.pop()),
            Key::Esc => self.name = None,
            Key::Enter => match Name::new(self.name.as_ref()?) {
                Ok(name) => {
                    self.sent_name = self.name.take();
                    return Some(Act::Sit(name));
                }
                Err(problem) => self.problem = Some(problem.to_string()),
            },
            _ => {}
        }
        None
    }

    pub fn draw(
        &mut self,
        session: &RoomSession,
        view: &RoomView,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let [side, beside] =
            Layout::horizontal([Constraint::Length(SIDE), Constraint::Fill(1)]).areas(area);
        let side = side.inner(Margin::new(1, 0));
        let rows = Vec::from_iter(
            self.items(view)
                .into_iter()
                .map(|item| self.row(item, view)),
        );
        let heights = [3, rows.len() as u16 + 1].map(Constraint::Length);
        let [head, menu, foot] =
            Layout::vertical([heights[0], heights[1], Constraint::Fill(1)]).areas(side);
        let wrapped = |text: Span<'static>| panel::wrap([text], side.width);
        let heading = match &self.name {
            Some(name) => {
                let mut lines = vec![Line::from(vec![
                    "Your name: ".fg(ACCENT).bold(),
                    name.clone().into(),
                    " ".reversed(),
                ])];
                lines.extend(
                    self.problem
                        .iter()
                        .flat_map(|text| wrapped(text.clone().fg(BAD))),
                );
                lines
            }
            None => wrapped(view.prompt().bold()),
        };
        Text::from(heading).render(head, buffer);
        self.menu.draw(&rows, menu, buffer);
        let notes = [view.audience(), session.link_warning().map(Into::into)];
        let notes = notes
            .into_iter()
            .flatten()
            .flat_map(|note| wrapped(note.fg(MUTED)));
        Text::from_iter(notes).render(foot, buffer);
        match (self.selected(view), session.link()) {
            (Item::Island(_), _) | (_, None) => self.picker.draw(beside, buffer, theme),
            (_, Some(link)) => invitation::draw(&link, area, SIDE, buffer),
        }
    }

    /// A line on the island, while it is on show.
    pub fn caption(&self, view: &RoomView) -> Option<Line<'static>> {
        match self.selected(view) {
            Item::Island(setting) => Some(self.picker.caption(Some(setting))),
            _ => None,
        }
    }
}

fn picker_of(plan: &Plan, seed: u64) -> Picker {
    Picker::new(&plan.map().unwrap_or_default(), plan.spreads_to_end(), seed)
}
