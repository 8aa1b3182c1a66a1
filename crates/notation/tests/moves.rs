//! Moves read, written and drawn.

use tilebase::Direction::{Down, Left, Right, Up};
use tilebase::{Answer, Board, Move};
use tilebase_notation::{Error, MoveStyle, draw_steps, format_moves, parse_answer, svg_steps};

fn read(text: &str, shape: &str) -> Result<Answer, Error> {
    parse_answer(text, MoveStyle::Blank, shape.parse().unwrap())
}

/// A board and its solution: two tiles slide left, then one up.
fn slides() -> (Board, [Move; 2]) {
    (
        "123/045/786".parse().unwrap(),
        [Move::new(Right, 2).unwrap(), Down.into()],
    )
}

#[test]
fn directions_are_read_however_they_are_spelt() {
    let expected = Answer::Moves([Up, Left, Right, Down].map(Move::from).into());
    for text in [
        "ulrd",
        "U L R D.",
        "U-L-R-D",
        "['Up', 'Left', 'Right', 'Down']",
        "up, left, right and then down",
        "UpLeftRightDown",
        "Up -> Left -> Right -> Down",
        "up → left → right → down",
        "↑←→↓",
        "⬆️ ⬅️ ➡️ ⬇️",
        "^<>v",
        "Moves: **ULRD**",
        "1. Up\n2. Left\n3. Right\n4. Down",
        "1. ↑ 2. ← 3. → 4. ↓",
        "ＵＬＲＤ",
    ] {
        assert_eq!(read(text, "3x3").as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn counts_and_the_tile_convention_become_moves_of_the_blank() {
    let (board, moves) = slides();
    for (text, style) in [("R2D", MoveStyle::Blank), ("L2U", MoveStyle::Tile)] {
        assert_eq!(format_moves(&board, &moves, style), text);
        assert_eq!(
            parse_answer(text, style, board.shape()),
            Ok(Answer::Moves(moves.into()))
        );
    }
    assert_eq!(format_moves(&board, &moves, MoveStyle::Number), "4 5 6");
}

#[test]
fn digits_run_together_only_on_small_boards() {
    assert_eq!(read("12 3", "2x5"), Ok(Answer::Tiles(vec![1, 2, 3])));
    assert_eq!(read("[12, 3]", "3x5"), Ok(Answer::Tiles(vec![12, 3])));
    assert_eq!(
        read("8 → 7 -> 4-3", "3x3"),
        Ok(Answer::Tiles(vec![8, 7, 4, 3]))
    );
    assert!(
        read("123", "4x4")
            .unwrap_err()
            .cause()
            .contains("put spaces")
    );
}

#[test]
fn unsolvable_and_no_moves_are_answers() {
    for text in ["-1", "Unsolvable.", "\"no solution\"", "Answer: -1"] {
        assert_eq!(read(text, "3x3"), Ok(Answer::Unsolvable), "{text}");
    }
    for text in ["", " ", "[]", "already solved"] {
        assert_eq!(read(text, "3x3"), Ok(Answer::Moves(Vec::new())), "{text}");
    }
}

#[test]
fn doubtful_answers_are_refused() {
    for (text, cause) in [
        ("UXD", "\"uxd\" is not a move"),
        ("2U", "may be a tile or a count"),
        ("U 2", "may be a tile or a count"),
        ("U0", "1 to 15 tiles, not \"0\""),
        ("U16", "1 to 15 tiles, not \"16\""),
        ("-2", "\"-2\" is not a move"),
        ("4.0", "\".0\" is not a move"),
        ("I give up", "\"i\" is not a move"),
        ("U→", "\"→\" is not a move"),
        ("not: UL", "\"not\" is not a move"),
        ("?", "\"?\" is not a move"),
    ] {
        let error = read(text, "3x3").unwrap_err();
        assert!(error.cause().contains(cause), "{text}: {error}");
    }
}

#[test]
fn steps_wrap_to_the_width_and_mark_every_moved_tile() {
    let (board, moves) = slides();
    let expected = "\
start        1. L2
┌─────────┐  ┌─────────┐
│ 1  2  3 │  │ 1  2  3 │
│ ·  4  5 │  │[4][5] · │
│ 7  8  6 │  │ 7  8  6 │
└─────────┘  └─────────┘

2. U
┌─────────┐
│ 1  2  3 │
│ 4  5 [6]│
│ 7  8  · │
└─────────┘
";
    assert_eq!(
        draw_steps(&board, &moves, MoveStyle::Tile, false, 36),
        expected
    );
    let coloured = draw_steps(&board, &moves, MoveStyle::Tile, true, 24);
    assert_eq!(coloured.matches("\x1b[0m").count(), 3);
    assert_eq!(
        coloured.replace("\x1b[1;33m", "").replace("\x1b[0m", ""),
        expected
    );
    assert_eq!(
        draw_steps(&board, &moves, MoveStyle::Tile, false, 0)
            .matches('┌')
            .count(),
        3
    );
}

#[test]
fn the_picture_ends_with_the_goal() {
    let (board, moves) = slides();
    assert!(!svg_steps(&board, &[Left.into()], MoveStyle::Blank).contains("Goal"));
    let svg = svg_steps(&board, &moves, MoveStyle::Blank);
    let texts = svg
        .split("</text>")
        .filter_map(|part| part.rsplit('>').next());
    assert_eq!(
        texts.skip(2).collect::<Vec<_>>().join(" ").trim(),
        "Start 1 2 3 4 5 7 8 6 1. R2 1 2 3 4 5 7 8 6 2. D Goal 1 2 3 4 5 6 7 8"
    );
}

#[test]
fn a_long_solution_of_a_large_board_is_drawn_in_stages_with_every_move() {
    let board = tilebase::Goal::First
        .board("16x16".parse().unwrap())
        .unwrap();
    let letters = "DRUL".repeat(1000) + "D";
    let Ok(Answer::Moves(moves)) = parse_answer(&letters, MoveStyle::Blank, board.shape()) else {
        panic!("these are moves");
    };
    let text = draw_steps(&board, &moves, MoveStyle::Blank, false, 80);
    assert!(text.lines().all(|line| line.chars().count() <= 80));
    assert!(text.contains("\n201-400. DRULD RULDR ") && text.contains("\n4001. D\n"));
    assert_eq!(text.matches('·').count(), 22);
    assert_eq!(text.replace(|c: char| !c.is_ascii_uppercase(), ""), letters);

    let picture = svg_steps(&board, &moves, MoveStyle::Blank);
    assert!(picture.contains("4001 moves, 200 to a board") && picture.len() < 1_000_000);
    assert_eq!(picture.matches(">255</text>").count(), 22);
}
