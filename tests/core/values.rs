//! The figures that the inline workflow computes.

use ace_growth::fixture::{Item, Repo};
use ace_growth::host::inputs::Input;
use ace_growth::model::{Activity, Commit, Duration, Milestone};
use serde_json::json;

use crate::story::*;

/// Key, credit before, days, count before, ready/draft/seeds/other, gate, load, credit, mode.
const TABLE: &str = "
push:main               0    0     0  0/0/0/0    open  0      0.343704827  DORMANT
issues:opened           1.5  1     0  1/0/1/3    open  1.8    2.309611595  EXPLORE
issues:closed           7.9  0.25  8  2/1/0/10   open  3.25   8.166640225  GROW
pull_request:opened     12   30    99 4/1/3/20   open  7.75   4.268310208  EXPLORE
pull_request:merged     7.5  10    3  3/2/3/21   open  7      6.498956369  EXPLORE
pull_request:merged     7.5  0     0  8/0/0/0    open  8      9.450000000  GROW
pull_request:closed     3    2     1  21/5/4/32  open  26.25  2.797200710  CONSOLIDATE
watch:star              9    0     15 0/0/2/5    shut  1.5    9.084233897  CONSOLIDATE
fork:created            1.2  365   0  0/4/0/0    open  1      1.067759943  DORMANT";

fn add_open_work(repo: &mut Repo, counts: &str) {
    let mut draft = Item::pull();
    draft.draft = Some(true);
    let kinds = [Item::pull(), draft, Item::issue("").labelled("growth-seed"), Item::issue("")];
    for (item, count) in kinds.iter().zip(counts.split('/')) {
        repo.long_ago(|repo| repo.open_many(count.parse().unwrap(), item));
    }
}

fn trigger(repo: &Repo, key: &str) -> Activity {
    let item = |milestone| repo.event(milestone, 500);
    match key {
        "push:main" => {
            Activity::Push { git_ref: "refs/heads/main".into(), commit: Commit::new("a1") }
        }
        "issues:opened" => item(Milestone::IssueOpened),
        "issues:closed" => item(Milestone::IssueClosed),
        "pull_request:opened" => item(Milestone::PullOpened),
        "pull_request:merged" => item(Milestone::PullMerged),
        "pull_request:closed" => item(Milestone::PullClosed),
        "watch:star" => Activity::Star,
        "fork:created" => Activity::Fork,
        _ => panic!("no event has the key {key}"),
    }
}

#[track_caller]
fn assert_close(actual: &serde_json::Value, expected: f64) {
    assert!((actual.as_f64().unwrap() - expected).abs() < 1e-9, "{actual} is not {expected}");
}

#[test]
fn one_event_gives_the_inline_workflows_values() {
    for row in TABLE.trim().lines() {
        let cells: Vec<_> = row.split_whitespace().collect();
        let number = |column: usize| cells[column].parse::<f64>().unwrap();
        let (key, updated_at) = (cells[0], NOON - Duration::from_secs_f64(number(2) * 86_400.0));
        let mut repo = inline_repo(&json!({
            "credit": number(1), "updated_at": updated_at, "total_events": 100, "counts": { key: number(3) },
        }));
        add_open_work(&mut repo, cells[4]);
        repo.settings.protected = cells[5] == "open";

        let report = repo.run_on(trigger(&repo, key));

        let state = repo.state();
        assert_close(&state["review_load"], number(6));
        assert_close(&state["credit"], number(7));
        assert_close(&state["counts"][key], number(3) + 1.0);
        assert_eq!(state["total_events"], 101, "{row}");
        assert_eq!(report.ledger.unwrap().mode.to_string(), cells[8], "{row}");
    }
}

#[test]
fn each_event_decays_from_its_own_time() {
    let mut repo = inline_repo(&json!({}));
    let first = repo.open(Item::issue(""));
    repo.wait(DAY * 10);
    let second = repo.open(Item::issue(""));
    for issue in [first, second] {
        repo.edit(issue, |issue| issue.add_label("ace:cohort-observer"));
    }

    repo.tick_after(DAY * 10);

    let earned = 0.9 / (1.0 + (-4.0_f64).exp());
    let expected = earned * (-0.7_f64).exp() + earned / 2.0_f64.sqrt() * (-0.35_f64).exp();
    assert_close(&repo.state()["credit"], expected);
}

#[test]
fn the_load_is_stored_with_its_parts() {
    let mut repo = settled_repo();
    add_open_work(&mut repo, "1/2/3/25");
    repo.open(Item::issue("").labelled("ACE:Cohort-Observer"));
    repo.open(Item::issue("").labelled("ace:cohort-observer").labelled("growth-seed"));
    let closed = repo.open(Item::issue("").labelled("ace:ledger").labelled("growth-seed"));
    repo.close(closed);

    repo.tick();

    let parts = json!({
        "model": "live-open-work-v1", "ready_pull_requests": 1, "draft_pull_requests": 2,
        "open_growth_seeds": 4, "other_open_issues": 25, "other_open_issues_capped_at": 20,
    });
    assert_eq!(repo.state()["review_load_components"], parts);
    assert_eq!(repo.state()["review_load"], 5.5);
}

#[test]
fn the_mode_turns_exactly_at_its_thresholds() {
    for (credit, mode) in [(1.999, "DORMANT"), (2.0, "EXPLORE"), (7.999, "EXPLORE"), (8.0, "GROW")]
    {
        let report = inline_repo(&json!({ "credit": credit, "updated_at": NOON })).tick();
        assert_eq!(report.ledger.unwrap().mode.to_string(), mode, "at {credit}");
    }
}

#[test]
fn review_capacity_is_where_credit_halves() {
    let mut repo = inline_repo(&json!({}));
    add_open_work(&mut repo, "26/0/0/0");
    assert_eq!(codes(&repo.clone().tick()), ["credit-vanishing"]);

    let report = repo.perform(&repo.job(Activity::Fork, &[(Input::ReviewCapacity, "26")]));

    assert_close(&repo.state()["credit"], 0.55);
    assert_eq!(report.ledger.as_ref().unwrap().mode.to_string(), "DORMANT");
    assert_eq!(codes(&report), [""; 0]);
}
