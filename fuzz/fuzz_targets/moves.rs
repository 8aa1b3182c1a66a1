//! The move reader never panics, and the moves that it reads are written and read back unchanged.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilebase::{Answer, Goal, Shape};
use tilebase_notation::{MoveStyle, draw_steps, format_moves, parse_answer, svg_steps};

fuzz_target!(|input: (u8, &str)| {
    let (flags, text) = input;
    let side = |bits: u8| [2, 3, 4, 16][usize::from(bits & 3)];
    let shape = Shape::new(side(flags), side(flags >> 2)).unwrap();
    let style = [MoveStyle::Blank, MoveStyle::Tile, MoveStyle::Number][usize::from(flags >> 4) % 3];
    let Ok(Answer::Moves(moves)) = parse_answer(text, style, shape) else {
        return;
    };
    let board = Goal::Snail.board(shape).unwrap();
    for style in [MoveStyle::Blank, MoveStyle::Tile] {
        let written = format_moves(&board, &moves, style);
        assert_eq!(
            parse_answer(&written, style, shape),
            Ok(Answer::Moves(moves.clone()))
        );
    }
    assert!(draw_steps(&board, &moves, style, flags > 127, text.len()).starts_with("start"));
    assert!(svg_steps(&board, &moves, style).ends_with("</svg>\n"));
});
