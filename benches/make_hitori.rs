//! Prints COUNT Hitori puzzles of one SIZE, so that making them is timed apart from starting.

use golf_judge::reference::Puzzle;
use golf_judge::reference::hitori::Hitori;
use golf_judge::reference::rng::Rng;

fn main() -> anyhow::Result<()> {
    let words = Vec::from_iter(std::env::args());
    let [_, count, size] = &words[..] else {
        anyhow::bail!("usage: make_hitori COUNT SIZE");
    };
    for seed in 0..count.parse()? {
        let puzzle = Hitori.generate(size.parse()?, &mut Rng::new(seed, &["hitori"]))?;
        print!("{}", puzzle.input(Hitori.about().input_formats[0]));
    }
    Ok(())
}
