//! Numbers, boards and moves as bytes, for output that has millions of them.

use tilebase::{Move, Shape};
use tilebase_notation::MoveStyle;

#[inline]
pub fn number(number: i64, out: &mut Vec<u8>) {
    if let Ok(small @ 10..100) = u8::try_from(number) {
        return out.extend_from_slice(&[b'0' + small / 10, b'0' + small % 10]);
    }
    let (mut digits, mut rest, mut start) = ([0; 20], number.unsigned_abs(), 20);
    loop {
        start -= 1;
        (digits[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        if rest == 0 {
            break;
        }
    }
    if number < 0 {
        out.push(b'-');
    }
    out.extend_from_slice(&digits[start..]);
}

/// The board with these cells, as it prints: `3 1 2/4 7 5/6 8 0`.
#[inline]
pub fn board(shape: Shape, cells: &[u8], out: &mut Vec<u8>) {
    if let (3, Ok(cells)) = (shape.cols(), <&[u8; 9]>::try_from(cells)) {
        let [a, b, c, d, e, f, g, h, i] = cells.map(|tile| b'0' + tile);
        return out.extend_from_slice(&[
            a, b' ', b, b' ', c, b'/', d, b' ', e, b' ', f, b'/', g, b' ', h, b' ', i,
        ]);
    }
    for (at, row) in cells.chunks(shape.cols()).enumerate() {
        out.extend((at > 0).then_some(b'/'));
        for &tile in row {
            number(tile.into(), out);
            out.push(b' ');
        }
        out.pop();
    }
}

/// Moves of one tile each, by where the blank or the tile goes.
#[inline]
pub fn letters(moves: &[Move], style: MoveStyle, out: &mut Vec<u8>) {
    let letter = |step: Move| step.direction().letter() as u8;
    match style {
        MoveStyle::Tile => out.extend(moves.iter().map(|step| letter(step.opposite()))),
        _ => out.extend(moves.iter().copied().map(letter)),
    }
}
