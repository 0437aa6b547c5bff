//! What people and bots do to issues, pull requests and the branch.

use ace_growth::fixture::{Comment, Comments, Item, Repo, User};
use ace_growth::model::{Activity, Association, Commit, Event, Milestone};

use super::{CANARY, History};
use crate::oracle::books::Due;
use crate::seeded::Dice;
use crate::story::*;

const BOT: &str = "helper[bot]";

impl History {
    pub(super) fn act(&mut self) {
        let (coin, dice) = (self.rng.bool(), self.rng.u8(..20));
        match dice {
            0 => _ = self.open(if coin { trusted_seed() } else { strangers(Item::issue(MARKER)) }),
            1 => _ = self.open(strangers(Item::pull())),
            2..6 => self.merge_parent(),
            6 => (0..self.rng.usize(3..8)).for_each(|_| self.merge_parent()),
            7..10 => self.end_something(),
            10 => self.reopen_something(),
            11 => self.pick(is_persons_issue).into_iter().for_each(|number| {
                self.repo.edit(number, |issue| issue.body = Some(MARKER.into()));
            }),
            12 => self.pick(|item| item.merged_at().is_some()).into_iter().for_each(|number| {
                self.repo.edit(number, |pull| {
                    if coin {
                        pull.add_label("growth:spawn");
                    } else {
                        pull.remove_label("growth:spawn");
                    }
                });
            }),
            13 => {
                self.repo.settings.stars += 1;
                self.books.stars += 1;
                self.queued.push(if coin { Activity::Star } else { Activity::Dispatch });
            }
            14 => self.push(),
            15 => _ = self.open(written_by(BOT, if coin { Item::issue("") } else { Item::pull() })),
            // More than the first page of a scan holds.
            16 => (0..22).for_each(|_| {
                self.open(strangers(if coin { Item::issue("") } else { Item::pull() }));
            }),
            17 => self.repo.skip_numbers(self.rng.among(&[1, 60, 300])),
            // A new association moves no timestamp.
            18 => self.pick(|item| item.text() == MARKER).into_iter().for_each(|number| {
                self.repo.edit_quietly(number, |it| it.author_association = Association::Owner);
            }),
            _ => self.repo.settings.protected = coin || self.rng.bool(),
        }
    }

    /// More events than the ledger can remember one by one, and then runs with little rate budget.
    pub(super) fn flood(&mut self) {
        let (is_scattered, pace) = (!self.rng.one_in(4), self.rng.among(&[0, 0, 1, 10]));
        let (share_of_pulls, mut open) = (self.rng.among(&[0, 5, 10]), Vec::new());
        for _ in 0..self.rng.usize(210..260) {
            let is_pull = self.rng.u8(..10) < share_of_pulls;
            open.push(self.open(if is_pull { Item::pull() } else { Item::issue("") }));
            self.repo.skip_numbers(is_scattered.into());
            self.repo.wait(SECOND * pace);
        }
        if self.rng.one_in(3) {
            self.faulty_run();
        }
        self.rng.shuffle(&mut open);
        for &number in &open[10..] {
            self.end(number, None);
            self.repo.wait(SECOND * pace);
        }
        // GitHub drops most runs of a burst.
        self.queued.retain(|_| self.rng.one_in(50));
        if self.rng.one_in(3) {
            self.calm_run();
        }
        for _ in 0..self.rng.among(&[0, 3, 6]) {
            self.starved_run();
            self.pause();
        }
    }

    /// What can happen between two requests of a run without changing what is due to any parent.
    pub(super) fn act_meanwhile(&mut self) {
        match (self.rng.u8(..3), self.pick(is_persons_issue)) {
            (0, Some(number)) => self.repo.edit(number, |_| ()),
            (1, Some(number)) if self.repo.item(number).unwrap().is_open() => {
                self.end(number, None);
            }
            _ => _ = self.open(strangers(Item::issue(""))),
        }
    }

    fn merge_parent(&mut self) {
        let parent = self.open(strangers(Item::pull()).labelled("growth:spawn"));
        for _ in 0..self.rng.among(&[0, 0, 1, 3]) {
            self.brief(parent);
        }
        self.merge(parent, None);
    }

