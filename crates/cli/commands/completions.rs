use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::context::Context;
use crate::failure::Result;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilebase completions bash > ~/.local/share/bash-completion/completions/tilebase
  tilebase completions fish > ~/.config/fish/completions/tilebase.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(&self, context: &mut Context) -> Result {
        // clap_complete panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tilebase", &mut script);
        Ok(context.out.write_all(&script)?)
    }
}
