//! The help of the whole program, with its commands in groups. clap has one heading for them all.

use std::ffi::OsString;

use clap::error::ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand};
use clap::{Command, CommandFactory};

use crate::Cli;

/// Each heading, and the first command under it. A group goes on, in the order of
/// [`commands::Command`](crate::commands::Command), until the next.
const GROUPS: [(&str, &str); 5] = [
    ("Solve boards", "distance"),
    ("Make boards", "scramble"),
    ("Teach and study", "search"),
    ("Manage tables", "generate"),
    ("Other", "completions"),
];

/// Ends a run whose arguments are bad, or ask for help. Only now are the groups laid out, so that
/// no other run pays for them.
#[cold]
pub fn exit(error: clap::Error, arguments: &[OsString]) -> ! {
    let error = match error.kind() {
        DisplayHelp | DisplayHelpOnMissingArgumentOrSubcommand => grouped()
            .try_get_matches_from(arguments)
            .err()
            .unwrap_or(error),
        _ => error,
    };
    error.exit()
}

fn grouped() -> Command {
    // Building adds the command `help`.
    let mut built = Cli::command();
    built.build();
    let style = built.get_styles().get_header();
    let heading = |text: &str| format!("\n{style}{text}:{style:#}\n");

    let list = built.clone().help_template("{subcommands}").render_help();
    let (plain, styled) = (list.to_string(), list.ansi().to_string());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (plain, styled) in plain.lines().zip(styled.lines()) {
        let starts = |&(_, first): &(&str, &str)| plain.starts_with(&format!("  {first} "));
        if let Some((name, _)) = GROUPS.into_iter().find(starts) {
            template += &heading(name);
        }
        template += styled;
        template += "\n";
    }
    Cli::command().help_template(template + &heading("Options") + "{options}{after-help}")
}
