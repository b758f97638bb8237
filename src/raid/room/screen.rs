//! A room in the window: its set-up or its match, under a line on the connection and the players.

use std::time::Duration;

use raid_keeper::{Intent, MatchView};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use rooms::{Act, Offer, RoomSession, RoomView, SocketCommand, SocketEvent};
use terminal::window::theme::{ACCENT, BAD, GOOD, MUTED};
use terminal::window::{Flow, Host, Input, Key, KeyHint, Note, Screen, Theme, tame};

use super::invitation;
use super::lobby::Lobby;
use super::socket::{BACKLOG, News, Socket};
use crate::raid::help;
use crate::raid::pane::Pane;
use crate::raid::viewport::Viewport;

pub struct RoomScreen {
    session: RoomSession,
    socket: Option<Socket>,
    /// Why the server could not be reached, as the system put it.
    cause: Option<String>,
    lobby: Option<Lobby>,
    pane: Pane,
    /// The link that covers the room, and what it is for.
    shown_link: Option<(String, &'static str)>,
    has_copied: bool,
    /// Whether the others are waiting for this player.
    is_awaited: bool,
}

const COPIED: &str = " The link was sent to the clipboard.";
const PRIVATE: &str = " Your private link opens your seat elsewhere. Show it to nobody.";

/// The key for an offer, and a word for the bottom bar.
fn key_for(offer: &Offer) -> (char, &'static str) {
    match offer.act {
        Act::TakeBack => ('t', "take back"),
        Act::Replace(_) => ('b', "bot"),
        Act::Confirm(_) => ('y', "yes"),
        Act::Deny(_) => ('n', "no"),
        Act::WithdrawRematch(_) => ('u', "withdraw"),
        _ => ('n', "set-up"),
    }
}

fn millis(elapsed: Duration) -> u32 {
    u32::try_from(elapsed.as_millis()).unwrap_or(u32::MAX)
}

impl RoomScreen {
    pub fn new(mut session: RoomSession) -> Self {
        session.set_cursor(true);
        Self {
            session,
            socket: None,
            cause: None,
            lobby: None,
            pane: Pane::default(),
            shown_link: None,
            is_awaited: false,
            has_copied: false,
        }
    }

    /// Carries the socket's events to the session, and its commands back.
    fn exchange(&mut self, host: &mut Host) {
        for _ in 0..=BACKLOG {
            while let Some(command) = self.session.next_command() {
                let server = self.session.client().server();
                match command {
                    SocketCommand::Connect(_) => self.socket = Some(Socket::open(server.clone())),
                    SocketCommand::Send(text) => {
                        self.socket.iter().for_each(|s| s.send(text.clone()))
                    }
                    SocketCommand::Disconnect => self.socket = None,
                }
            }
            match self.socket.as_ref().and_then(Socket::news) {
                Some(News::Opened) => {
                    self.cause = None;
                    self.session.handle(SocketEvent::Opened);
                }
                Some(News::Received(text)) => self.session.handle(SocketEvent::Received(&text)),
                Some(News::Closed(cause)) => {
                    self.cause = cause;
                    self.session.handle(SocketEvent::Closed);
                }
                None => break,
            }
        }
        let session = &self.session;
        match session
            .client()
            .view()
            .filter(|_| session.match_view().is_none())
        {
            Some(view) => {
                let new = || Lobby::new(session, view, host.seed());
                self.lobby
                    .get_or_insert_with(new)
                    .follow(session, view, || host.seed());
                self.pane = Pane::default();
            }
            None => self.lobby = None,
        }
        let is_awaited = self.session.is_awaited();
        if !std::mem::replace(&mut self.is_awaited, is_awaited) && is_awaited {
            host.speaker
                .play([659, 0, 880].map(|hertz| Note { hertz, millis: 70 }));
        }
    }

    /// The first offer for each key.
    fn offers(&self) -> Vec<Offer> {
        let mut offers: Vec<Offer> = Vec::new();
        for offer in self.session.offers() {
            if offers
                .iter()
                .all(|other| key_for(other).0 != key_for(&offer).0)
            {
                offers.push(offer);
            }
        }
        offers
    }

