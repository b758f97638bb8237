//! Raid's matches at this screen.

mod poster;
pub mod setup;
pub mod view;

use raid::Player;
use raid_bots::Rules;
use raid_keeper::Intent;
use raid_keeper::{Keeper, Match, PUZZLES, Seat};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use self::view::MatchSnapshot;
use crate::shelf::ShelfView;
use crate::{Reply, press, reply, store};

#[wasm_bindgen]
pub struct RaidKeeper(Keeper);

#[wasm_bindgen]
impl RaidKeeper {
    /// Opens the match last played.
    #[wasm_bindgen(constructor)]
    pub fn open() -> Self {
        Self(Keeper::open(&store()))
    }

    /// Starts a match on the [island](setup::island) described. `seats` are their keys, with commas
    /// between.
    pub fn start(
        &mut self,
        name: Option<String>,
        tiles: Option<usize>,
        seed: u32,
        seats: &str,
        spreads_to_end: bool,
    ) -> Result<(), JsError> {
        let map = setup::island(name, tiles, seed, self.0.match_view().game().map())?;
        let seats: Result<Vec<Seat>, _> = seats.split(',').map(str::parse).collect();
        let game = Match::new(map, &seats?, store().seed())?;
        let rules = Rules::spreading_to_end(spreads_to_end);
        self.0.start(game.with_rules(rules));
        Ok(())
    }

    /// The puzzles' titles.
    pub fn puzzles(&self) -> Vec<String> {
        PUZZLES.iter().map(|puzzle| puzzle.task.0.into()).collect()
    }

    #[wasm_bindgen(js_name = startPuzzle)]
    pub fn start_puzzle(&mut self, place: usize) {
        if let Some(puzzle) = PUZZLES.get(place) {
            self.0.start(puzzle.start(store().seed()));
        }
    }

    pub fn act(&mut self, intent: &Ts<Intent>) -> Result<(), JsError> {
        self.0.act(intent.to_rust()?, press());
        Ok(())
    }

    /// Lets time pass, and gives the view's revision.
    pub fn advance(&mut self, elapsed_ms: u32, is_still: bool) -> u32 {
        self.0.set_still(is_still);
        self.0.advance(elapsed_ms);
        self.0.match_view().revision()
    }

    pub fn view(&self) -> Reply<MatchSnapshot> {
        reply(&MatchSnapshot::of(self.0.match_view()))
    }

    pub fn faces(&self) -> Vec<u8> {
        view::faces(self.0.match_view())
    }

    #[wasm_bindgen(js_name = placeAt)]
    pub fn place_at(&self, x: f32, y: f32) -> Option<usize> {
        view::place_at(self.0.match_view(), x, y)
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self) {
        self.0.catch_up();
    }

    /// Reads the older finished matches, for the shelf to list.
    #[wasm_bindgen(js_name = loadFinished)]
    pub fn load_finished(&self) -> js_sys::Promise {
        let loading = self.0.load_finished();
        wasm_bindgen_futures::future_to_promise(async {
            loading.await;
            Ok(JsValue::UNDEFINED)
        })
    }

    pub fn shelf(&mut self) -> Reply<ShelfView> {
        reply(&self.0.cards().into())
    }

    pub fn resume(&mut self, card: u32) {
        self.0.resume(card);
    }

    pub fn discard(&mut self, card: u32) {
        self.0.discard(card);
    }

    /// A sentence for each strength of bot that has been played.
    pub fn records(&self) -> Vec<String> {
        self.0.records().sentences()
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, link: &str) -> Result<(), JsError> {
        Ok(self.0.open_link(link)?)
    }

    #[wasm_bindgen(js_name = playOn)]
    pub fn play_on(&mut self, link: &str, round: usize, seat: usize) -> Result<(), JsError> {
        Ok(self.0.play_on(link, round, Player::ALL[seat])?)
    }

    pub fn bookmark(&self) -> String {
        self.0.bookmark()
    }

    #[wasm_bindgen(js_name = returnTo)]
    pub fn return_to(&mut self, bookmark: &str) {
        self.0.return_to(bookmark);
    }

    #[wasm_bindgen(js_name = leaveLink)]
    pub fn leave_link(&mut self) {
        self.0.leave_link();
    }

    #[wasm_bindgen(js_name = isFromLink)]
    pub fn is_from_link(&self) -> bool {
        self.0.is_from_link()
    }
}
