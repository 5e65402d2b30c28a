//! Reading the command line together with the `HANOI_RACE_*` variables.

use std::env;

use clap::error::{ContextKind, ContextValue, Error};
use clap::{Arg, Command, Parser};

/// Exits with clap's message if they cannot be read.
pub fn parse<T: Parser>() -> T {
    let command = T::command();
    let has_subcommand = env::args_os().nth(1).is_some_and(|first| command.find_subcommand(first).is_some());
    let mut command = command
        // A slip in the server's variables is no concern of `solve`.
        .mut_args(|flag| if has_subcommand { flag.env(None) } else { unset_if_empty(flag) })
        .mut_subcommands(|subcommand| subcommand.mut_args(unset_if_empty));
    (command.try_get_matches_from_mut(env::args_os()).and_then(|matches| T::from_arg_matches(&matches)))
        .unwrap_or_else(|error| naming_the_variable(error, &command).exit())
}

/// As env files have it. But an empty database is refused, since the default one would hide all that is stored.
fn unset_if_empty(flag: Arg) -> Arg {
    let is_empty = flag.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty());
    if is_empty && flag.get_id() != "database" { flag.env(None) } else { flag }
}

fn naming_the_variable(mut error: Error, command: &Command) -> Error {
    let usage = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let long = usage.split(' ').next().and_then(|flag| flag.strip_prefix("--"));
    let variable = (command.get_subcommands().flat_map(Command::get_arguments))
        .find(|flag| long.is_some() && flag.get_long() == long)
        .and_then(Arg::get_env)
        .filter(|variable| env::var_os(variable).is_some());
    if let Some(variable) = variable {
        let tip = format!("the variable {} sets this flag", variable.display());
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
