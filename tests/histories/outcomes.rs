//! The outcomes depend on what became of the seeds, and not on which runs took place.

use ace_growth::fixture::{Comment, Comments, Faults, Item, Repo, User};
use ace_growth::model::{Association, Time};
use fastrand::Rng;
use serde_json::json;

use crate::history::{CANARY, Climate, SETTLED_REPO, comment, draw_faults};
use crate::oracle::outcomes::{Closing, Outcomes, Person, Seed, Words};
use crate::seeded::{Dice, Features, for_each_history};
use crate::story::*;

const FIGURES: [&str; 10] = [
    "available",
    "claimed",
    "in_review",
    "needs_reply",
    "stalled",
    "untouched",
    "finished",
    "finished_by_outsiders",
    "dropped",
    "came_back",
];

const COMMENTS: [(&str, Words); 8] = [
    ("/claim", Words::Claim),
    ("/CLAIM this canary", Words::Claim),
    ("/claim\r\ncanary", Words::Claim),
    ("/unclaim", Words::Unclaim),
    ("/claimed by the canary", Words::Other),
    ("> /claim", Words::Other),
    ("May the canary /claim it?", Words::Other),
    ("canary", Words::Other),
];

#[test]
fn outcomes_agree_with_the_oracle_whichever_runs_took_place() {
    for_each_history(&FIGURES.map(|figure| (figure, 5)), |rng| {
        let mut project = Project::new(rng);
        for _ in 0..project.rng.usize(20..60) {
            project.step();
        }
        project.check(false);
        if project.rng.bool() {
            project.lose_recovery();
        } else {
            project.repo.wait(DAY);
        }
        project.check(true);
        project.features
    });
}

struct Project {
    repo: Repo,
    oracle: Outcomes,
    rng: Rng,
    climate: Climate,
    features: Features,
    /// Each with the seed that it would close, and its author.
    open_pulls: Vec<(u32, u32, Person)>,
}

impl Project {
    fn new(mut rng: Rng) -> Self {
        let climate = rng.among(&[Climate::Unreliable, Climate::Deceptive]);
        let (oracle, features, open_pulls) = Default::default();
        let mut project =
            Self { repo: SETTLED_REPO.clone(), oracle, rng, climate, features, open_pulls };
        // About as many closed seeds as the totals cover. Beyond that, the list is not read to its
        // end, and an omission shows only in the daily reading.
        let is_crowded = project.rng.one_in(40) && climate == Climate::Unreliable;
        let closed = if is_crowded { 99 } else { 0 };
        for serial in 0..closed + 3 {
            let seed = project.open_seed();
            if serial < closed {
                project.close_by_hand(seed);
            }
        }
        project
    }

    fn step(&mut self) {
        let pause = self.rng.among(&[SECOND, SECOND, MINUTE, MINUTE, MINUTE * 20, HOUR * 5]);
        self.repo.wait(if self.rng.one_in(12) { DAY * self.rng.i32(1..20) } else { pause });
        let numbers: Vec<_> = self.oracle.seeds.keys().rev().take(8).copied().collect();
        let Some(seed) = self.rng.choice(numbers) else {
            self.open_seed();
            return;
        };
        let person = self.person();
        match self.rng.u8(..30) {
            0..2 => _ = self.open_seed(),
            2..10 => self.comment(seed, person),
            10 | 11 => self.assign(seed, person),
            12..16 => self.open_pull(seed, person),
            16..19 => self.end_pull(),
            19 | 20 => self.close_by_hand(seed),
            21 => self.reopen(seed),
            22 => self.remove(seed),
            23 | 24 => {
                let pull = self.repo.open(written_by(person, Item::pull()));
                self.merge(pull, person);
            }
            25 if self.rng.one_in(3) => self.lose_recovery(),
            26 | 27 => {
                self.repo.faults = draw_faults(&mut self.rng, &self.repo, self.climate);
                self.repo.tick();
                self.repo.faults = Faults::default();
            }
            28 => self.check(false),
            _ => {}
        }
    }

    /// Who came back is only worked out once a day.
    fn check(&mut self, is_refreshed: bool) {
        let (mut expected, report) = (self.oracle.as_of(self.repo.now), self.repo.tick());
        let found = json!(report.outcomes);
        if !is_refreshed {
            expected["came_back"] = found["came_back"].clone();
        }
        assert_eq!(found, expected, "{report}");
        assert!(!self.repo.ledger().text().contains(CANARY), "a visitor's name or text leaked");
        let is_empty = |figure: &&str| found[figure] == json!([]) || found[figure] == 0;
        self.features.extend(FIGURES.into_iter().filter(|figure| !is_empty(figure)));
    }

    fn lose_recovery(&mut self) {
        self.repo.edit_state(|state| state["recovery"] = ().into());
    }

    fn person(&mut self) -> Person {
        match self.rng.u8(..7) {
            0 => Person::Bot,
            1 | 2 => Person::Maintainer,
            other => Person::Outsider(other % 3),
        }
    }

    fn now(&self) -> Time {
        self.repo.now.whole_second()
    }

