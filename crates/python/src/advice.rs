//! Remedies in Python's terms. Its users may not have the command.

use tilebase::__private::Setting;
use tilebase::Remedy;

/// A remedy in terms of functions and keywords.
pub fn worded(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Generate(..) => {
            "call tilebase.generate() once, with the same shape=, goal= and tables=".into()
        }
        _ => remedy.naming(keyword),
    })
}

fn keyword(setting: Setting) -> &'static str {
    match setting {
        Setting::Goal => "goal=",
        Setting::GoalFirst => "goal=\"first\"",
        Setting::GoalLast => "goal=\"last\"",
        Setting::Shape => "shape=",
        Setting::Pairs => "pairs=True in read_boards",
        Setting::Positions => "positions=True in read_boards",
        Setting::Header => "header= in read_boards",
        Setting::BoardField => "board_field= in read_boards",
        Setting::GoalField => "goal_field= in read_boards",
        Setting::MovesField => "the answer itself",
        Setting::Encoding => "encoding= in read_boards",
        Setting::Tables => "tables= or TILEBASE_TABLES",
        Setting::Timeout => "timeout=, or make it None",
        Setting::MaxNodes => "max_nodes=",
    }
}
