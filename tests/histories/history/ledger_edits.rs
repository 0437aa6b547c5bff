//! What maintainers and the inline workflow do to the ledger.

use ace_growth::model::{Activity, Commit, Time};
use serde_json::json;

use super::History;
use crate::oracle::books::{count, key};
use crate::oracle::ledger_text::{self, approval_box, join, split};
use crate::seeded::Dice;
use crate::story::*;

const OUR_FIRST_LINE: &str = "<!-- ace-growth:";

impl History {
    pub(super) fn edit_ledger(&mut self) {
        let Some(ledger) = ledger_text::find(&self.repo) else { return };
        let (number, body) = (ledger.number, ledger.text().replace("\r\n", "\n"));
        let body = match self.rng.u8(..8) {
            0 => return self.repo.close(number),
            1 => self.lose_recovery(&body),
            2 => self.run_inline_workflow(&body),
            3 => return self.tick_outdated_box(),
            _ => self.add_note(&body),
        };
        self.excuse_notes_in_unknown_text(&body);
        self.drop_triggers_that_would_count_twice(&body);
        // Saving in a browser changes the line ends.
        let body = if self.rng.one_in(3) { body.replace('\n', "\r\n") } else { body };
        self.repo.edit(number, |ledger| ledger.body = Some(body));
    }

    /// Returns whether there was a box to tick.
    pub fn tick_box(&mut self) -> bool {
        let body = ledger_text::find(&self.repo).map_or("", |ledger| ledger.text());
        let line = approval_box(body).map(str::to_owned);
        line.inspect(|line| self.put_ticked(line)).is_some()
    }

    fn tick_outdated_box(&mut self) {
        if let Some(line) = self.outdated_box.take() {
            self.put_ticked(&line);
            self.note("an outdated tick", true);
        }
    }

    fn put_ticked(&mut self, line: &str) {
        let number = ledger_text::find(&self.repo).unwrap().number;
        self.repo.edit(number, |ledger| {
            let (body, ticked) = (ledger.text(), line.replace("- [ ]", "- [x]"));
            ledger.body = Some(match approval_box(body) {
                Some(current) => body.replace(current, &ticked),
                None => body.replace("## Activity", &format!("{ticked}\n## Activity")),
            });
        });
    }

    fn add_note(&mut self, body: &str) -> String {
        let (before, state, after) = split(body);
        let note = format!("Note {} stays.", self.rng.u32(..));
        let mut lines: Vec<_> = before.split('\n').collect();
        let anywhere = self.rng.usize(..lines.len());
        let body = match self.rng.among(&[Some(0), Some(anywhere), Some(anywhere), None]) {
            Some(place) => {
                lines.insert(place, &note);
                join(&lines.join("\n"), &state, after)
            }
            None => join(before, &state, &format!("{after}\n{note}")),
        };
        self.notes.push(note);
        body
    }

    fn lose_recovery(&mut self, body: &str) -> String {
        let (before, mut state, after) = split(body);
        state["recovery"] = self.rng.among(&[Some("damaged"), None]).into();
        self.books.change_hands(Time::parse(state["updated_at"].as_str().unwrap()).unwrap());
        self.has_forgotten = true;
        self.parentage.recorded.clear();
        self.parentage.admitted.clear();
        self.parentage.note_lost_traces(&self.repo);
        self.note("a lost recovery", true);
        join(before, &state, after)
    }

    /// Only `recovery` says which lines of a dashboard are ACE's, and nothing says which are the
    /// inline workflow's.
    fn excuse_notes_in_unknown_text(&mut self, body: &str) {
        let (before, state, _) = split(body);
        let unknown = match before.split_once(OUR_FIRST_LINE) {
            Some(_) if state["recovery"].is_object() => "",
            Some((_, dashboard)) => dashboard,
            None => before.split_once("# ACE Community").unwrap().1,
        };
        self.notes.retain(|note| !unknown.contains(note));
    }

    /// Without `recovery`, nothing tells the late trigger of an older push from that of a new one.
    /// If the inline workflow wrote last as well, it looks as if ACE had never counted anything.
    fn drop_triggers_that_would_count_twice(&mut self, body: &str) {
        let (before, state, _) = split(body);
        let is_inline = !before.contains(OUR_FIRST_LINE);
        let head = Commit::new(&self.repo.settings.head);
        self.queued.retain(|trigger| match trigger {
            _ if state["recovery"].is_object() => true,
            Activity::Push { commit, .. } => *commit == head && !is_inline,
            Activity::Star => !is_inline,
            _ => true,
        });
    }

    /// The push that was the head when `recovery` was lost becomes an older one when the head moves.
    pub(super) fn drop_overtaken_pushes(&mut self) {
        let body = ledger_text::find(&self.repo).map(|it| it.text().replace("\r\n", "\n"));
        if body.is_some_and(|body| !split(&body).1["recovery"].is_object()) {
            self.queued.retain(|trigger| !matches!(trigger, Activity::Push { .. }));
        }
    }

    /// It counts its own trigger, keeps the keys that it does not know, and replaces all text.
    fn run_inline_workflow(&mut self, body: &str) -> String {
        // The time that a runner takes to start.
        self.repo.wait(SECOND * 2);
        let (_, mut state, _) = split(body);
        if let Some(Activity::Item(event)) = self.queued.pop()
            && !self.books.is_counted(event)
        {
            self.books.count(event);
            let key = key(event.milestone);
            state["counts"][key] = json!(count(&state, key) + 1);
            state["total_events"] = json!(state["total_events"].as_u64().unwrap() + 1);
        }
        state["updated_at"] = json!(self.repo.now);
        self.books.change_hands(self.repo.now);
        self.notes.clear();
        self.note("the inline workflow", true);
        inline_body(&state)
    }
}
