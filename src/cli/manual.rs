//! The man page and shell completions.

use std::io::Write;

use clap::CommandFactory;
use clap_mangen::Man;

use super::Failure;
use super::arguments::Arguments;

pub fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::program(), "hearthside", &mut script);
    Ok(out.write_all(&script)?)
}

/// One page for everything, with a section for each command.
pub fn page(out: &mut impl Write) -> Result<(), Failure> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    describe_commands(&program, out)?;
    writeln!(out, ".SH NOTES\n{}", program.get_after_help().unwrap_or_default())?;
    Ok(())
}

fn describe_commands(parent: &clap::Command, out: &mut impl Write) -> Result<(), Failure> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_bin_name().unwrap_or(command.get_name());
        writeln!(out, ".SS {name}\n{}", command.get_about().unwrap_or_default())?;
        let own = |argument: clap::Arg| {
            let shared = argument.is_global_set() || argument.get_id() == "help";
            argument.hide(shared)
        };
        let mut options = Vec::new();
        Man::new(command.clone().mut_args(own)).render_options_section(&mut options)?;
        for line in
            String::from_utf8_lossy(&options).lines().filter(|line| !line.starts_with(".SH"))
        {
            writeln!(out, "{line}")?;
        }
        describe_commands(command, out)?;
    }
    Ok(())
}
