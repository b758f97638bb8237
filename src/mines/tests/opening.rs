//! Positions and replays from elsewhere.

use super::*;

const REPLAY: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/engines/formats/tests/fixtures/game.avf"
);

#[test]
fn a_pasted_position_shows_its_odds_and_reasons() {
    let mut player = small_board();
    player.press(Key::Esc).paste("12\n??").sees("impossible");
    player.paste(".1##").sees("odds`)");
    player.paste("1111\n????\n????").sees("no mine count");
    player
        .type_keys("m1")
        .press(Key::Enter)
        .sees("With that count it is impossible");
    insta::assert_snapshot!("position", player.type_keys("m3").press(Key::Enter).text());
    player.press(Key::Down).sees("1 in 4");
}

#[test]
fn a_dropped_replay_is_watched_and_then_played() {
    let mut player = small_board();
    player
        .press(Key::Esc)
        .paste(&format!("'{REPLAY}' "))
        .sees("Ada");
    insta::assert_snapshot!("replay", player.wait(4000).sees("Won in 0:03.2").text());
    player.type_keys("p").sees("Shared board");
    assert_eq!(stored_game(&player).level(), Level::new(5, 6, 5));
}

#[test]
fn a_file_dropped_as_a_url_opens_in_the_menu_and_the_board_points_there() {
    let mut player = small_board();
    let path = player.folder.path().join("my game.avf");
    fs::copy(REPLAY, &path).unwrap();
    let url = url::Url::from_file_path(path).unwrap();
    player.paste(url.as_str()).sees("press Esc and paste it");
    player.press(Key::Esc).paste(url.as_str()).sees("Ada");
}

#[test]
fn a_playback_is_saved_as_a_replay_beside_earlier_ones() {
    let mut player = small_board();
    let folder = player.folder.path().to_owned();
    std::fs::write(folder.join("tinyminez-1.rawvf"), "earlier").unwrap();
    for _ in 0..25 {
        if stored_game(&player).is_over() {
            break;
        }
        player.wait(800).type_keys("hhh").wait(800).type_keys(" ");
    }
    player.wait(800).type_keys("v").sees("R save");
    player.type_keys("r").sees("tinyminez-2.rawvf");
    let saved = std::fs::read(folder.join("tinyminez-2.rawvf")).unwrap();
    let stats = formats::Recording::parse(&saved).unwrap().stats();
    assert_eq!(stats.status, sweeper::Status::Won);
}
