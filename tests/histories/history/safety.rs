//! What must hold after every run, however it went.

use ace_growth::fixture::{Item, Request};
use ace_growth::model::Time;
use ace_growth::report::{Report, WriteKind, WriteStatus};
use ace_growth::run::Job;

use super::community::is_by_bot;
use super::{CANARY, History, is_trusted_seed};
use crate::oracle::ledger_text;
use crate::oracle::parentage::{CAP, is_parent, named_parent};
use crate::story::*;

/// How things stood when a run started.
pub struct Before {
    pub now: Time,
    pub ledger: Option<Item>,
    /// Of those that the lists were bound to show: the waiting parents that are not queued, and the
    /// open seeds.
    new_parents: usize,
    open_seeds: Vec<u32>,
}

impl History {
    pub(super) fn before_run(&mut self) -> Before {
        let (repo, faults) = (&self.repo, &self.repo.faults);
        let ledger = ledger_text::find(repo).cloned();
        let approved = ledger_text::approved(ledger.as_ref().map_or("", Item::text));
        self.parentage.admitted.extend(approved);
        let is_shown = |it: &&Item| {
            let is_late = !faults.list_lag.is_zero()
                && it.updated_at() + SECOND >= repo.now - faults.list_lag;
            !is_late && !faults.omitted.contains(&it.number)
        };
        let waiting = self.parentage.waiting(repo).into_iter().filter(is_shown);
        let open_seeds = repo.items().filter(|it| it.is_open() && it.has_label("growth-seed"));
        Before {
            now: repo.now,
            ledger,
            new_parents: waiting.filter(|it| !self.parentage.admitted.contains(&it.number)).count(),
            open_seeds: open_seeds.filter(is_shown).map(|seed| seed.number).collect(),
        }
    }

    pub(super) fn check_run(&mut self, job: &Job, before: &Before, report: &Report) {
        if std::env::var_os("TRACE").is_some() {
            println!("=== {} {:?}\n{:?}\n{report}", before.now, job.trigger, self.repo.faults);
            let state = ledger_text::find(&self.repo).map(|it| ledger_text::split(it.text()).1);
            println!("{}", state.unwrap_or_default());
        }
        for text in report.writes.iter().flat_map(|it| [&it.title, &it.body]).flatten() {
            assert!(!text.contains(CANARY), "a stranger's text leaked into {text}");
        }
        self.check_edits();
        self.check_new_seeds(before, report);
        let is_ledger = |it: &&Item| is_by_bot(it) && it.title == LEDGER_TITLE;
        assert!(self.repo.items().filter(is_ledger).count() <= 1, "there is a second ledger");
        if self.has_stored_ledger() && !self.undo_update_from_old_copy(before) {
            self.check_ledger(job, before, report);
        }
    }

    /// Only seeds get labels, and only our own issues get new bodies.
    fn check_edits(&mut self) {
        for request in &self.repo.requests {
            let (Request::AddLabel(issue, _) | Request::UpdateBody(issue)) = request else {
                continue;
            };
            let item = self.repo.item(issue.0).unwrap();
            let is_ours = item.user.as_ref().is_some_and(|user| user.login == self.repo.viewer);
            let is_label = matches!(request, Request::AddLabel(..));
            assert!(is_ours || (is_label && is_trusted_seed(item)), "{request:?}");
            if is_ours && !item.has_label("ace:ledger") {
                self.features.insert("a mended seed");
            }
        }
    }

    fn check_new_seeds(&mut self, before: &Before, report: &Report) {
        let repo = &self.repo;
        let created = repo.requests.iter().filter_map(|request| match request {
            Request::CreateIssue(issue) => repo.item(issue.0).filter(|it| it.title != LEDGER_TITLE),
            _ => None,
        });
        let created: Vec<_> = created.collect();
        let lacks_briefs = codes(report).contains(&"briefs-unreadable");
        for seed in &created {
            let parent = named_parent(seed).unwrap();
            assert!(is_parent(repo.item(parent).unwrap()), "#{parent} is no parent");
            assert_eq!(seed.text().matches("spawned-from:pr-").count(), 1, "{}", seed.text());
            self.parentage.create(parent, seed.number);
            let (brief, usual) =
                (self.parentage.briefs.get(&parent), format!("Reproduce or extend PR #{parent}"));
            let title = format!("[Growth Seed] {}", brief.unwrap_or(&usual));
            assert!(seed.title == title || lacks_briefs, "{} is not {title}", seed.title);
            self.features.extend(brief.map(|_| "a briefed seed"));
            let is_queued = self.parentage.admitted.contains(&parent);
            self.features.extend(is_queued.then_some("a seed from the queue"));
        }
        if !created.is_empty() {
            assert!(repo.settings.protected, "the gate is shut");
            assert!(created.len() <= CAP, "one run created {}", created.len());
            assert!(before.new_parents <= CAP, "nobody approved {} parents", before.new_parents);
            let still_open =
                before.open_seeds.iter().filter(|&&it| repo.item(it).unwrap().is_open());
            let open = still_open.count() + created.len();
            assert!(self.max_open_seeds.is_none_or(|limit| open <= limit), "{open} seeds are open");
        }

        let is_recorded = report.writes.last().is_some_and(|write| {
            write.kind == WriteKind::UpdateLedger && write.status == WriteStatus::Done
        });
        let recorded = report.done(WriteKind::CreateSeed).into_iter().filter(|_| is_recorded);
        self.parentage.recorded.extend(recorded.map(|seed| seed.0));
        if self.max_open_seeds.is_some() && repo.settings.protected && before.new_parents <= CAP {
            let held_back = self.parentage.waiting(repo);
            self.parentage.admitted.extend(held_back.iter().map(|parent| parent.number));
        }
    }
}
