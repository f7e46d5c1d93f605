//! The challenges that are embedded in the binary.

/// A folder's name, then the name and text of each of its files.
type Embedded = (&'static str, [(&'static str, &'static str); 2]);

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, [embed!($name / "challenge.toml"), embed!($name / "README.md")])),*]
    };
    ($name:literal / $file:literal) => {
        ($file, include_str!(concat!("../../challenges/", $name, "/", $file)))
    };
}

const CHALLENGES: &[Embedded] = embed!("boggle", "desert", "hitori");

pub fn names() -> impl Iterator<Item = &'static str> {
    CHALLENGES.iter().map(|(name, _)| *name)
}

/// A built-in challenge's `challenge.toml` and `README.md`: the name and text of each.
pub fn files(name: &str) -> Option<[(&'static str, &'static str); 2]> {
    let found = (CHALLENGES.iter()).find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|(_, files)| *files)
}
