//! The vocabulary of the Rust tests.
#![allow(dead_code, reason = "each test program uses a part of it")]

use std::convert::Infallible;
use std::ops::ControlFlow;

use ace_growth::fixture::{Comment, Comments, Item, Repo, Request, Settings, User};
use ace_growth::host::inputs::{self, Input};
use ace_growth::model::{Activity, Association, Duration, Event, Milestone, Time};
use ace_growth::report::Report;
use ace_growth::run::Job;
use serde_json::{Value, json};

/// 2027-01-02 12:00 UTC
pub const NOON: Time = Time::from_unix(1_798_891_200);
pub const SECOND: Duration = Duration::from_secs(1);
pub const MINUTE: Duration = Duration::from_mins(1);
pub const HOUR: Duration = Duration::from_hours(1);
pub use ace_growth::model::DAY;

pub const MARKER: &str = "<!-- ACE_SEED type=explain -->";
pub const LEDGER_TITLE: &str = "[ACE] Community Growth Ledger";

/// Its default branch is protected and it has ACE's labels, but ACE has never run.
pub fn new_repo() -> Repo {
    let labels = ["growth:spawn", "growth-seed", "ace:ledger"].map(String::from).to_vec();
    Repo::new(NOON, Settings { protected: true, labels, ..Settings::default() }, [])
}

/// ACE created its ledger, #1, an hour ago.
pub fn settled_repo() -> Repo {
    let mut repo = new_repo();
    repo.tick();
    repo.wait(HOUR);
    repo
}

/// Parent #2 and its generated seed #3.
pub fn repo_with_seed() -> Repo {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.tick();
    repo
}

/// The inline workflow wrote its ledger, #1, with these fields over a valid state.
pub fn inline_repo(fields: &Value) -> Repo {
    let mut state = json!({
        "version": 1, "updated_at": NOON - HOUR, "credit": 0, "review_load": 0,
        "total_events": 0, "counts": {},
    });
    state.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    repo_with_ledger(&inline_body(&state))
}

pub fn repo_with_ledger(body: &str) -> Repo {
    let mut repo = new_repo();
    repo.long_ago(|repo| {
        repo.open(ours(Item::issue(body).titled(LEDGER_TITLE).labelled("ace:ledger")))
    });
    repo
}

pub fn inline_body(state: &Value) -> String {
    format!(
        "# ACE Community Growth Ledger\n\nMode: GROW\n\n<!-- ACE_STATE\n{state:#}\nACE_STATE -->"
    )
}

pub fn by(login: &str, mut item: Item) -> Item {
    item.user = Some(User::new(login));
    item
}

pub fn ours(item: Item) -> Item {
    by("github-actions[bot]", item)
}

pub fn trusted_seed() -> Item {
    Item::issue(MARKER).by(Association::Member)
}

pub fn codes(report: &Report) -> Vec<&'static str> {
    report.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

pub fn writes(report: &Report) -> Vec<&str> {
    report.writes.iter().map(|write| write.description.as_str()).collect()
}

pub trait Story {
    fn repo(&self) -> &Repo;
    fn repo_mut(&mut self) -> &mut Repo;

    /// A run that starts now, opted in unless `inputs` say otherwise.
    fn job(&self, activity: Activity, inputs: &[(Input, &str)]) -> Job {
        let inputs = [(Input::ActuationEnabled, "true")].iter().chain(inputs);
        let config = inputs::parse(&inputs.map(|&(input, text)| (input, text.into())).collect());
        let Repo { settings, .. } = self.repo();
        Job {
            trigger: activity.into(),
            likely_branch: Some(settings.default_branch.clone()),
            ..Job::new(settings.name.parse().unwrap(), config.unwrap())
        }
    }

    /// Afterwards, `requests` holds those of this run alone.
    fn perform(&mut self, job: &Job) -> Report {
        self.repo_mut().requests.clear();
        self.repo_mut().run(job)
    }

    /// A scheduled run, during which `meddle` is called before and after each request.
    fn run_meddling(&mut self, mut meddle: impl FnMut(&mut Repo)) -> Report {
        let job = self.job(Activity::None, &[]);
        let Ok(report) = self.repo_mut().run_watched(&job, |repo| {
            meddle(repo);
            ControlFlow::<Infallible>::Continue(())
        });
        report
    }

    fn run_on(&mut self, activity: Activity) -> Report {
        self.perform(&self.job(activity, &[]))
    }

