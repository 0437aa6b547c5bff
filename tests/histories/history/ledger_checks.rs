//! What must hold of the ledger after every run that stored it.

use ace_growth::fixture::{Item, Request};
use ace_growth::model::{Activity, Commit, Duration, Event, Milestone};
use ace_growth::remote::Ask;
use ace_growth::report::Report;
use ace_growth::run::Job;

use super::community::is_by_bot;
use super::safety::Before;
use super::{CANARY, History};
use crate::oracle::books::Due;
use crate::oracle::ledger_text;
use crate::story::*;

/// How long runs keep trying an item that GitHub cannot produce.
const PATIENCE: Duration = Duration::from_hours(3);

impl History {
    pub(super) fn has_stored_ledger(&self) -> bool {
        let ledger = ledger_text::find(&self.repo).map(|ledger| ledger.number);
        self.repo.requests.iter().any(|request| {
            matches!(request, Request::CreateIssue(it) | Request::UpdateBody(it) if Some(it.0) == ledger)
        })
    }

    /// A run that had no cause to read the ledger by number overwrites whatever its list did not
    /// show yet. That is a known exception, so the history goes on as if the update had failed.
    pub(super) fn undo_update_from_old_copy(&mut self, before: &Before) -> bool {
        let (Some(ledger), repo) = (&before.ledger, &self.repo) else { return false };
        let may_be_old = repo.faults.stale_content
            && ledger.updated_at() + SECOND >= before.now - repo.faults.list_lag;
        let had_cause = repo.requests.iter().any(|request| match request {
            Request::Read(asks) => asks
                .iter()
                .any(|ask| matches!(ask, Ask::Item(number, _) if *number == ledger.number)),
            other => matches!(other, Request::CreateIssue(_)),
        });
        if may_be_old && !had_cause {
            self.repo.edit(ledger.number, |it| it.body.clone_from(&ledger.body));
        }
        may_be_old && !had_cause
    }

    pub(super) fn check_ledger(&mut self, job: &Job, before: &Before, report: &Report) {
        let (repo, faults) = (&self.repo, &self.repo.faults);
        let body = ledger_text::find(repo).unwrap().text();
        for note in &self.notes {
            assert_eq!(body.matches(note).count(), 1, "`{note}` in {body}");
        }
        let state = repo.state();

        let queue = state["recovery"]["queue"].as_str().unwrap();
        let approved = ledger_text::approved(before.ledger.as_ref().map_or("", Item::text));
        let waiting = self.parentage.waiting(repo).into_iter().map(|parent| parent.number);
        for parent in waiting.filter(|parent| approved.contains(parent)) {
            assert!(queue.split(' ').any(|it| it == parent.to_string()), "#{parent} was approved");
        }

        if before.ledger.is_none() {
            self.books.change_hands(repo.now);
        }
        for &event in &report.ledger.as_ref().unwrap().dated_events {
            if self.may_pass_for_a_persons(event) {
                self.books.happen(event, Due::Never);
            }
            self.books.count(event);
        }
        if let Activity::Push { commit, .. } = &job.trigger.activity
            && !job.trigger.is_rerun
        {
            self.books.pushes.insert(commit.clone());
        }
        self.books
            .pushes
            .extend((repo.committer == CANARY).then(|| Commit::new(&repo.settings.head)));
        self.books.check_counts(&state);

        let has_catch_up = |body: &str| body.contains("\"catch_up\": {");
        let is_catching_up =
            has_catch_up(body) || before.ledger.as_ref().is_some_and(|it| has_catch_up(it.text()));
        self.books.hide(|it| faults.omitted.contains(&it), repo.now, is_catching_up);
        if let Some(notice) = report.diagnostics.iter().find(|it| it.code == "item-unreadable") {
            let is_given_up = repo.now - *self.first_skip.get_or_insert(before.now) >= PATIENCE;
            let is_skipped = |number| notice.message.contains(&format!("#{number} "));
            self.books.hide(|it| is_given_up && is_skipped(it), repo.now, is_catching_up);
        }
        let remembered = state["recovery"]["counted"]["events"].as_str().unwrap();
        self.note("a full memory", remembered.split(' ').count() == 400);
        self.note("a catch-up", is_catching_up);
        self.note("a kept note", !self.notes.is_empty());
    }

    /// A close counts if GitHub cannot say who made it.
    fn may_pass_for_a_persons(&self, event: Event) -> bool {
        let is_close = matches!(event.milestone, Milestone::IssueClosed | Milestone::PullClosed);
        let is_by_person = self.repo.item(event.number).is_some_and(|item| !is_by_bot(item));
        is_close && is_by_person && self.repo.faults.broken_timelines.contains(&event.number)
    }
}