    /// The claim that a watcher makes by the number of a seat, from 1.
    fn claim(&self, number: u32) -> Option<Act> {
        let view = self.session.view()?;
        let seat = view.seats.get(number.checked_sub(1)? as usize)?;
        view.can_claim(seat).then_some(Act::Claim(seat.id))
    }

    fn lobby(&self) -> Option<(&Lobby, &RoomView)> {
        self.lobby.as_ref().zip(self.session.client().view())
    }

    /// The keys that the set-up and the match leave.
    fn key(&mut self, key: Key, host: &mut Host) -> Flow {
        let offer = self
            .offers()
            .into_iter()
            .find(|offer| key == Key::Char(key_for(offer).0));
        match key {
            _ if let Some(offer) = offer => self.session.ask(offer.act, host.press()),
            Key::Char(digit) if let Some(act) = digit.to_digit(10).and_then(|n| self.claim(n)) => {
                self.session.ask(act, host.press());
            }
            Key::Char('l') if let Some(link) = self.session.link() => {
                host.copy(link.clone());
                self.has_copied = true;
                self.shown_link = self.lobby.is_none().then_some((link, COPIED));
            }
            Key::Char('p') => {
                self.shown_link = self.session.private_link().map(|link| (link, PRIVATE))
            }
            Key::Char('?') => return Flow::Open(Box::new(help::page())),
            Key::Esc => return Flow::Back,
            _ => {}
        }
        Flow::Stay
    }

    fn status_line(&self, width: u16) -> Line<'static> {
        let mut line = match self.session.status() {
            _ if let Some((_, caption)) = self.shown_link => return Line::from(caption).fg(GOOD),
            Some(status) if status.is_trouble => {
                return Line::from(format!(" {}", status.text))
                    .fg(BAD)
                    .reversed()
                    .bold();
            }
            Some(status) => Line::from(format!(" {}", status.text).fg(MUTED)),
            None if self.has_copied => Line::from(COPIED).fg(GOOD),
            None => {
                let caption = self.lobby().and_then(|(lobby, view)| lobby.caption(view));
                caption.unwrap_or_default()
            }
        };
        for offer in self.offers() {
            let letter = key_for(&offer).0.to_ascii_uppercase();
            let label = format!("  {letter}: {}", offer.label).fg(ACCENT);
            // The bottom bar names the key too.
            if line.width() + label.width() <= width.into() {
                line.push_span(label);
            }
        }
        line
    }

    fn draw_connecting(&self, area: Rect, buffer: &mut Buffer) {
        let server = self.session.client().server().page();
        let mut text = Text::default();
        text.extend(self.session.status().map(|status| match status.is_trouble {
            true => status.text.fg(BAD).bold(),
            false => status.text.bold(),
        }));
        text.extend([Line::default(), server.fg(MUTED).into()]);
        text.extend(
            self.cause
                .as_ref()
                .map(|cause| tame(cause).to_string().fg(MUTED)),
        );
        let place = area.centered(Constraint::Length(70), Constraint::Length(7));
        Paragraph::new(text)
            .centered()
            .wrap(Wrap { trim: true })
            .render(place, buffer);
    }
}

impl Screen for RoomScreen {
    fn title(&self) -> String {
        let of_match = self
            .session
            .match_view()
            .map(|match_view| self.pane.title(match_view));
        let title = of_match.unwrap_or_else(|| "Raid · With friends".into());
        match self.is_awaited {
            true => format!("Waiting for you · {title}"),
            false => title,
        }
    }

