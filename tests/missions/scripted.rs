//! What the tests of triggers ask of a picture, and of a mod.

use std::sync::Arc;

use duskwalk::content::{Content, Data, Id};
use duskwalk::game::{Ending, Event};
use serde::de::DeserializeOwned;

use crate::scene::{Scene, assert_each_has_a_scenario};
use crate::support::{folder, names};

impl Scene {
    pub fn counter(&self, name: &str) -> i32 {
        self.game.world().script.counter(&Id::new(name))
    }

    /// The counter "n" after each of these keys.
    pub fn counts(&mut self, keys: &str) -> String {
        keys.chars().map(|key| self.play(&key.to_string()).counter("n").to_string()).collect()
    }

    pub fn told(&self) -> Vec<String> {
        let events = self.game.opening().iter().chain(&self.events);
        events
            .filter_map(|event| if let Event::Told(words) = event { Some(words.to_string()) } else { None })
            .collect()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.view().run.ending()
    }
}

/// Every variant of the type must have a test in `source` whose name begins with its own.
pub fn assert_each_is_shown<T: DeserializeOwned>(source: &str) {
    let spaced = |c: char| c.is_uppercase().then_some(' ').into_iter().chain([c]);
    let ids: Vec<_> =
        names::<T>().iter().map(|name| Id::new(&String::from_iter(name.chars().flat_map(spaced)))).collect();
    assert_each_has_a_scenario(ids.iter(), source);
}

#[track_caller]
pub fn modded(files: &[(&str, &str)]) -> Arc<Content> {
    Data::new(Some(folder(files).path())).content().unwrap_or_else(|mistakes| panic!("{mistakes}"))
}
