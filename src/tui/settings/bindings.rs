use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::tui::{Command, Key, Keymap};

/// The commands whose keys the player chose. Every other command has its default keys, less any taken here,
/// so that a command added by a later release never takes a key from the player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(BTreeMap<Command, Vec<Key>>);

impl Bindings {
    pub fn keymap(&self) -> Keymap {
        let mut keymap = Keymap::default();
        self.0.iter().for_each(|(&command, keys)| keymap.bind(command, keys));
        keymap
    }

    /// Gives a command exactly these keys, taking them from whatever else would answer to them.
    pub fn bind(&mut self, command: Command, keys: Vec<Key>) -> Result<(), String> {
        if let Some(key) = keys.iter().find(|key| [Key::INTERRUPT, Key::SUSPEND].contains(key)) {
            return Err(format!("{key} belongs to the terminal and cannot be bound"));
        }
        let mut changed = self.clone();
        for (_, others) in changed.0.iter_mut().filter(|(other, _)| other.meets(command)) {
            others.retain(|key| !keys.contains(key));
        }
        changed.0.insert(command, keys);
        let keymap = changed.keymap();
        let vital = [Command::Accept, Command::Back, Command::Down];
        if let Some(stranded) = vital.into_iter().find(|&vital| keymap.keys(vital).is_empty()) {
            return Err(format!("that leaves no key for {:?}, and menus need one", stranded.name()));
        }
        *self = changed;
        Ok(())
    }

    pub fn is_changed(&self, command: Command) -> bool {
        self.0.contains_key(&command)
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(command, keys)| (command.name(), keys)))
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Bindings {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"commands and their keys, such as { "wait": [".", "Space"] }"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut written: A) -> Result<Self, A::Error> {
        while let Some((command, keys)) = written.next_entry::<Command, Vec<Key>>()? {
            let name = command.name();
            if self.is_changed(command) {
                return Err(Error::custom(format!("{name:?} is given twice")));
            }
            for (other, taken) in self.0.iter().filter(|(other, _)| other.meets(command)) {
                if let Some(key) = keys.iter().find(|key| taken.contains(key)) {
                    return Err(Error::custom(format!(
                        "{key} is given to both {:?} and {name:?}",
                        other.name()
                    )));
                }
            }
            self.0.insert(command, keys);
        }
        // Only the whole can be judged, since a later line may give back what an earlier one took.
        for (command, keys) in self.0.clone() {
            self.bind(command, keys).map_err(Error::custom)?;
        }
        Ok(self)
    }
}