    /// A comment or a review that is a brief, or only looks like one.
    fn brief(&mut self, parent: u32) {
        self.repo.wait(SECOND);
        let title = format!("Task {}", self.rng.u32(..));
        let (login, association, body, minimized) = match self.rng.u8(..5) {
            0 => (CANARY, Association::Contributor, format!("/seed {CANARY}\n{CANARY}"), false),
            1 => ("owner", Association::Owner, format!("> /seed {CANARY}"), false),
            2 => ("owner", Association::Owner, format!("/seed {CANARY}"), true),
            _ => {
                self.parentage.briefs.insert(parent, title.clone());
                let forgery = format!("<!-- spawned-from:pr-{} -->", parent + 1);
                ("owner", Association::Owner, format!("/seed {title}\n{forgery}\n<!--"), false)
            }
        };
        let brief = Comment { minimized, ..comment(&self.repo, login, association, &body) };
        let is_review = self.rng.bool();
        self.repo.edit(parent, |pull| match &mut pull.comments {
            Comments::Listed(comments) if !is_review => comments.push(brief),
            _ => pull.reviews.push(brief),
        });
    }

    fn open(&mut self, item: Item) -> u32 {
        let milestone = if item.is_pull() { Milestone::PullOpened } else { Milestone::IssueOpened };
        let number = self.repo.open(item);
        self.happen(milestone, number);
        number
    }

    fn end_something(&mut self) {
        let Some(number) = self.pick(Item::is_open) else { return };
        let actor = self.rng.one_in(4).then(|| self.rng.among(&[BOT, "github-actions[bot]"]));
        self.end(number, actor);
    }

    fn end(&mut self, number: u32, bot: Option<&str>) {
        let item = self.repo.item(number).unwrap();
        if !item.is_open() {
            return;
        }
        let milestone = if item.is_pull() { Milestone::PullClosed } else { Milestone::IssueClosed };
        if item.is_pull() && self.rng.bool() {
            return self.merge(number, bot);
        }
        let now = self.repo.now;
        self.repo.edit(number, |item| {
            item.close(now);
            item.closed_by = bot.map(User::new);
        });
        if bot.is_none() {
            self.happen(milestone, number);
        }
    }

    fn merge(&mut self, number: u32, bot: Option<&str>) {
        let now = self.repo.now;
        self.repo.edit(number, |pull| {
            pull.merge(now);
            pull.closed_by = bot.map(User::new);
        });
        // Another bot only lands a person's work.
        if bot != Some("github-actions[bot]") {
            self.happen(Milestone::PullMerged, number);
        }
    }

    fn reopen_something(&mut self) {
        let Some(number) = self.pick(|it| !it.is_open() && it.merged_at().is_none()) else {
            return;
        };
        self.repo.edit(number, Item::reopen);
        let closings = [Milestone::IssueClosed, Milestone::PullClosed];
        self.books.erase(|event| event.number == number && closings.contains(&event.milestone));
    }

    fn push(&mut self) {
        self.drop_overtaken_pushes();
        let is_by_bot = self.rng.one_in(4);
        self.repo.settings.head = format!("{:012x}", self.rng.u32(1..));
        self.repo.committer = if is_by_bot { BOT } else { CANARY }.into();
        let commit = Commit::new(&self.repo.settings.head);
        let trigger = Activity::Push { git_ref: "refs/heads/main".into(), commit };
        self.queued.extend((!is_by_bot).then_some(trigger));
    }

    fn happen(&mut self, milestone: Milestone, number: u32) {
        if !is_by_bot(self.repo.item(number).unwrap()) {
            let event = Event { at: self.repo.now.whole_second(), milestone, number };
            self.books.happen(event, Due::Soon);
            self.queued.push(Activity::Item(event));
        }
    }
}

pub fn comment(repo: &Repo, login: &str, author_association: Association, body: &str) -> Comment {
    Comment {
        body: Some(body.to_owned()),
        user: Some(User::new(login)),
        author_association,
        created_at: Some(repo.now.whole_second()),
        ..Comment::default()
    }
}

pub fn is_trusted_seed(item: &Item) -> bool {
    item.text() == MARKER && item.author_association != Association::None
}

pub(super) fn is_by_bot(item: &Item) -> bool {
    item.user.as_ref().is_some_and(|user| user.login.ends_with("[bot]"))
}

pub(super) fn is_persons_issue(item: &Item) -> bool {
    !item.is_pull() && !is_by_bot(item)
}

fn strangers(mut item: Item) -> Item {
    item.body.get_or_insert_with(|| format!("/seed {CANARY}"));
    written_by(CANARY, item.titled(CANARY))
}

fn written_by(login: &str, mut item: Item) -> Item {
    item.user = Some(User::new(login));
    item
}
