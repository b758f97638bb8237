//! A view as plain data for the page.

use std::array;

use raid::{Fate, Players, Space};
use raid_bots::Odds;
use raid_keeper::{
    Lesson, MatchStep, MatchView, NextAction, Picture, Review, ScoreRow, Sentence, geometry,
};
use serde::Serialize;
use tsify::Tsify;

use super::setup::IslandOutline;
use crate::tiles;
use raid_keeper::geometry::Point;
use raid_keeper::{PlayerView, space_number};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Shore {
    place: usize,
    /// The centre of its tile.
    tile: Point,
    /// Its tile's number in the label and the account.
    number: u8,
    face: u8,
    label: String,
    is_open: bool,
    /// Whose longships are to be seen here.
    ships: Vec<PlayerView>,
    /// Whether the account names it.
    is_told: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Chances {
    is_exact: bool,
    /// Each seat's, from 0 to 1.
    scores: Vec<f64>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct ReviewView {
    /// Before the first round and after each, once they are worked out.
    chances: Vec<Option<Chances>>,
    picture: Picture,
    /// Those that the round has so far.
    pictures: Vec<Picture>,
    /// The place of each free shore space with its score in percent, where the picture has them.
    worths: Vec<(usize, u8)>,
    explanation: Option<Sentence>,
    can_play_on: bool,
    turning_round: Option<usize>,
    turning: Option<Sentence>,
    advice: Sentence,
    /// The place of the best landing.
    advised: Option<usize>,
    advised_player: PlayerView,
    /// The name of whoever could be advised next.
    next_advised_player: Option<String>,
}

impl ReviewView {
    fn of(review: &Review, view: &MatchView) -> Self {
        let chances = |odds: &Odds| Chances {
            is_exact: odds.is_exact,
            scores: odds.seats.iter().map(|seat| seat.score).collect(),
        };
        let worth = |(space, score)| (space_number(space), score);
        Self {
            chances: Vec::from_iter(review.odds().iter().map(|odds| odds.as_ref().map(chances))),
            picture: review.picture(),
            pictures: review.pictures(),
            worths: review.worths().into_iter().map(worth).collect(),
            explanation: review.explanation(),
            can_play_on: review.has_choice(),
            turning_round: review.turning_round(),
            turning: review.turning_sentence(),
            advice: review.advice(),
            advised: review.advised().map(space_number),
            advised_player: review.advised_player().into(),
            next_advised_player: review
                .next_advised_player()
                .map(|next| view.name_of(next).into()),
        }
    }
}

/// Everything about a match that changes between frames, apart from its lights.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MatchSnapshot {
    chart: IslandOutline,
    spreads_to_end: bool,
    step: MatchStep,
    is_scene: bool,
    is_shared: bool,
    wants_overview: bool,
    /// Whose turn it is.
    player: Option<PlayerView>,
    can_choose: bool,
    can_concede: bool,
    can_watch_again: bool,
    can_review: bool,
    /// What conceding would do, while that question is open.
    concede_warning: Option<String>,
    wants_rematch: bool,
    /// The words for the one thing to do next.
    offer: Option<String>,
    prompt: String,
    /// Why the last press did nothing.
    hint: Option<String>,
    is_refused: bool,
    round: usize,
    seats: Vec<ScoreRow>,
    coast: Vec<Shore>,
    aim: Option<usize>,
    /// The middle of each space that the aim would take, and the same in words.
    preview: Vec<Point>,
    preview_words: Option<String>,
    /// The middle of each space that the last round's spread took.
    spread: Vec<Point>,
    account: Vec<Sentence>,
    #[tsify(type = "[string, string][]")]
    lessons: &'static [Lesson],
    /// Whether the lessons are a puzzle's, and so come first.
    is_puzzle: bool,
    /// The headline and the reason.
    result: Option<(String, String)>,
    series: Option<Sentence>,
    record: Option<String>,
    review: Option<ReviewView>,
    /// What to put after the site's address to share the finished match.
    link: Option<String>,
}

impl MatchSnapshot {
    pub fn of(view: &MatchView) -> Self {
        let (game, map) = (view.game(), view.game().map());
        let has_spread = |space: &Space| match view.look(*space).fate {
            Fate::Spread(_) => true,
            Fate::Contested { spread, .. } => spread.is_some(),
            Fate::Captured(_) | Fate::Unchanged => false,
        };
        let middle = |space| map.space_centre(space);
        let offer = view.next_action().map(NextAction::label);
        let button = format!("“{}”", offer.as_deref().unwrap_or_default());
        Self {
            chart: IslandOutline::of(map),
            spreads_to_end: game.rules().spreads_to_end,
            step: view.step(),
            is_scene: view.step().is_scene(),
            is_shared: view.is_shared(),
            wants_overview: view.wants_overview(),
            player: view.player().map(PlayerView::from),
            can_choose: view.chooser().is_some(),
            can_concede: view.conceder().is_some(),
            can_watch_again: view.can_watch_again(),
            can_review: view.can_review(),
            concede_warning: view.concede_warning(),
            wants_rematch: view.wants_rematch(),
            offer,
            prompt: view.prompt(),
            hint: view.hint().map(|hint| hint.sentence(&button)),
            is_refused: view.hint().is_some() && view.chooser().is_some(),
            round: view.round_number(),
            seats: view.seats(),
            coast: map.coast().iter().map(|&s| shore(view, s)).collect(),
            aim: view.aim().map(space_number),
            preview: view.preview().into_iter().map(middle).collect(),
            preview_words: view.preview_sentence(),
            spread: map
                .island()
                .spaces()
                .filter(has_spread)
                .map(middle)
                .collect(),
            account: view.account(),
            lessons: view.lessons(),
            is_puzzle: view.puzzle_lesson().is_some(),
            result: view.result().map(Into::into),
            series: view.series(),
            record: view.record().map(Into::into),
            review: view.review().map(|review| ReviewView::of(review, view)),
            link: view.link(),
        }
    }
}

/// Every tile's lights and marks.
pub fn faces(view: &MatchView) -> Vec<u8> {
    let tile = |tile| {
        let looks = array::from_fn(|face| view.look(Space::new(tile, face)));
        tiles::pack(looks.map(|look| (look.light, look.owner)))
    };
    let tiles = 0..view.game().map().cells().len();
    tiles.flat_map(tile).collect()
}

/// The number of the space that a rough press at a point of the plane means.
pub fn place_at(view: &MatchView, x: f32, y: f32) -> Option<usize> {
    let space = view.game().map().space_near(Point { x, y });
    space.map(space_number)
}

fn shore(view: &MatchView, space: Space) -> Shore {
    let (map, look) = (view.game().map(), view.look(space));
    let ships = match (view.longship(), look.fate) {
        (Some((player, docked)), _) if docked == space => player.into(),
        (None, Fate::Captured(player)) => player.into(),
        (None, Fate::Contested { landers, .. }) => landers,
        _ => Players::NONE,
    };
    let owner = look.owner.map_or("free", |owner| view.name_of(owner));
    Shore {
        place: space_number(space),
        tile: geometry::centre(map.cells()[usize::from(space.tile)]),
        number: space.tile + 1,
        face: space.face,
        label: format!("{}: {owner}", map.describe(space)),
        is_open: look.open,
        is_told: matches!(look.fate, Fate::Captured(_) | Fate::Contested { .. }),
        ships: ships.iter().map(PlayerView::from).collect(),
    }
}