    fn keys(&self) -> Vec<KeyHint> {
        let letter = |(letter, does)| KeyHint::new(Key::Char(letter), does);
        let mut keys = match (self.lobby(), self.session.match_view()) {
            _ if self.shown_link.is_some() => {
                return vec![letter(('c', "copy")), KeyHint::new(Key::Esc, "back")];
            }
            (Some((lobby, view)), _) => lobby.keys(view),
            (None, Some(match_view)) => self.pane.keys(match_view),
            (None, None) => return vec![KeyHint::new(Key::Esc, "back")],
        };
        if !self.is_typing()
            && !self
                .session
                .match_view()
                .is_some_and(MatchView::asks_to_concede)
        {
            keys.extend(self.offers().iter().map(key_for).map(letter));
            if self.lobby.is_none() && (1..=4).any(|number| self.claim(number).is_some()) {
                keys.push(KeyHint::label("1-4", "that's me"));
            }
            keys.push(letter(('l', "link")));
            keys.extend(
                self.session
                    .private_link()
                    .map(|_| letter(('p', "private"))),
            );
            keys.push(letter(('?', "help")));
            keys.push(KeyHint::new(Key::Esc, "leave"));
        }
        keys
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let [status, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let line = self.status_line(status.width);
        let session = &self.session;
        match (session.view(), session.match_view(), &mut self.lobby) {
            (Some(_), ..) if let Some((link, _)) = &self.shown_link => {
                invitation::draw(link, body, 0, buffer);
            }
            (Some(_), Some(match_view), _) => {
                // The tallest islands need the top row too, whenever there is nothing to say in it.
                let sea = Rect {
                    height: body.height - 1,
                    ..body
                };
                let needs_row = line.width() == 0 && !Viewport::fits(match_view.game().map(), sea);
                self.pane.draw(
                    match_view,
                    if needs_row { area } else { body },
                    buffer,
                    theme,
                );
            }
            (Some(view), None, Some(lobby)) => lobby.draw(session, view, body, buffer, theme),
            _ => return self.draw_connecting(area, buffer),
        }
        line.render(status, buffer);
    }

    fn input(&mut self, input: Input, host: &mut Host) -> Flow {
        let is_press = !matches!(input, Input::Hover(_));
        self.has_copied &= !is_press;
        let mut is_taken = self.is_typing() || self.shown_link.is_some();
        if let (Some((link, caption)), Input::Key(Key::Char('c'))) = (&mut self.shown_link, input) {
            host.copy(link.clone());
            if *caption == PRIVATE {
                *caption = " Your private link was sent to the clipboard. Give it to nobody.";
            }
        } else if self.shown_link.is_some() {
            self.shown_link.take_if(|_| is_press);
            self.session.screen_changed();
        } else if let Some(match_view) = self.session.match_view() {
            if let Some(intent) = self.pane.input(match_view, input) {
                self.session.intend(intent, host.press());
                is_taken = true;
            }
        } else if let (Some(lobby), Some(view)) = (&mut self.lobby, self.session.client().view())
            && let Some(act) = lobby.input(input, &self.session, view)
        {
            self.session.ask(act, host.press());
        }
        let flow = match input {
            Input::Key(key) if !is_taken => self.key(key, host),
            _ => Flow::Stay,
        };
        self.exchange(host);
        flow
    }

    fn is_same_target(&self, began: Position, ended: Position) -> bool {
        self.pane.is_same_target(began, ended)
    }

    fn is_typing(&self) -> bool {
        self.lobby.as_ref().is_some_and(Lobby::is_typing)
    }

    fn focus(&mut self, has_focus: bool, host: &mut Host) {
        if has_focus {
            self.session.handle(SocketEvent::Woke);
        } else {
            self.session.intend(Intent::Hide, host.press());
        }
    }

    fn paste(&mut self, text: &str, _: &mut Host) -> Flow {
        self.lobby.iter_mut().for_each(|lobby| lobby.paste(text));
        Flow::Stay
    }

    fn background(&mut self, elapsed: Duration, host: &mut Host) {
        self.session.keep_alive(millis(elapsed));
        self.exchange(host);
    }

    fn tick(&mut self, elapsed: Duration, host: &mut Host) {
        self.session.advance(millis(elapsed));
        self.exchange(host);
    }

    fn is_animating(&self) -> bool {
        let is_waiting = self.session.client().unanswered().next().is_some();
        is_waiting || self.session.match_view().is_some_and(MatchView::is_busy)
    }

    fn save(&mut self, host: &mut Host) {
        let client = self.session.client();
        // The seat is kept under the address that was used, which may not be the one to share.
        if let Some(code) = client.view().and(client.code()) {
            let link = client.server().link(code).replace('\'', "%27");
            host.print_on_exit(format!("Back to this room: kilocade raid --join '{link}'"));
        }
    }
}
