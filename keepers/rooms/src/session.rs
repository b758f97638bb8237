//! One window in one room: it keeps the token, follows the server's views with a [`MatchView`], and
//! turns presses into acts. A front end carries out its commands, and draws.

use std::time::Duration;

use english::list;
use raid::{Player, Players, Space};
use raid_keeper::{Command, Intent, MatchStep, MatchView, VisibleState};
use store::Store;
use store::press::{Guard, Press};

use crate::address::{Address, LinkError};
use crate::client::{Client, ConnectionState, SocketCommand};
use crate::ids::{Code, Token};
use crate::known_rooms::{KnownRoom, KnownRooms};
use crate::name::Name;
use crate::protocol::Act;
use crate::refusal::Refusal;
use crate::unsent::Unsent;
use crate::view::{RoomView, Turn};

/// What has happened to a front end's WebSocket, or to its device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SocketEvent<'a> {
    /// The socket has opened.
    Opened,
    /// It has brought this text.
    Received(&'a str),
    /// It has closed, or could not be opened.
    Closed,
    /// The window is in view again, or the network has changed.
    Woke,
}

/// A room as one window has it.
pub struct RoomSession {
    client: Client,
    store: Store,
    /// The room as it was last stored, and the number of the turn then.
    stored: Option<(KnownRoom, Option<Turn>)>,
    /// The unanswered act as it was last stored.
    unsent: Option<Act>,
    /// The match on show, and its number in the room.
    match_view: Option<(u32, MatchView)>,
    refusal: Option<Refusal>,
    is_still: bool,
    has_cursor: bool,
    /// For the room's own buttons: they move when the seats or the offers do.
    guard: Guard,
    layout: (Vec<u32>, Vec<Act>, bool),
    revision: u32,
}

impl RoomSession {
    /// Makes a room. `fresh` must come from the system's secure source.
    pub fn host(store: Store, server: Address, fresh: [u8; 16]) -> Self {
        Self::new(store, server, None, Token::from_bytes(fresh))
    }

    /// Enters the room that `link` leads to: by the token in a private link, or else as whoever
    /// this device was in it before, or else by `fresh`.
    pub fn join(store: Store, link: &str, fresh: [u8; 16]) -> Result<Self, LinkError> {
        let (server, code) = Address::parse_link(link)?;
        let token = Address::parse_token(link)?
            .or_else(|| store.merged::<KnownRooms>().token_for(&server, &code))
            .unwrap_or_else(|| Token::from_bytes(fresh));
        Ok(Self::new(store, server, Some(code), token))
    }

    fn new(store: Store, server: Address, code: Option<Code>, token: Token) -> Self {
        let unsent = Unsent::get(&store, &token);
        let mut client = Client::new(server, code, token);
        unsent.iter().for_each(|act| client.act(act.clone()));
        Self {
            client,
            unsent,
            store,
            stored: None,
            match_view: None,
            refusal: None,
            is_still: false,
            has_cursor: false,
            guard: Guard::default(),
            layout: Default::default(),
            revision: 0,
        }
    }

    /// See [`MatchView::set_still`].
    pub fn set_still(&mut self, is_still: bool) {
        self.is_still = is_still;
        if let Some((_, match_view)) = &mut self.match_view {
            match_view.set_still(is_still);
        }
    }

    /// From the next match on, see [`MatchView::set_cursor`].
    pub fn set_cursor(&mut self, has_cursor: bool) {
        self.has_cursor = has_cursor;
    }

    /// The connection, with the server's last view.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The room to show: none before the server has let this window in, or once it has shut it out.
    pub fn view(&self) -> Option<&RoomView> {
        let is_shut_out = matches!(self.client.state(), ConnectionState::Refused(_));
        self.client.view().filter(|_| !is_shut_out)
    }

