//! `kilocade --completions`, whose output the release's archives carry.

use std::process::Command;

#[test]
fn each_shell_is_taught_the_subcommands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let mut kilocade = Command::new(env!("CARGO_BIN_EXE_kilocade"));
        let output = kilocade.args(["--completions", shell]).output().unwrap();
        let script = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && script.contains("flash") && script.contains("dry-run"));
    }
}
