//! Nothing replaces a match.

use raid::Player::{Blue, Yellow};
use raid_bots::Strength;
use raid_keeper::{Intent, Map, Match, MatchStep, Records, Seat};
use store::database::complete;
use store::{Memory, Storage, save};

use crate::support::{EASY, PAIR, SOLO, Window, holm, play_out};

#[test]
fn thirty_matches_begun_alike_all_wait_and_the_last_played_resumes() {
    let mut window = Window::playing(holm(&SOLO));
    assert_eq!(window.cards(), []);
    for _ in 0..30 {
        window.start(holm(&SOLO));
        window.land_anywhere();
    }
    window.start(Match::new(Map::by_name("Atoll").unwrap(), &PAIR, 1).unwrap());
    let mut window = window.another();
    let cards = window.cards();
    assert_eq!(cards.len(), 30);
    assert_eq!(cards[0].title, "Holm · easy bot");

    assert!(window.resume(cards[29].id));
    window.wait();
    let mut window = window.another();
    assert_eq!(window.cards()[0].progress, "round 2, 3–3");
    assert_eq!(window.match_view().round_number(), 2);
}

#[test]
fn a_match_from_version_1_is_on_the_shelf_with_its_secret() {
    let memory = Memory::default();
    let fixture = include_str!("../fixtures/raid-match-v1.json");
    memory.write("raid-match", fixture).unwrap();
    let mut window = Window::on(memory, 1);
    assert_eq!(window.step(), MatchStep::HandOver(Yellow));
    window.mean(Intent::Proceed);
    window.land_anywhere();
    let mut window = window.another();
    window.wait();
    assert_eq!(
        (window.step(), window.cards().len()),
        (MatchStep::Gather, 1)
    );
}

#[test]
fn an_idle_window_follows_and_two_that_move_keep_both_lines() {
    let mut first = Window::playing(holm(&PAIR));
    first.mean(Intent::Proceed);
    first.land(0, 4);
    first.wait();
    let [mut second, mut idle] = [first.another(), first.another()];
    for window in [&mut first, &mut second] {
        window.advance(1000);
        window.mean(Intent::Proceed);
    }
    first.land(1, 5);
    idle.advance(1000);
    assert_eq!(idle.step(), MatchStep::Gather);
    assert_eq!(second.land(6, 1), MatchStep::Landing(Yellow));
    assert_eq!(first.another().cards().len(), 2);
}

#[test]
fn discarding_the_open_match_starts_it_afresh() {
    let mut window = Window::playing(holm(&SOLO));
    window.land_anywhere();
    let card = window.cards()[0].id;
    window.discard(card);
    window.advance(5000);
    assert_eq!(window.step(), MatchStep::Choosing(Blue));
    assert_eq!(window.another().cards(), []);
    assert!(!window.resume(card));
}

#[test]
fn a_discard_spares_moves_that_its_card_did_not_show() {
    let mut window = Window::playing(holm(&SOLO));
    window.land_anywhere();
    window.wait();
    let card = window.cards()[0].id;
    window.another().land_anywhere();
    window.discard(card);
    assert_eq!(window.cards().len(), 1);
}

#[test]
fn every_finished_match_is_kept_and_can_be_opened_or_discarded() {
    let mut window = Window::playing(holm(&SOLO));
    window.land_anywhere();
    for _ in 0..103 {
        window.start(holm(&SOLO));
        window.concede();
    }
    let cards = |window: &mut Window| {
        complete(window.load_finished());
        window.cards()
    };
    let mut window = window.another();
    let all = cards(&mut window);
    assert_eq!((all.len(), &*all[0].progress), (104, "round 1, 0–0"));
    assert_eq!(window.records().against(Strength::Easy), [0, 0, 103]);
    assert!(window.memory.keys().len() < 20);

    assert!(window.resume(all[103].id));
    assert_eq!(window.step(), MatchStep::Over);
    let all = cards(&mut window);
    assert_eq!(all.len(), 104, "the one that is open is listed once");
    for card in [&all[1], &all[50]] {
        window.discard(card.id);
    }
    assert_eq!(cards(&mut window.another()).len(), 102);
}

#[test]
fn a_link_covers_the_open_match_and_stores_nothing() {
    let mut window = Window::playing(holm(&SOLO));
    window.land_anywhere();
    window.wait();
    let keys = window.memory.keys();
    let link = play_out(holm(&SOLO), 1).link().unwrap();
    assert!(window.open_link(&link[..20]).is_err());
    window.open_link(&link).unwrap();
    assert_eq!(
        (window.step(), window.is_from_link()),
        (MatchStep::Reviewing, true)
    );
    window.wait();
    window.leave_link();
    assert_eq!(window.match_view().round_number(), 2);
    assert_eq!(window.memory.keys(), keys);
}

#[test]
fn the_link_of_ones_own_match_opens_that_match() {
    let mut window = Window::playing(holm(&SOLO));
    window.finish();
    let link = window.match_view().link().unwrap();
    window.mean(Intent::Rematch);
    window.open_link(&link).unwrap();
    assert_eq!(
        (window.step(), window.is_from_link()),
        (MatchStep::Reviewing, false)
    );
}

#[test]
fn a_result_counts_once_against_the_strongest_bot_and_only_for_a_lone_person() {
    let hard = Seat::Bot(Strength::Hard);
    let mut window = Window::playing(holm(&[EASY, Seat::Person, hard]));
    window.concede();
    window.start(holm(&[Seat::Person, Seat::Person, EASY]));
    window.concede();
    let mut other = window.another();
    other.start(holm(&SOLO));
    other.finish();
    let records = window.another().records();
    assert_eq!(records.against(Strength::Hard), [0, 0, 1]);
    assert_eq!(records.against(Strength::Easy).iter().sum::<usize>(), 1);
    assert_eq!(records.sentences().len(), 2);
}

#[test]
fn version_1_of_the_records_opens_whole() {
    let fixture = include_str!("../fixtures/raid-records-v1.json");
    let records: Records = save::read(fixture).unwrap();
    let expected = [
        "Against easy bots: 2 wins, 1 tie, 0 losses.",
        "Against hard bots: 0 wins, 0 ties, 1 loss.",
    ];
    assert_eq!(records.sentences(), expected);
}

#[test]
fn a_bookmark_opens_its_own_match_until_that_is_discarded() {
    let mut window = Window::playing(holm(&SOLO));
    window.land(0, 3);
    let mut other = window.another();
    other.start(holm(&PAIR));
    other.mean(Intent::Proceed);
    other.land(0, 3);
    let seats_after_reload = || {
        let mut reloaded = window.another();
        reloaded.return_to(&window.bookmark());
        reloaded.match_view().game().seats().to_vec()
    };
    assert_eq!(seats_after_reload(), SOLO);
    let card = other.cards()[1].id;
    other.discard(card);
    assert_eq!(seats_after_reload(), PAIR);
}