    /// The server's last view, with this player's last word on a rematch, sent or not.
    pub(crate) fn own_view(&self) -> Option<RoomView> {
        let mut view = self.client.view()?.clone();
        if let (Some(place), None) = (view.you.seat, view.turn()) {
            match self.client.unsent() {
                Some(&Act::Rematch(number)) if number == view.matches => {
                    view.seats[place].ready = true
                }
                Some(&Act::WithdrawRematch(number)) if number == view.matches => {
                    view.seats[place].ready = false
                }
                _ => {}
            }
        }
        Some(view)
    }

    /// The match to draw, or none during the set-up.
    pub fn match_view(&self) -> Option<&MatchView> {
        self.match_view.as_ref().map(|(_, match_view)| match_view)
    }

    /// The name that this device last played under.
    pub fn last_name(&self) -> Option<Name> {
        self.store.merged::<KnownRooms>().last_name()
    }

    /// Whether other people are waiting for this player, who may be looking elsewhere.
    pub fn is_awaited(&self) -> bool {
        self.view().is_some_and(RoomView::awaits_viewer)
            && self.client.unanswered().next().is_none()
    }

    /// Why the last act did nothing, if it was refused.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// A number that changes whenever anything but the lights does.
    pub fn revision(&self) -> u32 {
        let of_match = self.match_view().map_or(0, MatchView::revision);
        self.revision.wrapping_add(of_match)
    }

    /// See [`Client::next_command`].
    pub fn next_command(&mut self) -> Option<SocketCommand> {
        self.client.next_command()
    }

    /// Takes in what has happened.
    pub fn handle(&mut self, event: SocketEvent) {
        match event {
            SocketEvent::Opened => self.client.opened(),
            SocketEvent::Received(text) => self.client.received(text),
            SocketEvent::Closed => self.client.closed(),
            SocketEvent::Woke => {
                self.client.wake();
                self.screen_changed();
            }
        }
        self.follow();
    }

    /// Lets time pass for the connection. This must go on while the window is out of view.
    pub fn keep_alive(&mut self, elapsed_ms: u32) {
        let link = self.client.state();
        self.client.advance(elapsed_ms);
        self.guard.tick(Duration::from_millis(elapsed_ms.into()));
        if self.client.state() != link {
            self.follow();
        }
    }

    /// Lets time pass for the match on show.
    pub fn advance(&mut self, elapsed_ms: u32) {
        if let Some((_, match_view)) = &mut self.match_view {
            match_view.advance(elapsed_ms);
        }
    }

    /// Notes that the room has just come into view, so that a press may not be meant for it.
    pub fn screen_changed(&mut self) {
        self.guard.screen_changed();
        if let Some((_, match_view)) = &mut self.match_view {
            match_view.screen_changed();
        }
    }

    /// Does what a player means on the match's screen.
    pub fn intend(&mut self, intent: Intent, press: Press) {
        let Some((number, match_view)) = &mut self.match_view else {
            return;
        };
        let turn = self.client.view().and_then(RoomView::turn);
        let act = match (match_view.act(intent, press), turn) {
            (Some(Command::Land(_, space)), Some(turn)) => {
                Act::Land(turn, [space.tile, space.face])
            }
            (Some(Command::Concede(_)), _) => Act::Concede(*number),
            (Some(Command::Rematch), _) => Act::Rematch(*number),
            // The room may have gone on behind the review.
            _ if intent == Intent::Cancel => return self.follow(),
            _ => return,
        };
        self.send(act);
    }

    /// Asks for a change to the room, unless `press` began before its buttons last moved.
    pub fn ask(&mut self, act: Act, press: Press) {
        let is_irreversible = matches!(act, Act::Start | Act::Remove(_) | Act::Stand)
            || matches!(
                act,
                Act::Replace(_) | Act::SetUp(_) | Act::Confirm(_) | Act::Deny(_)
            );
        if !is_irreversible || self.guard.trusts(press) {
            self.send(act);
        }
    }

    fn send(&mut self, act: Act) {
        self.refusal = None;
        self.client.act(act);
        self.follow();
    }

