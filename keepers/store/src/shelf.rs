//! Started games, which wait in the store until their keeper takes them away.
//!
//! A shelf has no limit. A game leaves it only for a line of play that continues it, so two
//! windows that move in one game leave two games.

use std::collections::BTreeMap;
use std::rc::Rc;

use english::count;

use crate::save::{self, Stored};
use crate::store::{Loaded, Store};

/// A game that is its start and its moves. The moves only grow: taking one back is a move too.
pub trait Shelved: Stored + Clone {
    /// Whether this has the start of `earlier` and all of its moves. The clock does not count.
    fn continues(&self, earlier: &Self) -> bool;

    /// A number that is the same for all games with one start, and seldom for two others.
    fn start_hash(&self) -> u64;
}

/// Names a game on a shelf, as it was when it was last put or taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    id: u32,
    key: String,
}

impl Ticket {
    /// A number for [`Shelf::find`]. In this window it stays the same as the game goes on.
    pub fn id(&self) -> u32 {
        self.id
    }
}

/// A game on a shelf.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    /// What to hand back with its next move.
    pub ticket: Ticket,
    /// The game.
    pub game: T,
    /// When it was last played, in milliseconds since 1970, or 0 if that is not known.
    pub played: u64,
}

/// A game on a shelf, in words, for a front end to list.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Card {
    /// Its ticket's [number](Ticket::id).
    pub id: u32,
    /// What it is: "Expert".
    pub title: String,
    /// How far it has got: "40% clear, 1:23".
    pub progress: String,
    /// When it was last played: "2 days ago".
    pub played: String,
    /// Whether it is the game that this window shows.
    pub is_open: bool,
}

/// The started games of one kind.
pub struct Shelf<T> {
    store: Store,
    /// The games when they were last looked at, the latest first, each with its number.
    seen: Vec<(u32, Loaded<T>)>,
    /// Whether none of them continues another.
    is_tidy: bool,
    last_id: u32,
}

