//! What is tried again, and for how long.

use ace_growth::fixture::{Item, Request};

use crate::story::*;

#[test]
fn a_run_waits_two_minutes_at_most_and_writes_nothing_after_a_failed_read() {
    for seed in 0..40 {
        let mut repo = settled_repo();
        repo.merge_parent();
        (repo.faults.rate_limits, repo.faults.failures, repo.faults.seed) = (50, 100, seed);
        let start = repo.now;

        assert!(repo.tick().has_failed());
        assert!(repo.now - start <= MINUTE * 2);
        assert!(!repo.has_written());
    }
}

#[test]
fn a_query_that_times_out_is_asked_again_in_smaller_pages() {
    let mut repo = settled_repo();
    repo.open_many(150, &Item::pull());
    let parent = repo.merge_parent();
    repo.faults.largest_page = Some(13);

    repo.tick();

    assert_eq!(repo.state()["review_load_components"]["ready_pull_requests"], 150);
    assert_eq!(repo.seeds_of(parent).len(), 1);
}

#[test]
fn writes_after_the_tenth_are_a_second_apart() {
    let mut repo = settled_repo();
    repo.open_many(14, &trusted_seed());
    let start = repo.now;

    repo.tick();

    assert_eq!(repo.now - start, SECOND * 5);
}

#[test]
fn a_create_whose_response_is_lost_is_found_and_not_sent_again() {
    let mut repo = settled_repo();
    let parent = repo.merge_parent();
    repo.requests.clear();

    let mut pauses_since_update = 0;
    let report = repo.run_meddling(|repo| {
        pauses_since_update += usize::from(repo.has_written());
        repo.faults.lost_responses = if pauses_since_update == 2 { 100 } else { 0 };
    });

    assert!(matches!(
        repo.requests[..],
        [.., Request::CreateIssue(_), Request::Read(_), Request::UpdateBody(_)]
    ));
    assert_eq!((repo.seeds_of(parent).len(), report.backlog().len()), (1, 0));
}

#[test]
fn a_token_that_can_only_read_is_told_what_it_lacks() {
    let mut repo = settled_repo();
    let parent = repo.merge_parent();
    repo.faults.read_only = true;
    assert!(repo.tick().diagnostics[0].message.contains("the token lacks `issues: write`"));

    repo.faults.read_only = false;
    repo.tick_after(HOUR);
    assert_eq!((repo.seeds_of(parent).len(), repo.count("pull_request:merged")), (1, 1));
}

#[test]
fn no_seed_is_created_unless_the_ledger_was_stored() {
    let mut repo = settled_repo();
    let parent = repo.merge_parent();
    repo.faults.keeps_old_body = true;

    assert_eq!(codes(&repo.tick()), ["ledger-not-stored"]);
    assert_eq!(repo.seeds_of(parent), [0; 0]);
}

#[test]
fn a_ledger_update_is_sent_six_times_with_growing_pauses() {
    for (failures, waited, expected) in [(5, 15_500, vec![]), (6, 15_500, vec!["request-failed"])] {
        let mut repo = settled_repo();
        repo.open(Item::issue(""));
        repo.requests.clear();
        let (start, mut outage) = (repo.now, Some(failures));

        let report = repo.run_meddling(|repo| {
            if repo.reads() == 1 {
                repo.faults.outage += outage.take().unwrap_or(0);
            }
        });

        assert_eq!((codes(&report), (repo.now - start).as_millis()), (expected, waited));
    }
}

#[test]
fn a_spent_budget_fails_at_once_and_says_so() {
    let mut repo = settled_repo();
    repo.faults.points_left = Some(0);

    let report = repo.tick();

    assert!(report.diagnostics[0].message.contains("GitHub's rate limit was reached"));
    assert_eq!(repo.now, NOON + HOUR);
}
