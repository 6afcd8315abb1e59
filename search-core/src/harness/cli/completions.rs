//! `completions`: clap's scripts, with fixes for bash and zsh.

use clap::Command;
use clap_complete::Shell;

pub fn script(shell: Shell, root: Command) -> String {
    let name = root.get_name().to_owned();
    match shell {
        // If the program's name has a hyphen, clap's script spells the name in two ways, and then
        // matches no command. So the script is generated for a name with underscores, and
        // registered for the real name.
        Shell::Bash => {
            let plain = name.replace('-', "_");
            generate(shell, root, &plain)
                .replace(&format!("default {plain}\n"), &format!("default {name}\n"))
        }
        // Clap's script treats the first word as a path, and looks for the command in the second
        // word. So the script is generated without the paths, and then edited to treat any first
        // word that is not a command as `solve`.
        Shell::Zsh => {
            let options = root.get_arguments().filter(|argument| !argument.is_positional());
            let commands = root.get_subcommands().map(Command::get_name).chain(["help"]);
            let others = Vec::from_iter(commands.filter(|&name| name != "solve")).join("|");
            let pathless = Command::new(&name)
                .args(options)
                .subcommands(root.get_subcommands())
                .version(clap::builder::Resettable::from(
                    root.get_version().map(|version| version.to_owned().into()),
                ))
                .disable_help_flag(root.is_disable_help_flag_set())
                .disable_version_flag(root.is_disable_version_flag_set());
            let first_word = format!("_{name}_commands");
            generate(shell, pathless, &name)
                .replacen(&format!(":{first_word}\""), &format!(":{{{first_word}; _files}}\""), 1)
                // Without this, `explain --format` would offer the values of `solve --format`.
                .replacen("[@]}\" :", "[@]}\" -A '-*' :", 1)
                .replacen("(solve)", &format!("(^({others}))"), 1)
        }
        _ => generate(shell, root, &name),
    }
}

fn generate(shell: Shell, mut root: Command, name: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, name, &mut script);
    String::from_utf8_lossy(&script).into()
}
