//! Reads a puzzle in any of its spellings. An error names the place and the cause.

use super::grid::{Grid, MAX_SIZE};
use super::words::quoted;

/// The most numbers in a puzzle: its cells, and a header of two.
const MAX_WORDS: usize = MAX_SIZE * MAX_SIZE + 2;

/// A run of letters and digits.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: usize,
}

/// The words on one line or, inside brackets, between two of them. Never empty.
type Row<'a> = Vec<Word<'a>>;

pub fn grid(text: &str) -> Result<Grid, String> {
    plain(text).map_or_else(|| any_spelling(text), Ok)
}

/// The usual spelling, in one pass: n lines of n numbers, perhaps under a line that gives n. The
/// general reader takes longer over a small puzzle than the solver does.
fn plain(text: &str) -> Option<Grid> {
    let mut numbers = Vec::with_capacity(MAX_WORDS);
    let (mut number, mut line_start, mut stated, mut n) = (None, 0, None, 0);
    for byte in text.trim_end().bytes().chain([b'\n']) {
        match byte {
            b'0'..=b'9' => {
                number = Some(
                    number
                        .unwrap_or(0_u8)
                        .checked_mul(10)?
                        .checked_add(byte - b'0')?,
                )
            }
            b' ' | b'\n' if numbers.len() < MAX_WORDS => numbers.extend(number.take()),
            _ => return None,
        }
        if byte == b'\n' {
            match numbers.len() - line_start {
                1 if n == 0 && stated.is_none() => stated = numbers.pop(),
                length @ 3..=MAX_SIZE if n == 0 || n == length => n = length,
                _ => return None,
            }
            line_start = numbers.len();
        }
    }
    let is_sound = n > 0
        && numbers.len() == n * n
        && stated.is_none_or(|stated| usize::from(stated) == n)
        && numbers.iter().all(|&it| (1..=n).contains(&it.into()));
    is_sound.then_some(Grid { n, numbers })
}

fn any_spelling(text: &str) -> Result<Grid, String> {
    if let Some((width, height, cells)) = address(text.trim()) {
        let line = 1 + text[..text.len() - text.trim_start().len()]
            .matches('\n')
            .count();
        let [width, height, cells] = [width, height, cells].map(|text| Word { text, line });
        return from_rows(Some(side(width, height)?), &[vec![cells]]);
    }
    let mut rows = rows(text)?;
    let stated = take_header(&mut rows)?;
    // The `digits` format with its lines joined.
    if let [only] = &rows[..]
        && only.iter().all(|word| word.text.len() == only.len())
    {
        rows = only.iter().map(|&word| vec![word]).collect();
    }
    from_rows(stated, &rows)
}

/// The width, height and cells of a puzz.link address or of a game ID of Simon Tatham's Singles.
fn address(text: &str) -> Option<(&str, &str, &str)> {
    let mut parts = text.trim_end_matches('/').rsplit(['/', '?']);
    if let [Some(cells), Some(height), Some(width), Some(kind)] = [(); 4].map(|()| parts.next())
        && kind.eq_ignore_ascii_case("hitori")
    {
        return Some((width, height, cells));
    }
    // The ID may end a link, and its size may be followed by a difficulty, as in `4x4dk`.
    let (size, cells) = text.rsplit('#').next()?.split_once(':')?;
    let (width, height) = size.split_once(['x', 'X'])?;
    let height = height.trim_end_matches(char::is_alphabetic);
    Some((width, height, cells.trim_start()))
}

fn rows(text: &str) -> Result<Vec<Row<'_>>, String> {
    let mut rows: Vec<Row> = Vec::new();
    let (mut line, mut depth, mut words) = (1, 0_usize, 0);
    let mut row = Row::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let (text, after) = rest.split_at(length.max(first.len_utf8()));
        rest = after;
        let mut ends_row = false;
        match first {
            ' ' | ',' | ';' | '|' | '"' | '\'' => {}
            _ if length > 0 && words == MAX_WORDS => return Err(too_large(line)),
            _ if length > 0 => {
                words += 1;
                row.push(Word { text, line });
            }
            '\n' => (line, ends_row) = (line + 1, depth == 0),
            '[' | '(' | '{' => (depth, ends_row) = (depth + 1, true),
            ']' | ')' | '}' => (depth, ends_row) = (depth.saturating_sub(1), true),
            _ if first.is_whitespace() => {}
            _ => return Err(format!("line {line}: {} is not a number", quoted(text))),
        }
        if ends_row && !row.is_empty() {
            let next = Row::with_capacity(row.len());
            rows.push(std::mem::replace(&mut row, next));
        }
    }
    rows.extend((!row.is_empty()).then_some(row));
    Ok(rows)
}

