//! The keeper of Raid's matches: the shelf, the records and links.

use english::count;
use raid::{Player, Players};
use store::press::Press;
use store::shelf::{Card, Entry, Shelf, Shelved, Ticket};
use store::{Merge, Store, save};

use crate::archive::Archive;
use crate::game::Match;
use crate::link::LinkError;
use crate::local_match::LocalMatch;
use crate::map::Map;
use crate::match_view::{Command, Intent, MatchView, VisibleState};
use crate::puzzles::Puzzle;
use crate::records::Records;
use crate::seat::{DEFAULT_SEATS, Seat};

/// How often to look whether the match has gone on in another window.
const CHECK_EVERY_MS: u32 = 1000;
/// Begins the bookmark of a match that has no move yet, and so is on no shelf.
const UNSTARTED: &str = "new ";

/// One window's matches. A front end passes it intents, and draws its [`MatchView`].
///
/// A match goes on the shelf with its first move, and each move is stored before any call returns
/// that could show it.
pub struct Keeper {
    store: Store,
    shelf: Shelf<Match>,
    archive: Archive,
    local: LocalMatch,
    /// Where the open match is on the shelf, once it is.
    ticket: Option<Ticket>,
    /// Someone else's match, from a link. It covers the open one, and is never stored.
    linked: Option<MatchView>,
    /// The matches as the cards last showed them.
    listed: Vec<Ticket>,
    since_check_ms: u32,
}

impl Keeper {
    /// Opens the match last played, or else a newcomer's first.
    pub fn open(store: &Store) -> Self {
        let mut shelf = Shelf::new(store);
        let entries: Vec<Entry<Match>> = shelf.list();
        // A crash may have come between a match's end and its record.
        let mut records = Records::default();
        for entry in &entries {
            records.merge(&Records::of(&entry.game));
        }
        store.merge(&records);
        let (archive, latest) = (Archive::new(store), entries.first().cloned());
        archive.take_from(entries, card);
        let (ticket, game) = match latest {
            Some(entry) => (Some(entry.ticket), entry.game),
            None => {
                let first = Match::new(Map::default(), &DEFAULT_SEATS, store.seed());
                (None, first.expect("the default seats make a match"))
            }
        };
        let mut keeper = Self {
            store: store.clone(),
            shelf,
            archive,
            local: LocalMatch::new(game),
            ticket,
            linked: None,
            listed: Vec::new(),
            since_check_ms: 0,
        };
        keeper.note_result();
        keeper
    }

    /// What to draw.
    pub fn match_view(&self) -> &MatchView {
        self.linked.as_ref().unwrap_or(&self.local.view)
    }

    /// Whether the open match is on the shelf, as it is from its first move.
    pub fn is_started(&self) -> bool {
        self.ticket.is_some()
    }

    /// Whether the view shows someone else's match, from a link.
    pub fn is_from_link(&self) -> bool {
        self.linked.is_some()
    }

    /// See [`MatchView::set_still`].
    pub fn set_still(&mut self, is_still: bool) {
        self.local.view.set_still(is_still);
    }

    /// See [`MatchView::set_cursor`].
    pub fn set_cursor(&mut self, has_cursor: bool) {
        self.local.view.set_cursor(has_cursor);
    }

    /// See [`MatchView::screen_changed`].
    pub fn screen_changed(&mut self) {
        self.match_view_mut().screen_changed();
    }

    fn match_view_mut(&mut self) -> &mut MatchView {
        self.linked.as_mut().unwrap_or(&mut self.local.view)
    }

    /// Opens a new match. The one that was open stays on the shelf.
    pub fn start(&mut self, mut game: Match) {
        game.stamp = self.store.seed() as u32;
        self.switch_to(None, game);
    }

