//! Zero-sum matrix games, solved as linear programs.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

/// Scores closer than this are equal.
pub(crate) const TOLERANCE: f64 = 1e-9;
/// A punishing mix first tries to make every mistake cost this much, and then more on average.
const NOTICEABLE_COST: f64 = 0.25;
/// How much more a cost counts below [`NOTICEABLE_COST`] than above it.
const NOTICEABLE_WEIGHT: f64 = 4.0;

/// The row player's score for each pair of choices, from 0 to 1.
#[derive(Clone)]
pub(crate) struct Matrix {
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<f64>,
}

impl Matrix {
    pub fn rows(&self) -> std::slice::Chunks<'_, f64> {
        self.cells.chunks(self.columns)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = f64> {
        self.rows().map(move |row| row[column])
    }

    /// The same game as the column player sees it.
    pub fn reversed(&self) -> Self {
        let cells = (0..self.columns).flat_map(|column| self.column(column));
        Self {
            columns: self.rows().len(),
            cells: cells.map(|score| 1.0 - score).collect(),
        }
    }

    /// Each row's score against a mix of columns.
    pub fn scores_against(&self, mix: &[f64]) -> Vec<f64> {
        let score = |row: &[f64]| row.iter().zip(mix).map(|(s, c)| s * c).sum::<f64>();
        self.rows().map(|row| score(row).clamp(0.0, 1.0)).collect()
    }

    /// The most that the row player can be sure of, and a mix of rows that gets it.
    pub fn solve(&self) -> (f64, Vec<f64>) {
        if let Some(saddle) = self.saddle() {
            return saddle;
        }
        let (mut problem, rows) = mix_problem(self.rows().map(|_| 0.0));
        let value = problem.add_var(1.0, (0.0, 1.0));
        for column in 0..self.columns {
            problem.add_constraint(self.excess(&rows, column, value), ComparisonOp::Ge, 0.0);
        }
        let solution = problem.solve().expect("every matrix game has a value");
        let mix = normalised(rows.iter().map(|&row| solution[row]));
        (solution[value], mix)
    }

    /// The solution, if one row is as good as any mix.
    fn saddle(&self) -> Option<(f64, Vec<f64>)> {
        let worst = |row: &[f64]| row.iter().copied().fold(1.0, f64::min);
        let rows = self.rows().map(worst).enumerate();
        let (best, floor) = rows.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let holds = |column| self.column(column).all(|score| score <= floor + TOLERANCE);
        let mix = (0..self.rows().len()).map(|row| f64::from(row == best));
        (0..self.columns).any(holds).then(|| (floor, mix.collect()))
    }

    /// Of the mixes that are sure of the game's value less `slack`, the one that gains most from the
    /// other player's mistakes. Each row's small `bonus` decides between mixes that gain alike.
    pub fn punishing_mix(&self, bonus: &[f64], slack: f64) -> Vec<f64> {
        let (value, safe) = self.solve();
        let least = value - slack;
        let gains = self.rows().zip(bonus);
        let (mut problem, rows) = mix_problem(gains.map(|(row, b)| row.iter().sum::<f64>() + b));
        for column in 0..self.columns {
            let cost = problem.add_var(NOTICEABLE_WEIGHT, (0.0, NOTICEABLE_COST));
            problem.add_constraint(self.excess(&rows, column, cost), ComparisonOp::Ge, least);
        }
        // Rounding can put the value just out of reach. The plain mix is still safe.
        problem.solve().map_or(safe, |solution| {
            normalised(rows.iter().map(|&row| solution[row]))
        })
    }

    /// The score of the mix `rows` against `column`, minus `less`.
    fn excess(&self, rows: &[Variable], column: usize, less: Variable) -> Vec<(Variable, f64)> {
        let scores = rows.iter().copied().zip(self.column(column));
        let scores = scores.filter(|&(_, score)| score != 0.0);
        scores.chain([(less, -1.0)]).collect()
    }
}

/// A problem whose variables are chances that add up to 1, each with its gain.
fn mix_problem(gains: impl Iterator<Item = f64>) -> (Problem, Vec<Variable>) {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let chances = Vec::from_iter(gains.map(|gain| problem.add_var(gain, (0.0, f64::INFINITY))));
    let sum = chances.iter().map(|&chance| (chance, 1.0));
    problem.add_constraint(sum, ComparisonOp::Eq, 1.0);
    (problem, chances)
}

/// Chances without the solver's rounding errors near 0.
fn normalised(chances: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let chances = chances.map(|chance| if chance > TOLERANCE { chance } else { 0.0 });
    let sum: f64 = chances.clone().sum();
    chances.map(|chance| chance / sum).collect()
}