    fn follow(&mut self) {
        self.revision = self.revision().wrapping_add(1);
        if self.client.unsent() != self.unsent.as_ref() {
            self.unsent = self.client.unsent().cloned();
            Unsent::set(&self.store, self.client.token(), self.unsent.clone());
        }
        let Some(view) = self.own_view() else {
            return;
        };
        self.follow_match(&view);
        // The view's part of the number may have started again.
        let of_match = self.match_view().map_or(0, MatchView::revision);
        self.revision = self.revision.wrapping_sub(of_match);

        let is_online = self.client.state() == ConnectionState::Online;
        let has_moved_on = self
            .stored
            .as_ref()
            .is_some_and(|(_, turn)| *turn != view.turn());
        self.refusal
            .take_if(|why| has_moved_on || is_online && *why == Refusal::Offline);
        self.refusal = self.client.take_refusal().or(self.refusal);
        let seats = view.seats.iter().map(|seat| seat.id).collect();
        let offers = view.offers().into_iter().map(|offer| offer.act).collect();
        let layout = (seats, offers, view.you.seat.is_some());
        if std::mem::replace(&mut self.layout, layout) != self.layout {
            self.guard.screen_changed();
        }
        self.remember(&view);
    }

    fn follow_match(&mut self, view: &RoomView) {
        match (
            &mut self.match_view,
            visible_state(view, self.unsent.as_ref()),
        ) {
            (Some((number, match_view)), Some(visible)) if *number == view.matches => {
                match_view.follow(visible);
            }
            // Nobody is pulled out of a review.
            (Some((_, match_view)), _) if match_view.step() == MatchStep::Reviewing => {}
            (None, None) => {}
            (_, visible) => {
                self.match_view = visible.map(|visible| {
                    let mut match_view = MatchView::remote(visible);
                    match_view.set_still(self.is_still);
                    match_view.set_cursor(self.has_cursor);
                    (view.matches, match_view)
                });
                self.screen_changed();
            }
        }
    }

    /// The token is stored with the first view, before any act can be sent with it.
    fn remember(&mut self, view: &RoomView) {
        let Some(room) = self.client.code().cloned() else {
            return;
        };
        let others = view
            .seats
            .iter()
            .filter(|&seat| Some(seat) != view.own_seat());
        let key = KnownRoom {
            server: self.client.server().page(),
            room,
            token: self.client.token().clone(),
            member: view.you.hosts || view.you.seat.is_some(),
            seen: 0,
            name: view.own_seat().and_then(|seat| seat.name.clone()),
            with: list(others.filter_map(|seat| seat.name.as_ref().map(Name::in_sentence))),
        };
        let stored = Some((key.clone(), view.turn()));
        if std::mem::replace(&mut self.stored, stored) != self.stored {
            let seen = self.store.now();
            KnownRooms::add(&self.store, KnownRoom { seen, ..key });
        }
    }
}

fn visible_state(view: &RoomView, unsent: Option<&Act>) -> Option<VisibleState> {
    let game = view.game.as_ref()?;
    // While a bot plays one's seat, one watches.
    let plays = view.own_seat().is_some_and(|seat| seat.bot.is_none());
    let mut visible = VisibleState::of(game, view.player().filter(|_| plays).into());
    visible.own = view.landing();
    if let Some(&Act::Land(turn, [tile, face])) = unsent {
        let space = Space { tile, face };
        let is_open = view.turn() == Some(turn) && game.open_shore().any(|open| open == space);
        visible.unsent = is_open.then_some(space);
    }
    visible.wants_rematch = view.turn().is_none() && view.own_seat().is_some_and(|seat| seat.ready);
    visible.landed = Players::NONE;
    for (player, seat) in Player::ALL.into_iter().zip(&view.seats) {
        visible.names[player.index()] = seat.name.as_ref().map(Name::in_sentence);
        if seat.ready && view.turn().is_some() {
            visible.landed = visible.landed.with(player);
        }
    }
    Some(visible)
}
