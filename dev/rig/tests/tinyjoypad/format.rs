//! The EEPROM format, which every later release must open.

use mines::handheld::{MenuItem, Scene};
use mines::{Pos, Tile};
use mines_keeper::handheld::TinyMinez;

use crate::*;

/// Expert with these mines and nothing uncovered, written from the documented format alone.
pub fn saved_game(mines: &[Pos], cursor: Pos) -> [u8; 512] {
    let mut bytes = vec![1, 0, 0, 0, 0, 6, 2, 0, 0, 0];
    bytes.extend([cursor.x, cursor.y, cursor.x, cursor.y, 16, 8]);
    bytes.extend([0; 4 + 16]);
    let digit = |x, y| {
        if mines.contains(&Pos::new(x, y)) {
            3
        } else {
            4
        }
    };
    for x in (0..30).step_by(3) {
        bytes.extend((0..16).map(|y| digit(x, y) + 5 * digit(x + 1, y) + 25 * digit(x + 2, y)));
    }
    bytes.extend(checksum(bytes.clone().into_iter()));
    let mut eeprom = [0xff; 512];
    eeprom[16..]
        .iter_mut()
        .zip(bytes)
        .for_each(|(cell, byte)| *cell = !byte);
    eeprom
}

/// A version 1 save in another arrangement, written from the documented format alone.
fn rearranged(eeprom: &[u8], arrangement: u8) -> Vec<u8> {
    let ring: Vec<usize> = (212..256).chain(17..52).collect();
    let mut moved = eeprom.to_vec();
    for (old, new) in eeprom.chunks(256).zip(moved.chunks_mut(256)) {
        let mut slot = old.to_vec();
        slot[16] = !arrangement;
        let sums = checksum(slot[16..212].iter().map(|byte| !byte));
        slot[212..214].copy_from_slice(&sums.map(|sum| !sum));
        new[16] = slot[16];
        for (place, &offset) in ring.iter().enumerate() {
            new[ring[(place + usize::from(arrangement) - 1) % ring.len()]] = slot[offset];
        }
    }
    moved
}

fn checksum(bytes: impl Iterator<Item = u8>) -> [u8; 2] {
    bytes.fold(*b"TM", |[a, b], byte| {
        [a.wrapping_add(byte), b.wrapping_add(a).wrapping_add(byte)]
    })
}

fn fixture(hex: &[u8]) -> Vec<u8> {
    rig::Image::parse(hex).unwrap().bytes()
}

const VERSION_1: &[u8] = include_bytes!("../fixtures/mines-eeprom-v1.hex");

#[test]
fn a_version_1_save_opens_whole_on_every_console() {
    assert_opens_whole(&fixture(VERSION_1));
}

#[test]
fn a_version_2_save_opens_whole_on_every_console() {
    assert_opens_whole(&fixture(include_bytes!("../fixtures/mines-eeprom-v2.hex")));
}

#[test]
fn every_arrangement_is_as_the_manual_says_and_no_other_opens() {
    let eeprom = fixture(VERSION_1);
    let open = |eeprom: &[u8]| {
        let host = mines_keeper::handheld::MinesHandheld::switch_on(eeprom, 0);
        (host.field().clone(), host.clock(), host.best_times())
    };
    for arrangement in 1..=255 {
        let expected = open(if arrangement <= 64 { &eeprom } else { &[] });
        assert_eq!(
            open(&rearranged(&eeprom, arrangement)),
            expected,
            "{arrangement}"
        );
    }
}

fn assert_opens_whole(eeprom: &[u8]) {
    for model in Model::ALL {
        let mut twin = Twin::new(model, 1);
        twin.chip.eeprom_mut()[..512].copy_from_slice(eeprom);
        let mut twin = twin.power_cycle();
        assert_eq!(twin.host.scene(), Scene::Title);
        twin.tap(Key::Fire);

        let field = twin.host.field();
        let symbol = |pos| match (field.tile(pos), field.has_mine(pos)) {
            (Tile::Number(number), _) => char::from(b'0' + number),
            (Tile::Flag, true) => 'F',
            (Tile::Flag, false) => 'X',
            (_, true) => '*',
            (_, false) => '.',
        };
        let row = |y| (0..16).map(move |x| symbol(Pos::new(x, y))).chain(['\n']);
        assert_eq!(
            (0..16).flat_map(row).collect::<String>(),
            include_str!("../fixtures/mines-eeprom-v1.txt")
        );
        let Scene::Board {
            cursor,
            view,
            seconds,
            ..
        } = twin.host.scene()
        else {
            panic!()
        };
        assert_eq!(
            (cursor, view, seconds),
            (Pos::new(6, 10), Pos::new(1, 5), 72)
        );

        for setting in [
            MenuItem::NoGuessing(true),
            MenuItem::TimeLimit(true),
            MenuItem::Replay(true),
            MenuItem::Sound(false),
        ] {
            twin.select(|item| item == setting);
        }
        twin.select(|item| item == MenuItem::NewGame(Level::ALL[5], None));
        twin.tap(Key::Right);
        twin.tap(Key::Right);
        assert_eq!(
            twin.host.scene(),
            Scene::Menu(MenuItem::NewGame(EASIEST, Some(67)))
        );
    }
}
