//! Columns that hold a cell each: `c1, c2, …`, `0, 1, …` or `x0y0, x1y0, …`.

use std::cmp::Reverse;

use super::names::plain_name;

/// The names in `x1y0` or `col_2_row_1` for the number of a column.
const COLUMN_AXES: [&str; 4] = ["x", "c", "col", "column"];
const ROW_AXES: [&str; 3] = ["y", "r", "row"];

/// Columns whose names differ only in their numbers.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// The plain name before the numbers and their axes: `goal` for `goal_x0y0`.
    pub(crate) stem: String,
    /// Row by row.
    pub(crate) columns: Vec<usize>,
    /// The length of a row, if the names have two numbers.
    pub(crate) width: Option<usize>,
    /// Whether the names say which number is the row, so that no flag can turn the board.
    pub(crate) has_axes: bool,
    /// Whether the names are bare numbers, and so could be tiles.
    pub(crate) is_bare: bool,
}

/// A name as the texts between its numbers, and those numbers.
fn parts(name: &str) -> Option<(Vec<&str>, Vec<u32>)> {
    let numbers = name
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty());
    let numbers: Vec<u32> = numbers.map(|run| run.parse().ok()).collect::<Option<_>>()?;
    let mut texts: Vec<&str> = name.split(|c: char| c.is_ascii_digit()).collect();
    let first = texts.remove(0);
    texts.retain(|text| !text.is_empty());
    texts.insert(0, first);
    // `np.int64(3)` is a tile.
    (!numbers.is_empty() && !name.contains('(')).then_some((texts, numbers))
}

/// The families among `names`, the largest first, and of two as large the leftmost.
pub(crate) fn families(names: &[&str]) -> Vec<Family> {
    let members = names
        .iter()
        .enumerate()
        .filter_map(|(at, name)| Some((parts(name)?, at)));
    let mut members: Vec<_> = members
        .map(|((texts, numbers), at)| (texts, numbers, at))
        .collect();
    members.sort();
    let groups = members.chunk_by(|a, b| a.0 == b.0 && a.1.len() == b.1.len());
    let mut families: Vec<Family> = groups.filter_map(family).collect();
    families.sort_by_key(|family| (Reverse(family.columns.len()), family.columns[0]));
    families
}

type Member<'a> = (Vec<&'a str>, Vec<u32>, usize);

fn family(members: &[Member<'_>]) -> Option<Family> {
    let (texts, first, _) = &members[0];
    let is_bare = texts.concat().is_empty();
    // Bare numbers out of order are tiles, as in `easy,1,2,3,4,5,6,7,8,0`.
    let is_family = match is_bare {
        true => first[0] <= 1 && members.is_sorted_by(|a, b| a.1[0] + 1 == b.1[0] && a.2 < b.2),
        false => {
            texts.concat().starts_with(char::is_alphabetic)
                && members.is_sorted_by(|a, b| a.1 < b.1)
        }
    };
    let mut family = Family {
        stem: plain_name(texts[0]).into(),
        columns: members.iter().map(|member| member.2).collect(),
        width: None,
        has_axes: false,
        is_bare,
    };
    if first.len() == 2 {
        place_by_coordinates(
            &mut family,
            members,
            &plain_name(texts.get(1).unwrap_or(&"")),
        );
    }
    is_family.then_some(family)
}

/// `members` are in the order of their first number, and `second` is the name of the second.
fn place_by_coordinates(family: &mut Family, members: &[Member<'_>], second: &str) {
    let inner = members
        .iter()
        .take_while(|member| member.1[0] == members[0].1[0])
        .count();
    let outer = members.len() / inner;
    let is_full = members.len() == inner * outer
        && (0..members.len())
            .all(|at| members[at].1 == [members[at - at % inner].1[0], members[at % inner].1[1]]);
    if !is_full || inner == 1 || outer == 1 {
        return;
    }
    let (is_by_column, is_by_row) = (ROW_AXES.contains(&second), COLUMN_AXES.contains(&second));
    let first_axes: &[&str] = if is_by_column {
        &COLUMN_AXES
    } else {
        &ROW_AXES
    };
    if let Some(stem) = first_axes
        .iter()
        .rev()
        .find_map(|axis| family.stem.strip_suffix(axis))
    {
        family.stem = stem.to_owned();
    }
    family.has_axes = is_by_column || is_by_row;
    family.width = Some(if is_by_column { outer } else { inner });
    if is_by_column {
        let column = |cell: usize| members[cell % outer * inner + cell / outer].2;
        family.columns = (0..members.len()).map(column).collect();
    }
}

impl Family {
    /// Columns that are cells in their order, whatever their names.
    pub(crate) fn of(columns: Vec<usize>) -> Family {
        Family {
            stem: String::new(),
            columns,
            width: None,
            has_axes: false,
            is_bare: false,
        }
    }
}