    /// Does what a player means, unless it cannot be taken back and `press` came too soon.
    pub fn act(&mut self, intent: Intent, press: Press) {
        let command = self.match_view_mut().act(intent, press);
        match (command, &self.linked) {
            (Some(Command::Rematch), Some(linked)) => {
                let game = linked.game().rematch().without_series();
                self.start(game.with_seed(self.store.seed()));
            }
            (Some(Command::Rematch), None) => {
                let game = self.local.game();
                let next = Puzzle::after(game).map(|puzzle| puzzle.start(self.store.seed()));
                self.start(next.unwrap_or_else(|| game.rematch()));
            }
            (Some(Command::PlayOn { rounds, player }), _) => {
                let game = self.match_view().game().practice(rounds, player);
                self.start(game.with_seed(self.store.seed()));
            }
            (_, Some(_)) => {}
            // A reveal that is due waits until someone can see it.
            _ if intent == Intent::Hide => {}
            (command, None) => {
                if self.local.apply(command) {
                    self.save();
                }
            }
        }
    }

    /// Whether [`Self::advance`] has something to show or to work out.
    pub fn is_busy(&self) -> bool {
        let linked = self.linked.as_ref();
        linked.map_or_else(|| self.local.is_busy(), MatchView::is_busy)
    }

    /// Lets time pass: the tiles run, the bots think, and another window's moves come in.
    pub fn advance(&mut self, elapsed_ms: u32) {
        if let Some(linked) = &mut self.linked {
            return linked.advance(elapsed_ms);
        }
        if self.local.advance(elapsed_ms) {
            self.save();
        }
        self.since_check_ms = self.since_check_ms.saturating_add(elapsed_ms);
        if self.since_check_ms >= CHECK_EVERY_MS {
            self.since_check_ms = 0;
            self.catch_up();
        }
    }

    /// Takes in what another window has played of the open match, as when this one comes into view.
    pub fn catch_up(&mut self) {
        if self.is_started()
            && let Some(entry) = self.shelf.follow(self.local.game())
        {
            self.ticket = Some(entry.ticket);
            self.local.follow(entry.game);
            self.note_result();
        }
    }

    /// Reads the older finished matches from the database, for [`cards`](Self::cards) to list.
    pub fn load_finished(&self) -> impl Future<Output = ()> + use<> {
        self.store.or_warn(self.archive.clone().load())
    }

    /// The matches on the shelf: first those still to finish, and of each sort the last played first.
    pub fn cards(&mut self) -> Vec<Card> {
        let entries = self.shelf.list();
        self.listed = Vec::from_iter(entries.iter().map(|entry| entry.ticket.clone()));
        let open = self.ticket.as_ref().filter(|_| self.linked.is_none());
        let mut cards = Vec::new();
        for is_over in [false, true] {
            let is_wanted = |game: &Match| game.outcome().is_some() == is_over;
            let describe = |game: &Match| is_wanted(game).then(|| card(game));
            cards.extend(self.shelf.cards(open, describe));
        }
        cards.extend(self.archive.cards(&entries));
        cards
    }

    /// Opens the match of a card, and makes it the last played. Returns whether it is still there.
    pub fn resume(&mut self, card: u32) -> bool {
        let shelved = self
            .shelf
            .find(card)
            .map(|entry| (Some(entry.ticket), entry.game));
        let Some((ticket, game)) = shelved.or_else(|| Some((None, self.archive.find(card)?)))
        else {
            return false;
        };
        let ticket = self.shelf.put(ticket.as_ref(), &game);
        self.switch_to(Some(ticket), game);
        true
    }

    /// Takes the match of a card off the shelf for good, unless it has gone on since the card was
    /// made. If it is open, it starts afresh.
    pub fn discard(&mut self, card: u32) {
        if let Some(game) = self.archive.find(card) {
            self.archive.discard(&game);
        }
        let entry = self.shelf.find(card);
        if let Some(entry) = entry.filter(|entry| self.listed.contains(&entry.ticket)) {
            self.shelf.discard(&entry.ticket);
            self.archive.discard(&entry.game);
            if self.ticket.as_ref().is_some_and(|open| open.id() == card) {
                let linked = self.linked.take();
                self.start(entry.game.rematch().without_series());
                self.linked = linked;
            }
        }
    }

    /// How the matches against bots have ended, in every window.
    pub fn records(&self) -> Records {
        self.store.merged()
    }