    fn rerun_on(&mut self, activity: Activity) -> Report {
        let mut job = self.job(activity, &[]);
        job.trigger.is_rerun = true;
        self.perform(&job)
    }

    /// A scheduled run.
    fn tick(&mut self) -> Report {
        self.run_on(Activity::None)
    }

    fn tick_with(&mut self, inputs: &[(Input, &str)]) -> Report {
        self.perform(&self.job(Activity::None, inputs))
    }

    fn tick_after(&mut self, duration: Duration) -> Report {
        self.repo_mut().wait(duration);
        self.tick()
    }

    fn long_ago<T>(&mut self, act: impl FnOnce(&mut Repo) -> T) -> T {
        let repo = self.repo_mut();
        let now = std::mem::replace(&mut repo.now, NOON - DAY * 1000);
        let result = act(repo);
        repo.now = now;
        result
    }

    fn open_many(&mut self, count: usize, item: &Item) -> Vec<u32> {
        (0..count).map(|_| self.repo_mut().open(item.clone())).collect()
    }

    fn merge_parent(&mut self) -> u32 {
        let pull = self.repo_mut().open(Item::pull().labelled("growth:spawn"));
        self.repo_mut().merge(pull);
        pull
    }

    /// A comment, now, by `maintainer` (an owner) or by anyone else (an outsider).
    fn comment(&mut self, number: u32, login: &str, body: &str) {
        let comment = Comment {
            body: Some(body.into()),
            user: Some(User::new(login)),
            author_association: if login == "maintainer" {
                Association::Owner
            } else {
                Association::None
            },
            created_at: Some(self.repo().now),
            ..Comment::default()
        };
        self.repo_mut().edit(number, |item| {
            item.comments = Comments::Listed([item.comments.listed(), &[comment]].concat());
        });
    }

    /// The trigger of something that happens to `number` now.
    fn event(&self, milestone: Milestone, number: u32) -> Activity {
        Activity::Item(Event { at: self.repo().now.whole_second(), milestone, number })
    }

    fn labelled(&self, label: &str) -> Vec<u32> {
        self.repo().items().filter(|item| item.has_label(label)).map(|item| item.number).collect()
    }

    /// The issues that hold the parent's marker as ACE writes it.
    fn seeds_of(&self, parent: u32) -> Vec<u32> {
        let marker = format!("<!-- spawned-from:pr-{parent} -->");
        self.repo().items().filter(|it| it.text().contains(&marker)).map(|it| it.number).collect()
    }

    fn ledger(&self) -> &Item {
        let mut ledgers =
            self.repo().items().filter(|it| it.has_label("ace:ledger") && it.is_open());
        ledgers.next().expect("there is a ledger")
    }

    /// The block as the cohort observer finds it: by its exact delimiters.
    fn state_text(&self) -> &str {
        let (_, rest) = self.ledger().text().split_once("<!-- ACE_STATE\n").unwrap();
        rest.strip_suffix("\nACE_STATE -->").unwrap()
    }

    fn state(&self) -> Value {
        serde_json::from_str(self.state_text()).unwrap()
    }

    fn count(&self, key: &str) -> u64 {
        self.state()["counts"][key].as_u64().unwrap_or(0)
    }

    fn edit_ledger(&mut self, change: impl FnOnce(&str) -> String) {
        let (number, body) = (self.ledger().number, change(self.ledger().text()));
        self.repo_mut().edit(number, |ledger| ledger.body = Some(body));
    }

    fn edit_state(&mut self, change: impl FnOnce(&mut Value)) {
        let (old, mut state) = (self.state_text().to_owned(), self.state());
        change(&mut state);
        self.edit_ledger(|body| body.replace(&old, &format!("{state:#}")));
    }

    /// What the inline workflow does for one event: count it, and rewrite the whole body.
    fn inline_run(&mut self, key: &str) {
        let mut state = self.state();
        state["counts"][key] = (self.count(key) + 1).into();
        state["total_events"] = (state["total_events"].as_u64().unwrap() + 1).into();
        state["updated_at"] = json!(self.repo().now);
        self.edit_ledger(|_| inline_body(&state));
    }

    fn reads(&self) -> usize {
        self.repo().requests.iter().filter(|request| matches!(request, Request::Read(_))).count()
    }

    fn has_written(&self) -> bool {
        self.reads() < self.repo().requests.len()
    }
}

impl Story for Repo {
    fn repo(&self) -> &Repo {
        self
    }

    fn repo_mut(&mut self) -> &mut Repo {
        self
    }
}
