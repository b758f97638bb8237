//! One-minute lessons on tiny boards, from the first number to the mine count.

use super::tip::{Mark, Tip};
use crate::{Cover, Field, Pos, Status};

/// A board to clear, with something to say at each point on the way.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    title: &'static str,
    /// Rows apart by spaces: `o` is open, `.` covered and `*` a mine.
    board: &'static str,
    tasks: &'static [Task],
    /// What to say once the board is cleared.
    takeaway: &'static str,
}

/// Something for the learner to do.
#[derive(Debug, PartialEq, Eq)]
struct Task {
    /// It never says left or right, as the board may be drawn sideways.
    text: &'static str,
    /// The board again: `n` is a number to look at, `s` a shared tile, `F` a mine to flag, `U` a
    /// tile to uncover, and `u` one that is not pointed out.
    marks: &'static str,
}

/// The lessons, in the order to take them.
pub const LESSONS: &[Lesson] = &[
    Lesson {
        title: "One number",
        board: "ooooo ooooo oo*.* oo...",
        tasks: &[
            Task {
                text: "A number counts the mines in the eight tiles round it. The marked 1 touches \
                       only one covered tile, so that is its mine. Flag it: right click, or hold on \
                       a touch screen.",
                marks: "----- -n--- --F-- -----",
            },
            Task {
                text: "This 1 touches the same mine. It has no other, so its other covered tile is \
                       safe. Uncover it.",
                marks: "----- --n-- ---U- -----",
            },
        ],
        takeaway: "A number with only mines left, and a number that has them all: most of a game is \
                those two ideas.",
    },
    Lesson {
        title: "Chords",
        board: "oooo.* oo*o.. oo....",
        tasks: &[
            Task {
                text: "The marked 1 touches only one covered tile. Flag it.",
                marks: "-n---- --F--- ------",
            },
            Task {
                text: "This 1 now has its flag. Uncover the number itself, and all its other tiles \
                       open at once.",
                marks: "----u- ---nu- --uuu-",
            },
        ],
        takeaway: "That is a chord. It trusts your flags, so a wrong one sets off a mine.",
    },
    Lesson {
        title: "1-1 pattern",
        board: "oooo oooo *..* ....",
        tasks: &[Task {
            text: "The 1 at the edge has its mine in the two shared tiles. That is the next 1's \
                   mine too, so its third tile is safe. Uncover it.",
            marks: "---- nn-- ssU- ----",
        }],
        takeaway: "A 1-1 from an edge or a cleared tile: the third tile is safe.",
    },
    Lesson {
        title: "1-2 pattern",
        board: "oooooo oooooo .*.**. ......",
        tasks: &[
            Task {
                text: "The 1 allows only one mine in the two shared tiles. The 2 needs another, so \
                       its third tile is a mine. Flag it.",
                marks: "------ -nn--- -ssF-- ------",
            },
            Task {
                text: "The 2's other mine is in the shared tiles, and that completes the 1. Uncover \
                       the 1's third tile.",
                marks: "------ -nn--- Uss--- ------",
            },
        ],
        takeaway: "A 1-2 along a wall: the tile beyond the 2 is a mine, and the one beyond the 1 is safe.",
    },
    Lesson {
        title: "1-2-1 pattern",
        board: "ooooo ooooo .*.*. .....",
        tasks: &[
            Task {
                text: "A 1-2-1 is a 1-2 from each end, so the mines face the 1s. Flag both.",
                marks: "----- -nnn- -F-F- -----",
            },
            Task {
                text: "That completes all three. Uncover the tile that faces the 2.",
                marks: "----- -nnn- --U-- -----",
            },
        ],
        takeaway: "In a 1-2-1 along a wall, the mines face the 1s.",
    },
    Lesson {
        title: "1-2-2-1 pattern",
        board: "oooooooo oooooooo *..**..* ........",
        tasks: &[
            Task {
                text: "A 1-2-2-1 is also a 1-2 from each end. This time the mines face the 2s. \
                       Flag both.",
                marks: "-------- --nnnn-- ---FF--- --------",
            },
            Task {
                text: "That completes all four. Uncover the tiles that face the 1s.",
                marks: "-------- --nnnn-- --U--U-- --------",
            },
        ],
        takeaway: "In a 1-2-2-1, the mines face the 2s. Patterns hold for larger numbers too, less \
                the mines already found beside them.",
    },
    Lesson {
        title: "Mine count",
        board: "oooo oooo oo** oo*.",
        tasks: &[
            Task {
                text: "Each marked 2 touches only two covered tiles. Flag all three mines.",
                marks: "---- ---n --FF -nF-",
            },
            Task {
                text: "No number touches the last tile, but the mine count is down to 0. Uncover it.",
                marks: "---- ---- ---- ---U",
            },
        ],
        takeaway: "When the numbers run out near the end, count the mines that are left.",
    },
];

impl Lesson {
    /// Its name, for a menu.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The board as the lesson begins.
    pub fn field(&self) -> Field {
        let rows: Vec<&[u8]> = self.board.split(' ').map(str::as_bytes).collect();
        let tile = |pos: Pos| match rows[usize::from(pos.y)][usize::from(pos.x)] {
            b'o' => (false, Cover::Open),
            letter => (letter == b'*', Cover::Covered),
        };
        Field::restore(rows[0].len() as u8, rows.len() as u8, tile).expect("a lesson is tiny")
    }

    /// What to say and mark, now that the learner has got to `field`.
    pub fn tip(&self, field: &Field) -> Tip {
        // Whoever sees the safe tiles with no flags has not missed a step.
        let last_done = self.tasks.iter().rposition(|task| task.is_done(field));
        let task = self.tasks.get(last_done.map_or(0, |index| index + 1));
        match (field.status(), task) {
            (Status::Won, _) => Tip::plain(&format!("Cleared. {}", self.takeaway)),
            (Status::Lost, _) => Tip::plain("That was a mine. Undo the move, and look again."),
            (Status::Playing, None) => {
                Tip::plain("Now clear the rest. A hint helps if you are stuck.")
            }
            (Status::Playing, Some(task)) => Tip::plain(task.text)
                .marking(&task.tiles(b"n"), Mark::Proof)
                .marking(&task.tiles(b"s"), Mark::Shared)
                .marking(&task.undone(b"F", Cover::Flagged, field), Mark::Mine)
                .marking(&task.undone(b"U", Cover::Open, field), Mark::Safe),
        }
    }
}

impl Task {
    fn tiles(&self, letters: &[u8]) -> Vec<Pos> {
        let mut tiles = Vec::new();
        for (y, row) in (0..).zip(self.marks.split(' ')) {
            let marked = (0..)
                .zip(row.bytes())
                .filter(|(_, mark)| letters.contains(mark));
            tiles.extend(marked.map(|(x, _)| Pos::new(x, y)));
        }
        tiles
    }

    fn undone(&self, letters: &[u8], goal: Cover, field: &Field) -> Vec<Pos> {
        let mut tiles = self.tiles(letters);
        tiles.retain(|&tile| field.cover(tile) != goal);
        tiles
    }

    fn is_done(&self, field: &Field) -> bool {
        self.undone(b"F", Cover::Flagged, field).is_empty()
            && self.undone(b"Uu", Cover::Open, field).is_empty()
    }
}
