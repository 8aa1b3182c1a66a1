//! The ways out of an error.

use std::fmt;

use crate::{Goal, Metric, Shape, Target};

/// What gets past an error of any tilebase crate.
///
/// An error's message ends in its remedy, worded for Rust. A program with flags or buttons of its
/// own can print the error's cause and then say the remedy in those terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Generate the table for this goal and metric.
    Generate(Target, Metric),
    /// Generate the pattern databases of the goal and the partitions that were given.
    GeneratePartitions,
    /// Delete the table, and generate it again.
    Regenerate,
    /// Use a later release of tilebase.
    Upgrade,
    /// Search for the answer, since the shape has no table of every board.
    Search,
    /// Name a folder for tables, or another one.
    NameFolder,
    /// Allow more time.
    RaiseTimeout,
    /// Allow a search fewer nodes, or use one that does not keep them.
    LowerMaxNodes,
    /// Choose between the two common goals of a shape.
    ChooseGoal {
        /// The shape of the board.
        shape: Shape,
        /// Whether the input has several boards, so that its goals may be among them.
        may_be_pairs: bool,
    },
    /// Give a goal for every board.
    GiveGoal,
    /// Say that the boards are starts and goals in turn, or else give a goal.
    PairsOrGoal,
    /// Name the field of the goal, or else give a goal.
    GoalFieldOrGoal,
    /// Give the shape of the boards.
    GiveShape,
    /// Name the field that holds the board.
    NameBoardField,
    /// Name the field that holds the goal.
    NameGoalField,
    /// Name the field that holds the answer.
    NameMovesField,
    /// Put a start and its goal one after the other, and say that the boards are pairs.
    ReadPairs,
    /// Say that a board lists the cell of each tile.
    ReadPositions,
    /// Say whether the first row is a header.
    SayHeader,
    /// Name the encoding of the text.
    NameEncoding,
}

/// What a remedy asks the user to set. Each front end has its own name for it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Setting {
    Goal,
    GoalFirst,
    GoalLast,
    Shape,
    Pairs,
    Positions,
    Header,
    BoardField,
    GoalField,
    MovesField,
    Encoding,
    Tables,
    Timeout,
    MaxNodes,
}

impl Remedy {
    /// The remedy in words, with each setting as `name` calls it.
    #[doc(hidden)]
    pub fn naming(&self, name: fn(Setting) -> &'static str) -> String {
        let with = |words: &str, setting| format!("{words} {}", name(setting));
        let or_goal = |first: String| format!("{first}; otherwise {}", with("use", Setting::Goal));
        match self {
            Remedy::Generate(goal, metric) => {
                format!("generate the table for the goal {goal} in the {metric} metric")
            }
            Remedy::GeneratePartitions => "generate it with the same goal and partitions".into(),
            Remedy::Regenerate => "delete it and generate it again".into(),
            Remedy::Upgrade => "upgrade tilebase, or delete the table and generate it again".into(),
            Remedy::Search => "search with the Solver of the tilebase-solver crate".into(),
            Remedy::NameFolder => with("name a folder with", Setting::Tables),
            Remedy::RaiseTimeout => with("raise", Setting::Timeout),
            Remedy::LowerMaxNodes => with("lower", Setting::MaxNodes) + ", or use idastar",
            Remedy::ChooseGoal {
                shape,
                may_be_pairs,
            } => {
                let offer = |setting, goal: Goal, meaning| {
                    let board = goal.board(*shape).expect("a named goal has every shape");
                    format!("\n  {} is {meaning}: {board}", name(setting))
                };
                let mut words = "choose one:".to_owned()
                    + &offer(Setting::GoalLast, Goal::Last, "the usual puzzle")
                    + &offer(Setting::GoalFirst, Goal::First, "the one in search papers");
                if *may_be_pairs {
                    words += &with(
                        "\n  If each board is followed by its goal, use",
                        Setting::Pairs,
                    );
                }
                words
            }
            Remedy::GiveGoal => with("correct the input, or use", Setting::Goal),
            Remedy::PairsOrGoal => or_goal(with(
                "if each board is followed by its goal, use",
                Setting::Pairs,
            )),
            Remedy::GoalFieldOrGoal => or_goal(with("if it is, name it with", Setting::GoalField)),
            Remedy::GiveShape => with("use", Setting::Shape) + ", or put / between rows",
            Remedy::NameBoardField => {
                with("name the board's field with", Setting::BoardField)
                    + &with(", and any goal's with", Setting::GoalField)
            }
            Remedy::NameGoalField => with("name the goal's field with", Setting::GoalField),
            Remedy::NameMovesField => with("name the field to grade with", Setting::MovesField),
            Remedy::ReadPairs => with("put each goal after its board, and use", Setting::Pairs),
            Remedy::ReadPositions => with("if so, use", Setting::Positions),
            Remedy::SayHeader => with("say whether there is a header with", Setting::Header),
            Remedy::NameEncoding => with(
                "save the file as UTF-8, or name its encoding with",
                Setting::Encoding,
            ),
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.naming(|setting| match setting {
            Setting::Goal => "a goal",
            Setting::GoalFirst => "Goal::First",
            Setting::GoalLast => "Goal::Last",
            Setting::Shape => "ReadOptions::shape",
            Setting::Pairs => "ReadOptions::pairs",
            Setting::Positions => "ReadOptions::positions",
            Setting::Header => "ReadOptions::header",
            Setting::BoardField => "ReadOptions::board_field",
            Setting::GoalField => "ReadOptions::goal_field",
            Setting::MovesField => "ReadOptions::moves_field",
            Setting::Encoding => "ReadOptions::encoding",
            Setting::Tables => "TILEBASE_TABLES or Tables::in_folder",
            Setting::Timeout => "the timeout",
            Setting::MaxNodes => "max_nodes",
        }))
    }
}
