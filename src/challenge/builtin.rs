//! The challenges that are embedded in the binary.

/// The name and the text of a challenge's `challenge.toml`, and of its `README.md`.
type Files = [(&'static str, &'static str); 2];

macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, [embed!($name / "challenge.toml"), embed!($name / "README.md")])),*]
    };
    ($name:literal / $file:literal) => {
        ($file, include_str!(concat!("../../challenges/", $name, "/", $file)))
    };
}

const CHALLENGES: &[(&str, Files)] = embed!("boggle", "desert", "hitori");

pub fn names() -> impl Iterator<Item = &'static str> {
    CHALLENGES.iter().map(|(name, _)| *name)
}

pub fn files(name: &str) -> Option<Files> {
    let found = (CHALLENGES.iter()).find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|(_, files)| *files)
}
