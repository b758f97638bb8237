//! What a room's screens say, and what they offer.

use english::{count, list};
use raid::MAX_PLAYERS;
use raid_keeper::{MIN_SEATS, MatchStep, MatchView, Seat};

use crate::client::ConnectionState;
use crate::name::Name;
use crate::offer::Offer;
use crate::protocol::Act;
use crate::session::RoomSession;
use crate::view::{Notice, RoomView, SeatView};

/// A line about the connection or the other players.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The words.
    pub text: String,
    /// Whether something has gone wrong.
    pub is_trouble: bool,
}

impl RoomSession {
    /// The link to share, once the room is there.
    pub fn link(&self) -> Option<String> {
        let client = self.client();
        client
            .view()
            .and(client.code())
            .map(|code| client.shared().link(code))
    }

    /// The link by which a player or the host goes on at another device. Whoever has it is them.
    pub fn private_link(&self) -> Option<String> {
        let (client, view) = (self.client(), self.view()?);
        let link = client.shared().private_link(client.code()?, client.token());
        (view.you.hosts || view.you.seat.is_some()).then_some(link)
    }

    /// Why the link will not work on a friend's device, if it will not.
    pub fn link_warning(&self) -> Option<&'static str> {
        let warning = "This link opens only on this computer. \
            Start the server with --lan to let in friends on your network.";
        self.client().shared().is_loopback().then_some(warning)
    }

    /// What the room offers beside the match, the most pressing first.
    pub fn offers(&self) -> Vec<Offer> {
        let may_show = |match_view: &MatchView| match match_view.step() {
            MatchStep::Reviewing => false,
            // The end must not be given away while the last round is still being shown.
            step => step == MatchStep::Over || match_view.game().outcome().is_none(),
        };
        let mut offers = self
            .own_view()
            .as_ref()
            .map(RoomView::offers)
            .unwrap_or_default();
        let is_online = self.client().state() == ConnectionState::Online;
        offers.retain(|offer| match offer.act {
            Act::Confirm(_) | Act::Deny(_) => is_online,
            Act::WithdrawRematch(_) => self.match_view().is_some_and(may_show),
            _ => is_online && self.match_view().is_some_and(may_show),
        });
        offers
    }

    /// What most needs saying now, beside the match or the set-up.
    pub fn status(&self) -> Option<Status> {
        let client = self.client();
        let (text, is_trouble) = match (client.state(), self.refusal()) {
            (ConnectionState::Connecting, _) => ("Connecting…".into(), false),
            (ConnectionState::Refused(reason), _) => (reason.to_string(), true),
            (ConnectionState::Offline(reason), _) => {
                let cause = match reason {
                    Some(reason) => reason.to_string(),
                    None if client.view().is_none() => "The server cannot be reached.".into(),
                    None => "Offline.".into(),
                };
                let unsent = match client.unsent() {
                    Some(Act::Land(..)) => " Your landing is not in yet.",
                    Some(_) => " Your word on the rematch is not in yet.",
                    None => "",
                };
                (format!("{cause}{unsent} Trying again…"), true)
            }
            (ConnectionState::Online, refusal) => {
                let view = client.view()?;
                let refusal = refusal.map(|refusal| refusal.to_string());
                let trouble = refusal.or_else(|| view.notice().map(Into::into));
                // Old news must not hide a question whose answer gives a seat away.
                match trouble.filter(|_| view.you.asked.is_none()) {
                    Some(trouble) => (trouble, true),
                    None => (
                        view.claim_status().or_else(|| self.players_status(view))?,
                        false,
                    ),
                }
            }
        };
        Some(Status { text, is_trouble })
    }

    fn players_status(&self, view: &RoomView) -> Option<String> {
        let step = self.match_view()?.step();
        let (own, is_over) = (view.own_seat(), view.turn().is_none());
        let others = |holds: fn(&SeatView) -> bool| {
            let seats = view
                .seats
                .iter()
                .filter(|&seat| Some(seat) != own && holds(seat));
            Vec::from_iter(seats.filter_map(|seat| seat.name.as_ref().map(Name::in_sentence)))
        };
        let sentence = |names: Vec<String>, one, many| {
            let verb = if names.len() == 1 { one } else { many };
            (!names.is_empty()).then(|| format!("{} {verb}.", list(names.into_iter())))
        };
        if step == MatchStep::Reviewing && (!is_over || view.game.is_none()) {
            return Some("The room has moved on. Leave the review to join it.".into());
        }
        if own.is_some_and(|seat| seat.conceded) {
            return Some("You have conceded, and a bot plays on.".into());
        }
        if own.is_some_and(|seat| seat.bot.is_some()) {
            return Some("A bot is playing your seat.".into());
        }
        let ready = others(|seat| seat.ready);
        if is_over && own.is_some_and(|seat| seat.ready) {
            let awaited = others(|seat| !seat.ready && seat.bot.is_none());
            return Some(format!(
                "The rematch waits for {}.",
                list(awaited.into_iter())
            ));
        }
        // The result must not be given away while the last round is still being shown.
        let rematch = sentence(ready, "wants a rematch", "want a rematch");
        (rematch.filter(|_| is_over && !step.is_scene()))
            .or_else(|| {
                sentence(
                    others(|s| !s.here && s.bot.is_none()),
                    "is away",
                    "are away",
                )
            })
            .or_else(|| own.is_none().then(|| "You are watching.".into()))
            .or_else(|| {
                sentence(
                    others(|s| s.bot.is_some()),
                    "has a bot playing",
                    "have bots playing",
                )
            })
    }
}

