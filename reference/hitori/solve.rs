//! Finds whether a grid has no solution, one or several.
//!
//! The search guesses a cell, colours what that forces, and at a conflict learns which colours
//! caused it (conflict-driven clause learning). Its answer is exact, for four reasons:
//!
//! - A cell is forced only by a rule, or by a nogood that follows from the rules. So no solution is
//!   passed over, and a conflict that rests on no guess proves that none is left.
//! - Every coloured cell is checked against its twins (the cells in line with it that have its
//!   number), its neighbours and the walls. So a full colouring is a solution.
//! - The first solution is then treated as a conflict. Its guesses force all the rest of it, so
//!   refusing them together loses no other solution.
//! - Cells without a twin are left unshaded. Unshading one in a solution gives another solution,
//!   so if any solution shades one, then the search either finds two, or finds one with room for
//!   one more shaded cell; and it looks for that room.

use std::time::{Duration, Instant};

use super::grid::{Grid, Shading};
use super::search::Search;
use super::{small, walls};

/// Conflicts before the first restart. Each run is longer than the last, so the search ends even
/// though restarts forget.
const FIRST_RUN: usize = 100;

/// How many nogoods are kept over a restart, beyond the length of a run.
const NOGOODS_KEPT: usize = 2000;

pub enum Solutions {
    Zero,
    One(Shading),
    /// Two of them.
    Several(Shading, Shading),
}

/// A grid's solutions, or `None` if the budget ran out.
pub fn solutions(grid: &Grid, budget: Duration) -> Option<Solutions> {
    if let Some(shading) = small::only_solution(grid) {
        return Some(Solutions::One(shading));
    }
    let began = Instant::now();
    solutions_while(grid, |_| began.elapsed() < budget)
}

/// A grid's solutions, or `None` once `may_go_on` refuses. It is asked at every conflict, with the
/// count of them.
pub fn solutions_while(grid: &Grid, may_go_on: impl Fn(usize) -> bool) -> Option<Solutions> {
    let spots = walls::spots(grid);
    let mut search = Search::new(grid, &spots);
    let mut first: Option<Shading> = None;
    let (mut conflicts, mut run, mut restart_at) = (0, FIRST_RUN, FIRST_RUN);
    loop {
        let conflict = match search.propagate() {
            Err(conflict) => conflict,
            Ok(()) if search.guess() => continue,
            Ok(()) => {
                let found: Shading = spots.iter().map(|&spot| search.is_shaded(spot)).collect();
                let room = spots
                    .iter()
                    .position(|&spot| search.walls().has_room_for(spot));
                if let Some(cell) = room {
                    let mut fuller = found.clone();
                    fuller[cell] = true;
                    return Some(Solutions::Several(found, fuller));
                }
                match first {
                    Some(first) if first != found => return Some(Solutions::Several(first, found)),
                    _ => first = Some(found),
                }
                search.guessed()
            }
        };
        if !search.learn(conflict) {
            return Some(first.map_or(Solutions::Zero, Solutions::One));
        }
        conflicts += 1;
        if !may_go_on(conflicts) {
            return None;
        }
        if conflicts == restart_at {
            run += FIRST_RUN / 10;
            restart_at += run;
            search.restart(NOGOODS_KEPT + run);
        }
    }
}