impl<T: Shelved> Shelf<T> {
    /// The shelf in `store`. A save from before there were shelves is one of its games.
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            seen: Vec::new(),
            is_tidy: true,
            last_id: 0,
        }
    }

    /// Every game, the last played first.
    pub fn list(&mut self) -> Vec<Entry<T>> {
        self.reload();
        self.seen.iter().map(entry).collect()
    }

    /// The same as cards. `describe` gives a game's title and progress, or `None` to leave it out.
    pub fn cards(
        &mut self,
        open: Option<&Ticket>,
        describe: impl Fn(&T) -> Option<(String, String)>,
    ) -> Vec<Card> {
        self.reload();
        let card = |(id, loaded): &(u32, Loaded<T>)| {
            let (title, progress) = describe(&loaded.value)?;
            Some(Card {
                id: *id,
                title,
                progress,
                played: how_long_ago(loaded.time, self.store.now()),
                is_open: open.is_some_and(|open| open.id == *id),
            })
        };
        self.seen.iter().filter_map(card).collect()
    }

    /// The last played game that is `wanted`.
    pub fn latest(&mut self, wanted: impl Fn(&T) -> bool) -> Option<Entry<T>> {
        self.reload();
        let mut games = self.seen.iter();
        games.find(|(_, loaded)| wanted(&loaded.value)).map(entry)
    }

    /// The game with a ticket's or a card's number, as it is now.
    pub fn find(&mut self, id: u32) -> Option<Entry<T>> {
        self.reload();
        self.seen.iter().find(|seen| seen.0 == id).map(entry)
    }

    /// Stores `game` as the last played, in place of the one that it was `taken` as and of any
    /// that it continues. Whatever another window has made of that one meanwhile stays.
    pub fn put(&mut self, taken: Option<&Ticket>, game: &T) -> Ticket {
        self.reload();
        let is_outdated = |(_, loaded): &mut (u32, Loaded<T>)| {
            taken.is_some_and(|taken| taken.key == loaded.key) || game.continues(&loaded.value)
        };
        let outdated: Vec<_> = self.seen.extract_if(.., is_outdated).collect();
        let id = outdated.first().map_or_else(|| self.next_id(), |old| old.0);
        let outdated = outdated.into_iter().map(|(_, loaded)| loaded.key).collect();
        let (time, key) = self.store.add(T::KIND, save::write(game), outdated);
        let loaded = Loaded {
            key: key.clone(),
            time,
            value: Rc::new(game.clone()),
        };
        self.is_tidy = !self
            .seen
            .iter()
            .any(|(_, other)| other.value.continues(game));
        self.seen.insert(0, (id, loaded));
        Ticket { id, key }
    }

    /// Adds those of `games` that no game here continues, and says how many they are. The game
    /// last played stays so.
    pub fn import(&mut self, mut games: Vec<T>) -> usize {
        games = self.lacking(games);
        let latest = self.latest(|_| true);
        self.store.add_all(T::KIND, games.iter().map(save::write));
        if let Some(mut latest) = latest.filter(|_| !games.is_empty()) {
            self.touch(&mut latest.ticket, &latest.game);
        }
        games.len()
    }

    /// Those of `games` that no game here continues.
    pub fn lacking(&mut self, mut games: Vec<T>) -> Vec<T> {
        self.reload();
        let here = by_start(self.seen.iter().map(|(_, loaded)| &*loaded.value), |game| {
            game.start_hash()
        });
        games.retain(|game| {
            let mut alike = here.get(&game.start_hash()).into_iter().flatten();
            !alike.any(|other| other.continues(game))
        });
        games
    }

    /// Stores a change that is no move, such as the clock, unless another window has moved in the
    /// game, finished it or discarded it. Tells whether it did.
    pub fn touch(&mut self, taken: &mut Ticket, game: &T) -> bool {
        self.reload();
        let is_same = |other: &T| other.continues(game) && game.continues(other);
        let mut games = self.seen.iter();
        let is_here = games.any(|(_, loaded)| loaded.key == taken.key || is_same(&loaded.value));
        if is_here {
            *taken = self.put(Some(taken), game);
        }
        is_here
    }

    /// The line that another window has made of `game` by moving on in it, if any has. A line that
    /// this window has added to since is its own, and follows none.
    pub fn follow(&mut self, game: &T) -> Option<Entry<T>> {
        self.latest(|other| other.continues(game) && !game.continues(other))
    }

    /// Removes a game as the ticket names it. A line that has gone on elsewhere stays.
    pub fn discard(&mut self, ticket: &Ticket) {
        self.store.remove(&ticket.key);
    }

    /// Catches up with the store, and clears away what a crash or a race has left twice.
    fn reload(&mut self) {
        let before = std::mem::take(&mut self.seen);
        let known: Vec<_> = before.iter().map(|(_, loaded)| loaded).collect();
        let all = self.store.all(&known);
        let is_same = |(now, then): (&Loaded<T>, &&Loaded<T>)| Rc::ptr_eq(&now.value, &then.value);
        if self.is_tidy && all.len() == known.len() && all.iter().zip(&known).all(is_same) {
            self.seen = before;
            return;
        }
        self.is_tidy = true;
        let start = |loaded: &Loaded<T>| loaded.value.start_hash();
        let mut before = by_start(before, |(_, old)| start(old));
        for (hash, lines) in by_start(all, start) {
            let lines = self.without_outdated(lines);
            self.number(lines, before.remove(&hash).unwrap_or_default());
        }
        self.seen
            .sort_by(|(_, one), (_, other)| (other.time, &other.key).cmp(&(one.time, &one.key)));
    }

    /// Those `lines` of one game, the latest first, that no other continues.
    fn without_outdated(&self, lines: Vec<Loaded<T>>) -> Vec<Loaded<T>> {
        let mut kept: Vec<Loaded<T>> = Vec::new();
        for line in lines {
            // Of two equal games the later stays, so two windows never each remove the other's.
            if let Some(successor) = kept.iter().find(|it| it.value.continues(&line.value)) {
                self.remove_outdated(&line, successor);
                continue;
            }
            for old in kept.extract_if(.., |old| line.value.continues(&old.value)) {
                self.remove_outdated(&old, &line);
            }
            kept.push(line);
        }
        kept
    }

    /// Adds the `lines` of one game, each with the number of the line from `before` that it is or
    /// continues.
    fn number(&mut self, lines: Vec<Loaded<T>>, before: Vec<(u32, Loaded<T>)>) {
        let is_still_here = |old: &Loaded<T>| lines.iter().any(|line| line.key == old.key);
        let (stayed, mut gone): (Vec<_>, Vec<_>) =
            before.into_iter().partition(|(_, old)| is_still_here(old));
        for line in lines {
            let same = stayed.iter().find(|(_, old)| old.key == line.key);
            let id = same.map(|(id, _)| *id).or_else(|| {
                let is_predecessor = |(_, old): &(u32, Loaded<T>)| line.value.continues(&old.value);
                Some(gone.remove(gone.iter().position(is_predecessor)?).0)
            });
            let id = id.unwrap_or_else(|| self.next_id());
            self.seen.push((id, line));
        }
    }

    fn remove_outdated(&self, old: &Loaded<T>, successor: &Loaded<T>) {
        if self.store.is_written(&successor.key) {
            self.store.remove(&old.key);
        }
    }

    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}

/// Groups `items`, each group in their order, so that only games with one start are compared.
fn by_start<I>(
    items: impl IntoIterator<Item = I>,
    start_hash: impl Fn(&I) -> u64,
) -> BTreeMap<u64, Vec<I>> {
    let mut groups: BTreeMap<u64, Vec<I>> = BTreeMap::new();
    for item in items {
        groups.entry(start_hash(&item)).or_default().push(item);
    }
    groups
}

fn entry<T: Clone>((id, loaded): &(u32, Loaded<T>)) -> Entry<T> {
    Entry {
        ticket: Ticket {
            id: *id,
            key: loaded.key.clone(),
        },
        game: T::clone(&loaded.value),
        played: loaded.time,
    }
}

/// "just now", "2 days ago". Both times are in milliseconds since 1970.
pub fn how_long_ago(time: u64, now: u64) -> String {
    let minutes = (now.saturating_sub(time) / 60_000) as usize;
    match minutes {
        _ if time == 0 => "earlier".into(),
        0 => "just now".into(),
        1..60 => count(minutes, "minute") + " ago",
        60..1440 => count(minutes / 60, "hour") + " ago",
        _ => count(minutes / 1440, "day") + " ago",
    }
}
