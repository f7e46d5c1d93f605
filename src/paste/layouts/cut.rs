//! A line that is cut into cells.

use std::ops::Range;

use crate::paste::lines::Line;
use crate::paste::split::{self, Sign};

pub struct Split<'a> {
    pub line: &'a Line<'a>,
    pub cells: Vec<&'a str>,
    pub has_arrow: bool,
}

impl<'a> Split<'a> {
    pub fn new(line: &'a Line<'a>, places: Vec<Range<usize>>) -> Self {
        let text = line.text();
        let mark = places.first().map_or("", |place| &text[place.clone()]);
        Self {
            line,
            cells: split::cells(text, &places),
            has_arrow: Sign::Arrow.is_in(mark) || Sign::TightArrow.is_in(mark),
        }
    }

    /// The column of the page at which a cell starts.
    pub fn start(&self, cell: usize) -> usize {
        self.line.column_of(self.cells[cell])
    }

    pub fn is_wide(&self) -> bool {
        self.cells.len() > 2
    }

    pub fn last(&self) -> &'a str {
        self.cells[self.cells.len() - 1]
    }

    /// Whether each cell leads to the next, where the cells of a table stand side by side.
    pub fn is_chain(&self) -> bool {
        let between = self.stretch(0..2)[self.cells[0].len()..].trim_start();
        self.has_arrow || between.starts_with("= ") && !self.cells[1].starts_with('=')
    }

    /// The text from one cell to another, with the signs between them.
    pub fn stretch(&self, cells: Range<usize>) -> &'a str {
        let offset = |part: &str| part.as_ptr().addr() - self.line.raw.as_ptr().addr();
        let (first, last) = (self.cells[cells.start], self.cells[cells.end - 1]);
        &self.line.raw[offset(first)..offset(last) + last.len()]
    }
}
