//! Solves a small grid with its cells as the bits of one number, which needs no setting up.
//!
//! It tries both colours of every cell that has a twin, and so meets every solution that shades
//! only such cells. `solve.rs` says why the others need only a look for room. It learns nothing
//! from a conflict, so a hard grid is soon given up, and left to that search.

use super::grid::{Grid, MAX_SIZE, Shading};

/// A set of cells, with a bit for each.
type Cells = u128;

/// How many partial shadings are tried before a grid is given up.
const PATIENCE: u32 = 300;

/// The solution, if the grid is small and is quickly proved to have exactly one.
pub fn only_solution(grid: &Grid) -> Option<Shading> {
    let board = Board::of(grid)?;
    let mut proof = Proof {
        patience: PATIENCE,
        found: None,
    };
    board.search(
        [0, 0],
        board.all & !board.twinned,
        board.between_twins,
        &mut proof,
    )?;
    let shaded = proof.found?;
    let mut free = each(board.all & !shaded & !board.beside(shaded));
    let has_room = free.any(|cell| board.is_connected(shaded | 1 << cell));
    let mut shading = vec![false; grid.numbers.len()];
    each(shaded).for_each(|cell| shading[cell] = true);
    (!has_room).then_some(shading)
}

struct Board {
    n: usize,
    all: Cells,
    first_column: Cells,
    last_column: Cells,
    /// For each cell, the others in line with it that have its number.
    twins: [Cells; Cells::BITS as usize],
    /// The cells that have a twin.
    twinned: Cells,
    /// One of two twins is shaded, so a cell that lies right between them is not.
    between_twins: Cells,
}

struct Proof {
    patience: u32,
    /// The shaded cells of the one solution so far.
    found: Option<Cells>,
}

impl Board {
    fn of(grid: &Grid) -> Option<Self> {
        let n = grid.n;
        let all = Cells::checked_shl(1, (n * n) as u32)? - 1;
        let first_column = (0..n).fold(0, |cells: Cells, _| cells << n | 1);
        let mut alike = [0; MAX_SIZE + 1];
        for (cell, &number) in grid.numbers.iter().enumerate() {
            alike[usize::from(number)] |= 1 << cell;
        }
        let (mut twins, mut twinned) = ([0; _], 0);
        for (r, numbers) in grid.rows().enumerate() {
            let row: Cells = ((1 << n) - 1) << (r * n);
            for (c, &number) in numbers.iter().enumerate() {
                // A cell's row and its column share only the cell itself.
                twins[r * n + c] = alike[usize::from(number)] & (row ^ first_column << c);
                twinned |= twins[r * n + c];
            }
        }
        let last_column = first_column << (n - 1);
        let between_twins = alike[..=n].iter().fold(0, |found, &cells| {
            let across = cells << 1 & cells >> 1 & !(first_column | last_column);
            found | across | cells << n & cells >> n
        });
        Some(Self {
            n,
            all,
            first_column,
            last_column,
            twins,
            twinned,
            between_twins,
        })
    }

    /// Unshades the `fresh` cells, and tries all that may follow. None at a second solution, or
    /// when patience runs out. The `harmless` ones of the shaded cells are known to cut nothing off.
    fn search(
        &self,
        [harmless, mut shaded]: [Cells; 2],
        mut unshaded: Cells,
        mut fresh: Cells,
        proof: &mut Proof,
    ) -> Option<()> {
        proof.patience = proof.patience.checked_sub(1)?;
        while fresh != 0 {
            unshaded |= fresh;
            shaded |= each(fresh).fold(0, |twins, cell| twins | self.twins[cell]);
            fresh = self.beside(shaded) & !unshaded;
            if shaded & (unshaded | fresh) != 0 {
                return Some(());
            }
        }
        // Every neighbour of a shaded cell is unshaded, so no part that is cut off can be shaded away.
        if self.links(shaded) & !harmless != 0 && !self.is_connected(shaded) {
            return Some(());
        }
        let Some(cell) = each(self.all & !shaded & !unshaded).next() else {
            return proof.found.replace(shaded).is_none().then_some(());
        };
        self.search([shaded, shaded], unshaded, 1 << cell, proof)?;
        self.search(
            [shaded, shaded | 1 << cell],
            unshaded,
            self.beside(1 << cell) & !unshaded,
            proof,
        )
    }

    /// The cells that share an edge with any of these.
    fn beside(&self, cells: Cells) -> Cells {
        let across = (cells & !self.last_column) << 1 | (cells & !self.first_column) >> 1;
        (across | cells << self.n | cells >> self.n) & self.all
    }

    /// The shaded cells that touch two things, of the border and of other shaded cells at their
    /// corners. Only a chain of those can cut a part off.
    fn links(&self, shaded: Cells) -> Cells {
        let across = [
            (shaded & !self.last_column) << 1,
            (shaded & !self.first_column) >> 1,
        ];
        let inner_rows = self.all << self.n & self.all >> self.n;
        let (mut once, mut twice) = (self.first_column | self.last_column | !inner_rows, 0);
        for touched in across
            .into_iter()
            .flat_map(|own| [own << self.n, own >> self.n])
        {
            twice |= once & touched;
            once |= touched;
        }
        shaded & twice
    }

    /// Whether the other cells make one region.
    fn is_connected(&self, shaded: Cells) -> bool {
        let others = self.all & !shaded;
        let (mut before, mut reached) = (0, others & others.wrapping_neg());
        while reached != before {
            before = reached;
            reached |= self.beside(reached) & others;
        }
        others != 0 && reached == others
    }
}

fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::super::generate;
    use super::super::solve::{Solutions, solutions_while};
    use crate::reference::rng::Rng;

    #[test]
    fn it_agrees_with_the_search_that_learns() {
        let mut rng = Rng::new(1, &[]);
        let mut solved = 0;
        for round in 0..2_000 {
            let n = 1 + round % 12;
            let mut grid = generate::grid(n, &mut rng);
            for _ in 0..round % 5 {
                grid.numbers[rng.below(n * n)] = 1 + rng.below(n) as u8;
            }
            if let Some(quick) = super::only_solution(&grid) {
                let full = solutions_while(&grid, |_| true);
                assert!(
                    matches!(full, Some(Solutions::One(only)) if only == quick),
                    "{grid:?}"
                );
                solved += 1;
            }
        }
        assert!(solved > 600, "{solved}");
    }
}