    /// Opens the review of the match in a link. If it is on the shelf, that is the one opened.
    /// Either way, the plain page or command goes on opening the match last played.
    pub fn open_link(&mut self, link: &str) -> Result<(), LinkError> {
        let game = Match::from_link(link)?;
        self.local.view.act_unguarded(Intent::Hide);
        let is_same = |own: &Match| own.rounds() == game.rounds() && own.link() == game.link();
        if let Some(entry) = self.shelf.latest(is_same) {
            self.switch_to(Some(entry.ticket), entry.game);
        } else {
            self.linked = Some(
                self.match_view()
                    .successor(VisibleState::of(&game, Players::NONE)),
            );
        }
        self.match_view_mut().act_unguarded(Intent::Review(1));
        Ok(())
    }

    /// Starts a practice match as `player` from before `round` of the match in a link, as a room's
    /// review asks. A round that had no choice starts nothing.
    pub fn play_on(&mut self, link: &str, round: usize, player: Player) -> Result<(), LinkError> {
        let game = Match::from_link(link)?;
        if (1..=game.rounds().len()).contains(&round) && game.had_choice(round - 1) {
            let practice = game.practice(round - 1, player);
            self.start(practice.with_seed(self.store.seed()));
        }
        Ok(())
    }

    /// The open match as a text, for [`return_to`](Self::return_to) after a reload.
    pub fn bookmark(&self) -> String {
        let prefix = if self.is_started() { "" } else { UNSTARTED };
        format!("{prefix}{}", save::write(self.local.game()))
    }

    /// Opens the match of a [bookmark](Self::bookmark) as it now is, unless it has left the shelf.
    /// The match last played stays so.
    pub fn return_to(&mut self, bookmark: &str) {
        let unstarted = bookmark.strip_prefix(UNSTARTED);
        let Ok(game) = save::read::<Match>(unstarted.unwrap_or(bookmark)) else {
            return;
        };
        match self.shelf.latest(|other| other.continues(&game)) {
            Some(entry) if self.ticket.as_ref() != Some(&entry.ticket) => {
                self.switch_to(Some(entry.ticket), entry.game);
            }
            None if unstarted.is_some() => self.switch_to(None, game),
            _ => {}
        }
    }

    /// Goes back from a link's match to the player's own.
    pub fn leave_link(&mut self) {
        if self.is_from_link() {
            self.switch_to(self.ticket.clone(), self.local.game().clone());
        }
    }

    fn switch_to(&mut self, ticket: Option<Ticket>, game: Match) {
        self.ticket = ticket;
        if let Some(linked) = self.linked.take() {
            // The next view succeeds the one on show, so that revisions never repeat.
            self.local.view = linked;
        }
        self.local.switch_to(game);
        self.note_result();
    }

    fn save(&mut self) {
        self.ticket = Some(self.shelf.put(self.ticket.as_ref(), self.local.game()));
        self.note_result();
        if self.local.game().outcome().is_some() {
            self.archive.take_from(self.shelf.list(), card);
        }
    }

    fn note_result(&mut self) {
        let game = self.local.game();
        if game.outcome().is_some() {
            let record = self.store.merge(&Records::of(game)).sentence_for(game);
            self.local.view.set_record(record);
        }
    }
}

/// A match's title and progress. It tells nothing of a secret landing.
fn card(game: &Match) -> (String, String) {
    let people = game.people().count();
    let bots = Vec::from_iter(game.seats().iter().filter(|&&seat| seat != Seat::Person));
    let company = match (people, &bots[..]) {
        (_, []) => format!("{people} people"),
        (1, [bot]) => format!("{} bot", bot.key()),
        (1, _) => count(bots.len(), "bot"),
        (0, _) => "bots only".into(),
        _ => format!("{people} people, {}", count(bots.len(), "bot")),
    };
    let scores = game.players().map(|p| game.scores()[p.index()].to_string());
    let scores = scores.collect::<Vec<_>>().join("–");
    let progress = match game.outcome() {
        Some(_) => format!("finished {scores}"),
        None => format!("round {}, {scores}", game.round_number()),
    };
    let title = match (Puzzle::of(game), game.given_rounds()) {
        (Some((_, puzzle)), _) => format!("Puzzle · {}", puzzle.task.0),
        (None, Some(_)) => format!("{} · practice, {company}", game.map().name()),
        (None, None) => format!("{} · {company}", game.map().name()),
    };
    (title, progress)
}
