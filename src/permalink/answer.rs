//! An answer as the sites hold it.

/// What a link holds, whichever site it is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// As the site names it.
    pub language: String,
    pub header: String,
    pub code: Vec<u8>,
    pub footer: String,
    pub input: String,
    /// For the interpreter or compiler.
    pub flags: Vec<String>,
    pub arguments: Vec<String>,
    /// What else the link says, and a submission cannot.
    pub dropped: Vec<&'static str>,
}

/// The code as text that a browser's text box would leave alone.
pub(crate) fn as_text(code: &[u8]) -> Option<&str> {
    str::from_utf8(code).ok().filter(|it| !it.contains('\r'))
}

/// The parts that are not empty, joined as the sites join header, code and footer.
pub(crate) fn lines<const N: usize>(parts: [&str; N]) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}