    fn seed(&mut self, number: u32) -> &mut Seed {
        self.oracle.seeds.get_mut(&number).unwrap()
    }

    fn open_seed(&mut self) -> u32 {
        let unlabelled = trusted_seed().titled(CANARY);
        // If lists omit an issue that is due its label, that waits for the daily sweep.
        let is_left_to_ace = self.climate == Climate::Unreliable && self.rng.one_in(4);
        let seed = if is_left_to_ace { unlabelled } else { unlabelled.labelled("growth-seed") };
        let number = self.repo.open(seed);
        self.oracle.seeds.insert(number, Seed::opened(self.now()));
        number
    }

    fn remove(&mut self, seed: u32) {
        match self.rng.u8(..3) {
            0 => self.repo.delete(seed),
            1 => self.repo.transfer(seed),
            _ => self.repo.edit(seed, |issue| {
                issue.remove_label("growth-seed");
                issue.body = None;
            }),
        }
        // A list that still showed the marker would have the label put back.
        self.repo.wait(MINUTE * 10);
        self.oracle.seeds.remove(&seed);
        self.open_pulls.retain(|&(_, closes, _)| closes != seed);
    }

    fn comment(&mut self, seed: u32, speaker: Person) {
        let ((text, words), minimized) = (self.rng.among(&COMMENTS), self.rng.one_in(10));
        let (login, association) = account(speaker);
        let new = Comment { minimized, ..comment(&self.repo, &login, association, text) };
        self.repo.edit(seed, |issue| {
            issue.comments = Comments::Listed([issue.comments.listed(), &[new]].concat());
        });
        let now = self.now();
        if !minimized {
            self.seed(seed).hear(speaker, words, now);
        }
    }

    fn assign(&mut self, seed: u32, person: Person) {
        let assignee = Some(person).filter(|&it| it != Person::Bot);
        let assigned_at = assignee.map(|_| self.now()).or(self.seed(seed).assigned_at);
        self.repo.edit(seed, |issue| {
            issue.assignees = assignee.iter().map(|&it| User::new(&account(it).0)).collect();
            issue.assigned_at = assigned_at;
        });
        let seed = self.seed(seed);
        (seed.assignee, seed.assigned_at) = (assignee, assigned_at);
    }

    /// Linking a pull request does not move the seed's update time, and a mention links nothing.
    fn open_pull(&mut self, seed: u32, author: Person) {
        let pull = self.repo.open(written_by(author, Item::pull().titled(&format!("See #{seed}"))));
        if self.seed(seed).closing.is_none() && !self.rng.one_in(5) {
            self.repo.edit_quietly(seed, |it| {
                it.closing_pull_requests.get_or_insert_default().push(pull);
            });
            self.seed(seed).open_pulls += 1;
            self.open_pulls.push((pull, seed, author));
        }
    }

    fn end_pull(&mut self) {
        let Some((pull, seed, author)) = self.open_pulls.pop() else { return };
        self.seed(seed).open_pulls -= 1;
        if self.seed(seed).closing.is_some() || self.rng.one_in(4) {
            self.repo.close(pull);
        } else {
            self.merge(pull, author);
            self.close(seed, Closing::ByPullOf(author));
        }
    }

    fn merge(&mut self, pull: u32, author: Person) {
        self.repo.merge(pull);
        self.oracle.last_merges.insert(author, self.now());
    }

    fn close_by_hand(&mut self, seed: u32) {
        let ways =
            [Closing::ByCommit, Closing::AsCompleted, Closing::AsCompleted, Closing::AsNotPlanned];
        let closing = self.rng.among(&ways);
        if self.seed(seed).closing.is_none() {
            self.close(seed, closing);
        }
    }

    fn close(&mut self, seed: u32, closing: Closing) {
        let now = self.now();
        self.repo.edit(seed, |issue| {
            issue.close(now);
            issue.closed_by_commit = matches!(closing, Closing::ByCommit);
            issue.state_reason =
                matches!(closing, Closing::AsNotPlanned).then(|| "not_planned".into());
        });
        self.seed(seed).closing = Some((now, closing));
    }

    /// A fixture cannot say that the pull request which closed a seed once did not close it again,
    /// so the link to it goes.
    fn reopen(&mut self, seed: u32) {
        let still_open = self.open_pulls.iter().filter(|&&(_, closes, _)| closes == seed);
        let links = still_open.map(|&(pull, ..)| pull).collect();
        self.repo.edit(seed, |issue| {
            issue.reopen();
            issue.closing_pull_requests = Some(links);
        });
        self.seed(seed).closing = None;
    }
}

fn account(person: Person) -> (String, Association) {
    match person {
        Person::Maintainer => ("owner".into(), Association::Collaborator),
        Person::Outsider(0) => (CANARY.into(), Association::None),
        Person::Outsider(serial) => (format!("{CANARY}{serial}"), Association::Contributor),
        Person::Bot => ("helper[bot]".into(), Association::None),
    }
}

fn written_by(author: Person, mut item: Item) -> Item {
    let (login, association) = account(author);
    item.user = Some(User::new(&login));
    item.by(association)
}
