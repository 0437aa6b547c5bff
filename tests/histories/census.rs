//! An ordinary run does not reread old seeds and parents, and still ends where a full read does.

use std::sync::LazyLock;

use ace_growth::fixture::{Faults, Item, Repo, Request};
use ace_growth::host::inputs::Input;
use ace_growth::model::Association;
use ace_growth::remote::{Ask, ItemList, List, PageRequest, Shape};
use ace_growth::report::Report;
use fastrand::Rng;

use crate::history::{Climate, draw_faults};
use crate::oracle::parentage::{is_parent, marker, named_parent};
use crate::seeded::{Dice, Features, for_each_history};
use crate::story::*;

/// Served parents and other merged work from years ago, too far back for a scan's first page.
static OLD_REPO: LazyLock<Repo> = LazyLock::new(|| {
    let mut repo = new_repo();
    repo.long_ago(|repo| {
        for serial in 0..8 {
            let parent = repo.merge_parent();
            repo.tick_after(HOUR);
            if serial % 4 != 0 {
                repo.close(repo.seeds_of(parent)[0]);
            }
            let other = repo.open(Item::pull());
            repo.merge(other);
            repo.open(Item::issue("").by(Association::Member));
        }
        repo.wait(DAY);
        for item in [Item::pull(), Item::issue("")] {
            repo.open_many(21, &item).into_iter().for_each(|number| repo.close(number));
        }
    });
    repo.tick();
    repo.tick_after(HOUR);
    repo
});

#[test]
fn the_next_run_finds_every_change_to_old_seeds_and_parents() {
    let least_shares = [("a census reused", 40), ("a change that keeps the totals", 30)];
    for_each_history(&least_shares, |mut rng| {
        let (mut repo, mut features) = (OLD_REPO.clone(), Features::new());
        repo.latency = SECOND * 2;
        for _ in 0..2 {
            let totals_before = totals(&repo);
            let changes = rng.among(&[0, 1, 1, 2]);
            for _ in 0..changes {
                change(&mut repo, &mut rng);
                repo.wait(SECOND * rng.among(&[0, 20, 1500]));
            }
            let keeps_totals = changes > 0 && totals(&repo) == totals_before;
            features.extend(keeps_totals.then_some("a change that keeps the totals"));
            // A run that misses a change must not vouch for it to the next.
            if rng.one_in(3) {
                repo.faults = draw_faults(&mut rng, &repo, Climate::Unreliable);
                repo.tick();
                repo.faults = Faults::default();
            }
            repo.wait(SECOND * rng.among(&[0, 20, 1500]));

            let mut twin = repo.clone();
            let (ordinary, full) = (repo.tick(), twin.tick_with(&[(Input::FullScan, "true")]));
            assert_eq!(ending(&repo, &ordinary), ending(&twin, &full), "{ordinary}\n{full}");
            assert!(has_read_all_parents(&twin));
            features.extend((!has_read_all_parents(&repo)).then_some("a census reused"));
        }
        features
    });
}

/// One change, or a pair of which one raises a total and the other lowers it.
fn change(repo: &mut Repo, rng: &mut Rng) {
    let mut pick = |wanted: fn(&Item) -> bool| {
        rng.choice(repo.items().filter(|it| wanted(it)).map(|it| it.number).collect::<Vec<_>>())
    };
    let (Some(parent), Some(other_pull), Some(seed), Some(other_issue)) = (
        pick(is_parent),
        pick(|it| it.merged_at().is_some() && !is_parent(it)),
        pick(is_seed),
        pick(|it| it.author_association == Association::Member && !is_seed(it)),
    ) else {
        return;
    };
    let is_pair = rng.bool();
    match rng.u8(..9) {
        0 | 1 => {
            repo.edit(other_pull, |pull| pull.add_label("growth:spawn"));
            if is_pair {
                repo.edit(parent, |pull| pull.remove_label("growth:spawn"));
            }
        }
        2 => repo.edit(parent, |pull| pull.remove_label("growth:spawn")),
        3..6 => {
            match rng.u8(..3) {
                0 => repo.delete(seed),
                1 => repo.transfer(seed),
                _ => repo.edit(seed, |seed| seed.remove_label("growth-seed")),
            }
            if is_pair {
                repo.edit(other_issue, |issue| issue.add_label("growth-seed"));
            }
        }
        6 => repo.edit(seed, |seed| seed.body = Some("A better task".into())),
        7 => repo.edit(seed, |seed| seed.body = Some(marker(parent))),
        _ => repo.edit(seed, |_| ()),
    }
}

fn is_seed(item: &Item) -> bool {
    item.has_label("growth-seed")
}

fn totals(repo: &Repo) -> [usize; 2] {
    [is_parent, is_seed].map(|wanted| repo.items().filter(|it| wanted(it)).count())
}

/// Every seed with the parent that it names, and what the run said of the rest.
fn ending(repo: &Repo, report: &Report) -> impl PartialEq + std::fmt::Debug + use<> {
    let seeds = repo.items().filter(|it| is_seed(it)).map(|it| (it.number, named_parent(it)));
    let seeds: Vec<_> = seeds.collect();
    (seeds, report.backlog(), report.has_failed(), report.outcomes.clone())
}

fn has_read_all_parents(repo: &Repo) -> bool {
    let lists_parents = |ask: &Ask| {
        let Ask::Page(PageRequest { list: List::Items(items), .. }) = ask else { return false };
        matches!(items, ItemList { shape: Shape::Merge, label: Some(_), .. })
    };
    repo.requests
        .iter()
        .any(|it| matches!(it, Request::Read(asks) if asks.iter().any(lists_parents)))
}