/// Removes a leading `4` or `4 4`, and gives the size that it states.
fn take_header(rows: &mut Vec<Row>) -> Result<Option<usize>, String> {
    let shape = |row: &Row| (row.len(), row[0].text.len());
    let (width, height) = match rows.as_mut_slice() {
        // Two rows of two cells, though the first looks like a header.
        [a, b] if shape(a) == shape(b) && matches!(shape(a), (2, _) | (1, 2)) => return Ok(None),
        [a, _] if a.len() == 2 && a[0].text != a[1].text => return Ok(None),
        [first, _, ..] if first.len() <= 2 && first[0].text.len() <= 2 => {
            let header = rows.remove(0);
            (header[0], header[header.len() - 1])
        }
        // The `sized` format with its lines joined.
        [only]
            if only[0]
                .text
                .parse::<u8>()
                .is_ok_and(|n| usize::from(n).pow(2) + 1 == only.len() && n > 0) =>
        {
            let size = only.remove(0);
            (size, size)
        }
        _ => return Ok(None),
    };
    side(width, height).map(Some)
}

fn side(width: Word, height: Word) -> Result<usize, String> {
    let read = |word: Word| match word.text.parse() {
        Ok(n @ 1..=MAX_SIZE) => Ok(n),
        _ => Err(format!(
            "line {}: the size is {}, but must be from 1 to {MAX_SIZE}",
            word.line,
            quoted(word.text)
        )),
    };
    match (read(width)?, read(height)?) {
        (n, other) if n == other => Ok(n),
        (across, down) => Err(format!(
            "line {}: the size is given as {across} by {down}, but the grid must be square",
            width.line
        )),
    }
}

fn from_rows(stated: Option<usize>, rows: &[Row]) -> Result<Grid, String> {
    let (n, cells_a_row) = match rows {
        [] => return Err("there is no grid: expected n rows of n numbers".to_owned()),
        [flat] if stated != Some(cell_count(flat)) => {
            let n = stated.unwrap_or(cell_count(flat).isqrt());
            (n, n * n)
        }
        _ => (stated.unwrap_or(rows.len()), stated.unwrap_or(rows.len())),
    };
    let last_line = rows[rows.len() - 1][0].line;
    if n > MAX_SIZE {
        return Err(too_large(last_line));
    }
    if let Some(row) = rows.iter().find(|row| cell_count(row) != cells_a_row) {
        let (line, count) = (row[0].line, cell_count(row));
        return Err(match (stated, rows.len()) {
            (Some(_), _) => format!(
                "line {line}: expected {cells_a_row} cells for a size of {n}, found {count}"
            ),
            (None, 1) => format!("line {line}: {count} cells do not make a square"),
            (None, _) => {
                format!("line {line}: expected {n} cells, as there are {n} rows, found {count}")
            }
        });
    }
    if rows.len() * cells_a_row != n * n {
        let count = rows.len();
        return Err(format!(
            "line {last_line}: expected {n} rows, found {count}"
        ));
    }
    let mut grid = Grid {
        n,
        numbers: Vec::with_capacity(n * n),
    };
    for row in rows {
        match row[..] {
            [Word { text, line }] => text
                .split_inclusive(|_| true)
                .try_for_each(|text| push(&mut grid, Word { text, line }, 36))?,
            _ => row.iter().try_for_each(|&word| push(&mut grid, word, 10))?,
        }
    }
    Ok(grid)
}

/// A row of one word has a cell for each character, with letters for 10 and up.
fn cell_count(row: &Row) -> usize {
    match row[..] {
        [word] => word.text.chars().count(),
        _ => row.len(),
    }
}

fn push(grid: &mut Grid, word: Word, radix: u32) -> Result<(), String> {
    match u8::from_str_radix(word.text, radix) {
        Ok(number) if (1..=grid.n).contains(&number.into()) => {
            grid.numbers.push(number);
            Ok(())
        }
        _ => Err(format!(
            "line {}: the cell at {} is {}, but must be a number from 1 to {}",
            word.line,
            grid.name(grid.numbers.len()),
            quoted(word.text),
            grid.n
        )),
    }
}

fn too_large(line: usize) -> String {
    format!("line {line}: the grid is over the limit of {MAX_SIZE} by {MAX_SIZE}")
}

#[cfg(test)]
mod tests {
    use super::{any_spelling, plain};

    #[test]
    fn the_quick_reader_takes_nothing_that_the_general_one_reads_otherwise() {
        let mut taken = 0;
        for text in ["1 2 3\n2 3 1\n3 1 2\n", "3\n1 2 3\n2 3 1\n3 1 2"] {
            for at in 0..text.len() {
                for other in ["", " ", "\n", "0", "1", "3", "4", "259", " 2", "3\n"] {
                    let changed = [&text[..at], other, &text[at + 1..]].concat();
                    let Some(quick) = plain(&changed) else {
                        continue;
                    };
                    let general = any_spelling(&changed).map(|it| (it.n, it.numbers));
                    assert_eq!(general, Ok((quick.n, quick.numbers)), "{changed:?}");
                    taken += 1;
                }
            }
        }
        assert!(taken > 50, "{taken}");
    }
}
