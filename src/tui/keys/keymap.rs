use std::collections::BTreeMap;

use super::{Command, Key, Scope};

/// The keys of every command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(BTreeMap<Command, Vec<Key>>);

impl Default for Keymap {
    fn default() -> Self {
        let parse = |key: &&str| key.parse().expect("the command table names real keys");
        Self(
            Command::ALL
                .iter()
                .map(|&command| (command, command.default_keys().iter().map(parse).collect()))
                .collect(),
        )
    }
}

impl Command {
    /// What a hint may put in braces to show a key: any command, and `move` for the whole compass.
    pub fn names_in_text() -> Vec<&'static str> {
        Self::ALL.iter().map(|command| command.name()).chain(["move"]).collect()
    }
}

impl Keymap {
    pub fn command(&self, scope: Scope, key: Key) -> Option<Command> {
        scope.commands().find(|&command| self.keys(command).contains(&key))
    }

    pub fn keys(&self, command: Command) -> &[Key] {
        &self.0[&command]
    }

    /// Its first key, as hints show it.
    pub fn label(&self, command: Command) -> String {
        self.keys(command).first().map_or_else(|| "(no key)".to_owned(), Key::to_string)
    }

    pub fn labels(&self, command: Command) -> String {
        self.keys(command).iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The keys that move, in a few words.
    pub fn compass(&self) -> String {
        let (commands, usual) = (Scope::Compass.own_commands(), Self::default());
        if commands.iter().all(|&command| self.keys(command) == usual.keys(command)) {
            return "the arrows, hjklyubn or the digits".to_owned();
        }
        commands.iter().map(|&command| self.label(command)).collect::<Vec<_>>().join(" ")
    }

    /// Gives a command exactly these keys, which its rivals lose.
    pub fn bind(&mut self, command: Command, keys: &[Key]) {
        for (_, others) in self.0.iter_mut().filter(|(other, _)| other.meets(command)) {
            others.retain(|key| !keys.contains(key));
        }
        self.0.insert(command, keys.to_vec());
    }

    /// The other commands that this key gives on some screen that also has `command`.
    pub fn rivals(&self, command: Command, key: Key) -> impl Iterator<Item = Command> {
        let rival = move |other: &Command| {
            *other != command && self.keys(*other).contains(&key) && other.meets(command)
        };
        Command::ALL.iter().copied().filter(rival)
    }
}
