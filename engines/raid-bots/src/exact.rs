//! Solves the round about to be played: the value of every pair of landings, then both mixes.

use raid::{Board, Space};

use crate::book;
use crate::masks::{Layout, State, Turn, bit, with_words};
use crate::matrix::Matrix;
use crate::odds::{LandingOdds, Odds, SeatOdds};
use crate::position::Position;
use crate::solver::{Paused, Solver, pair};
use crate::symmetry::Symmetries;
use crate::terrain::Terrain;

/// The solver's work in one step: about a millisecond.
const STEP_WORK: usize = 80_000;
/// What a lead of one space after the round adds to a landing. It only breaks ties, and keeps a
/// bot taking land once the winner is certain.
const LEAD_BONUS: f64 = 1e-4;

/// The positions that one round can lead to. This hides the size of the masks.
trait Successors: Send {
    fn allow(&mut self, work: usize);
    fn value(&mut self, landings: [Space; 2]) -> Result<f64, Paused>;
    fn lead(&self, landings: [Space; 2]) -> i32;
}

impl<const N: usize> Successors for (Solver<N>, Turn<N>) {
    fn allow(&mut self, work: usize) {
        self.0.work_left = work;
    }

    fn value(&mut self, landings: [Space; 2]) -> Result<f64, Paused> {
        self.0.value(&self.1.play(landings.map(bit)))
    }

    fn lead(&self, landings: [Space; 2]) -> i32 {
        self.1.play(landings.map(bit)).lead()
    }
}

fn successors(terrain: &Terrain, position: &Position) -> Box<dyn Successors> {
    with_words!(terrain, |N| {
        let layout = Layout::<N>::new(terrain.island(), position.rules);
        let turn = layout.turn(&State::new(terrain.island(), position));
        Box::new((Solver::new(layout), turn))
    })
}

/// A two-player round being solved, a step at a time.
pub(crate) struct Exact {
    successors: Box<dyn Successors>,
    open: Vec<Space>,
    symmetries: Symmetries,
    is_first_round: bool,
    /// The values of the book that are yet to be used, last first.
    book: Vec<f64>,
    /// Blue's score for the pairs of landings done so far.
    matrix: Matrix,
}

impl Exact {
    pub fn new(terrain: &Terrain, position: &Position) -> Self {
        let mut exact = Self::without_book(terrain, position);
        if exact.is_first_round {
            exact.book = book::values(terrain.island(), position.rules);
            exact.book.reverse();
        }
        exact
    }

    pub fn without_book(terrain: &Terrain, position: &Position) -> Self {
        let open: Vec<Space> = position.open(terrain).collect();
        Self {
            successors: successors(terrain, position),
            symmetries: Symmetries::of(terrain.island(), &position.board, &open),
            is_first_round: position.board == Board::default(),
            book: Vec::new(),
            matrix: Matrix {
                columns: open.len(),
                cells: Vec::new(),
            },
            open,
        }
    }

    /// Works for one step, and gives the odds once every pair is done.
    pub fn step(&mut self) -> Option<Odds> {
        self.fill(STEP_WORK).ok()?;
        let matrices = [self.matrix.clone(), self.matrix.reversed()];
        let mixes = [0, 1].map(|side| self.mix(side, &matrices[side]));
        let seat = |side: usize| {
            let scores = matrices[side].scores_against(&mixes[1 - side]);
            let landings = self.open.iter().zip(&mixes[side]).zip(scores);
            let landing = |((&space, &chance), score)| LandingOdds {
                space,
                chance,
                score,
            };
            SeatOdds::new(landings.map(landing).collect())
        };
        Some(Odds {
            is_exact: true,
            seats: vec![seat(0), seat(1)],
            pairs: self.matrix.cells.clone(),
        })
    }

    /// Solves the round at once, and gives the values that a book of it holds.
    pub fn book_values(mut self) -> Vec<f64> {
        while self.fill(STEP_WORK).is_err() {}
        let cells = self.matrix.cells.iter().enumerate();
        let solved = cells.filter(|&(cell, _)| self.shortcut(cell).is_none());
        solved.map(|(_, &value)| value).collect()
    }

    fn fill(&mut self, work: usize) -> Result<(), Paused> {
        self.successors.allow(work);
        let size = self.open.len();
        for cell in self.matrix.cells.len()..size * size {
            let value = match self.shortcut(cell).or_else(|| self.book.pop()) {
                Some(value) => value,
                None => {
                    (self.successors).value([self.open[cell / size], self.open[cell % size]])?
                }
            };
            self.matrix.cells.push(value);
        }
        Ok(())
    }

    /// The value of a cell, if it follows by symmetry from an earlier one.
    fn shortcut(&self, cell: usize) -> Option<f64> {
        let size = self.open.len();
        let (row, column) = (cell / size, cell % size);
        let earlier = |row: usize, column: usize| {
            let [row, column] = self.symmetries.first_like([row, column]);
            (row * size + column < cell).then(|| self.matrix.cells[row * size + column])
        };
        match earlier(row, column) {
            // On an empty island the players can change places.
            None if self.is_first_round && row == column => Some(0.5),
            None if self.is_first_round => earlier(column, row).map(|value| 1.0 - value),
            value => value,
        }
    }

    fn mix(&self, side: usize, matrix: &Matrix) -> Vec<f64> {
        let bonus = |&own: &Space| {
            let landings = self.open.iter().map(|&rival| pair(side, own, rival));
            let lead: i32 = landings
                .map(|landings| self.successors.lead(landings))
                .sum();
            LEAD_BONUS * f64::from(if side == 0 { lead } else { -lead })
        };
        let mix = matrix.punishing_mix(&Vec::from_iter(self.open.iter().map(bonus)), 0.0);
        // Landings that are alike share their chance, so that the play varies.
        let shared = |choice: usize| {
            let alike = self.symmetries.alike(choice);
            alike.iter().map(|&other| mix[other]).sum::<f64>() / alike.len() as f64
        };
        (0..mix.len()).map(shared).collect()
    }
}
