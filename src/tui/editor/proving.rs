//! The search for a way through unseen, which goes on while the editor stays in use.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::Editor;
use crate::check::stealth;
use crate::game::Game;
use crate::game::search::{Query, Tricks, Verdict};
use crate::grid::Pos;
use crate::tui::widgets::count;
use crate::tui::{Context, Role};

/// Dropping it stops the search.
pub(super) struct Search {
    verdict: Receiver<Verdict>,
    _wanted: Arc<()>,
}

impl Editor {
    pub(super) fn prove(&mut self, context: &Context) {
        if !self.is_playable() {
            return;
        }
        let (map, content, waker) =
            (self.document.blueprint().clone(), context.content.clone(), context.waker());
        let ((sender, verdict), wanted) = (mpsc::channel(), Arc::new(()));
        let (asker, query) = (Arc::downgrade(&wanted), Query::new(Tricks::NONE, stealth::usual_limit(&map)));
        thread::spawn(move || {
            let proof = stealth::prove(&map, &content, &query, |_| asker.strong_count() > 0);
            if proof.is_ok_and(|proof| sender.send(proof.verdict).is_ok()) {
                waker.wake();
            }
        });
        self.search = Some(Search { verdict, _wanted: wanted });
    }

    pub(super) fn receive_verdict(&mut self) {
        let Some(verdict) = self.search.as_ref().and_then(|search| search.verdict.try_recv().ok()) else {
            return;
        };
        self.search = None;
        match verdict {
            Verdict::Found(way) => {
                let opening = stealth::opening(self.document.blueprint(), self.document.content());
                let step = |game: &mut Game, action| game.act(action).ok().map(|_| game.view().thief.pos);
                self.way = opening
                    .map_or(Vec::<Pos>::new(), |game| way.actions.into_iter().scan(game, step).collect());
                let turns = count(self.way.len() as i64, "turn");
                self.say(Role::Good, format!("The marked way gets through unseen, in {turns}."));
            }
            Verdict::Impossible => {
                self.say(Role::Warning, "No way through unseen exists by moving and waiting.")
            }
            Verdict::GaveUp => self.say(Role::Warning, "The search gave up, so a way may still exist."),
        }
    }
}