impl RoomView {
    fn notice(&self) -> Option<&'static str> {
        match self.you.notice? {
            Notice::Removed => {
                Some("The host has removed you from your seat. You can still watch.")
            }
            Notice::Moved => Some("Someone said “That's me”, and a player gave them your seat."),
            Notice::Denied => Some("A player said that the seat is not yours."),
            Notice::Unknown => None,
        }
    }

    fn claim_status(&self) -> Option<String> {
        let own = self.you.claim.map(|claim| {
            let name = self.name_at(claim.seat);
            format!(
                "Ask a player to confirm that you are {name}. Your number is {}.",
                claim.id
            )
        });
        let asked = self.you.asked.map(|claim| {
            format!(
                "Guest {} says they are {}.",
                claim.id,
                self.name_at(claim.seat)
            )
        });
        own.or(asked)
    }

    /// Whether the viewer could say "That's me" of this seat.
    pub fn can_claim(&self, seat: &SeatView) -> bool {
        let is_claimed = self.you.claim.is_some_and(|claim| claim.seat == seat.id);
        self.you.seat.is_none() && seat.name.is_some() && !is_claimed
    }

    /// Whether the viewer could take a seat now.
    pub fn can_sit(&self) -> bool {
        let people = self.seats.iter().filter(|seat| seat.name.is_some());
        self.game.is_none() && self.you.seat.is_none() && people.count() < MAX_PLAYERS
    }

    /// Whether the viewer could add a bot now.
    pub fn can_add_bot(&self) -> bool {
        self.game.is_none() && self.you.hosts && self.seats.len() < MAX_PLAYERS
    }

    /// Whether the viewer could start the match now.
    pub fn can_start(&self) -> bool {
        let has_person = self.seats.iter().any(|seat| seat.name.is_some());
        self.game.is_none() && self.you.hosts && self.seats.len() >= MIN_SEATS && has_person
    }

    /// What to do or to wait for during the set-up.
    pub fn prompt(&self) -> &'static str {
        match (self.you.hosts, self.can_sit()) {
            (true, _) if self.can_start() => "Start when everyone is in.",
            (true, true) => "Your room is open.",
            (true, false) => "Invite your friends, or add a bot.",
            (false, true) => "Take a seat, or just watch.",
            (false, false) if self.you.seat.is_none() => "Every seat is taken. You can watch.",
            (false, false) => "You are in. The host will start the match.",
        }
    }

    /// Such as "2 guests without a seat", if there are any others.
    pub fn audience(&self) -> Option<String> {
        let others = self.watchers.saturating_sub(self.you.seat.is_none().into());
        (others > 0).then(|| format!("{} without a seat", count(others, "guest")))
    }

    /// Who has this seat, and a word on how, such as "you" or "away".
    pub fn describe(&self, seat: &SeatView) -> (String, Option<&'static str>) {
        match &seat.name {
            Some(name) if Some(seat) == self.own_seat() => (name.in_sentence(), Some("you")),
            Some(name) => (name.in_sentence(), (!seat.here).then_some("away")),
            None => (
                seat.bot.map_or(Seat::Person, Seat::Bot).label().into(),
                None,
            ),
        }
    }
}
