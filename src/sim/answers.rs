//! How the in-memory repository answers a read.

use std::collections::{BinaryHeap, HashMap};
use std::ops::Bound::{Excluded, Unbounded};

use super::{Item, Repo, User};
use crate::model::{
    Author, Branch, Commit, Event, Fact, Failure, IssueNumber, IssueRecord, IssueState, Label,
    Milestone, Overview, PullNumber, PullState, WorkflowFile, could_be_ledger,
};
use crate::remote::{Answer, Page, PageRequest, Query, RateBudget, Stream};

/// A place in a list: the update time in seconds where that is the order, and the number.
type Key = (i64, u32);

/// An item as the index behind the lists has it, and as a list then shows it.
#[derive(Clone, Copy)]
struct Listed<'a> {
    indexed: &'a Item,
    shown: &'a Item,
}

/// The repository as its lists see it.
struct Index<'a> {
    repo: &'a Repo,
    /// For each item changed within the lag, what it was before, if it was at all.
    outdated: HashMap<u32, Option<&'a Item>>,
}

impl Repo {
    pub(super) fn answer(&mut self, query: &Query) -> Result<Answer, Failure> {
        let largest =
            query.pages.iter().map(|page| page.size).fold(query.numbers.len(), usize::max);
        if self.faults.largest_page.is_some_and(|limit| largest > limit) {
            return Err(Failure::Overloaded("HTTP 504".to_owned()));
        }
        let index = Index::new(self);
        let mut answer = Answer {
            overview: query.overview.then(|| index.overview()),
            protected: (query.branch.as_ref() == Some(&self.settings.default_branch))
                .then_some(self.settings.protected),
            pages: query.pages.iter().map(|page| index.page(page)).collect::<Result<_, _>>()?,
            facts: if query.overview { self.label_facts() } else { Vec::new() },
            budget: None,
        };
        for &number in &query.numbers {
            match self.item(number) {
                Some(item) => answer.facts.extend(events(item).chain([self.fact(item)])),
                None => answer.facts.push(Fact::Vacant(number)),
            }
        }
        for (request, page) in query.pages.iter().zip(&mut answer.pages) {
            let is_spared = match request.stream {
                Stream::Labels => true,
                Stream::References(_) => self.faults.spares_mentions,
                _ => false,
            };
            if !is_spared && self.faults.strikes(self.faults.empty_pages) {
                *page = Page::default();
            }
        }
        self.faults.points_left = self.faults.points_left.map(|points| points.saturating_sub(1));
        answer.budget =
            self.faults.points_left.map(|remaining| RateBudget { limit: 1000, remaining });
        Ok(answer)
    }

    fn label_facts(&self) -> Vec<Fact> {
        self.settings.labels.iter().cloned().map(Fact::Label).collect()
    }

    fn fact(&self, item: &Item) -> Fact {
        if item.is_pull() {
            return Fact::Pull(PullNumber(item.number), pull_state(item));
        }
        let login = item.user.as_ref().map_or("", |user| &user.login);
        let record = IssueRecord {
            number: IssueNumber(item.number),
            state: item.closed_at().map_or(IssueState::Open, IssueState::Closed),
            author: Author {
                association: item.author_association,
                is_ours: login == self.viewer || User::is_automation(item.user.as_ref()),
                is_app: login.ends_with("[bot]"),
            },
            labels: item.labels(),
            title: &item.title,
            body: item.text(),
        };
        Fact::Issue(record.into())
    }
}

impl<'a> Index<'a> {
    fn new(repo: &'a Repo) -> Self {
        let as_of = repo.now - repo.faults.list_lag;
        let recent = repo.journal.iter().rev().take_while(|(at, ..)| *at > as_of);
        let outdated = recent.map(|(_, number, before)| (*number, before.as_ref())).collect();
        Self { repo, outdated }
    }

    fn listed(&self, item: &'a Item) -> Option<Listed<'a>> {
        let indexed = self.outdated.get(&item.number).copied().unwrap_or(Some(item))?;
        Some(Listed { indexed, shown: if self.repo.faults.stale_content { indexed } else { item } })
    }

    /// A total lags as its list does, but includes what the list omits.
    fn total(&self, stream: &Stream) -> usize {
        let listed = self.repo.items().filter_map(|item| self.listed(item));
        listed.filter(|it| belongs(stream, it.indexed)).count()
    }

    fn overview(&self) -> Overview {
        let settings = &self.repo.settings;
        Overview {
            is_archived: settings.archived,
            has_issues: settings.has_issues,
            stars: settings.stars,
            forks: settings.forks,
            open_issues: self.total(&Stream::Headings),
            default_branch: Some(Branch {
                name: settings.default_branch.clone(),
                head: Commit::new(&settings.head),
            }),
            workflow: settings
                .workflow
                .clone()
                .map_or(WorkflowFile::Unavailable, WorkflowFile::Text),
        }
    }

    fn page(&self, PageRequest { stream, after, size }: &PageRequest) -> Result<Page, Failure> {
        if *stream == Stream::Labels {
            let facts = self.repo.label_facts();
            return Ok(Page { length: facts.len(), facts, ..Page::default() });
        }
        let after = after.as_deref().map(|cursor| {
            let key = cursor
                .split_once('/')
                .and_then(|(at, n)| Some((at.parse().ok()?, n.parse().ok()?)));
            key.ok_or_else(|| Failure::Rejected("not a valid cursor".to_owned()))
        });
        let mut entries = self.entries(stream, after.transpose()?, size + 1);
        let has_next = entries.len() > *size;
        entries.truncate(*size);
        let last = entries.last();
        Ok(Page {
            facts: entries.iter().flat_map(|it| self.facts(stream, *it)).collect(),
            length: entries.len(),
            total: if *stream == Stream::Sweep { self.total(stream) } else { 0 },
            highest: entries.iter().map(|it| it.shown.number).max().unwrap_or(0),
            reached: last.map(|it| it.shown.updated_at()),
            next: last.filter(|_| has_next).map(|it| {
                let (seconds, number) = key(stream, it.indexed);
                format!("{seconds}/{number}")
            }),
        })
    }

    /// Numbers rise with time, so their order stands in for the order of creation.
    fn entries(&self, stream: &Stream, after: Option<Key>, count: usize) -> Vec<Listed<'a>> {
        let repo = self.repo;
        let last_number = after.map_or(0, |(_, number)| number);
        let member = |item: &'a Item| {
            let listed = self.listed(item).filter(|it| belongs(stream, it.indexed))?;
            (!repo.faults.omitted.contains(&item.number)).then_some(listed)
        };
        match stream {
            &Stream::References(PullNumber(pull)) => {
                let mentions = repo.mentions.range((Excluded((pull, last_number)), Unbounded));
                let sources = mentions.take_while(|(target, _)| *target == pull);
                sources
                    .filter_map(|&(_, source)| self.listed(repo.item(source)?))
                    .take(count)
                    .collect()
            }
            Stream::ChangedIssues
            | Stream::ChangedPulls
            | Stream::NewestIssues
            | Stream::NewestPulls => {
                let is_later =
                    |it: &Listed<'_>| after.is_none_or(|after| key(stream, it.indexed) < after);
                let members = repo.items().filter_map(member).filter(is_later);
                let mut keys: BinaryHeap<_> = members.map(|it| key(stream, it.indexed)).collect();
                let newest = std::iter::from_fn(|| keys.pop()).take(count);
                newest.filter_map(|(_, number)| self.listed(repo.item(number)?)).collect()
            }
            _ => {
                let rest = repo.items.range((Excluded(last_number), Unbounded));
                rest.filter_map(|(_, item)| member(item)).take(count).collect()
            }
        }
    }

    fn facts(&self, stream: &Stream, Listed { indexed, shown }: Listed<'_>) -> Vec<Fact> {
        let number = IssueNumber(shown.number);
        match stream {
            Stream::Observers(_) => vec![Fact::Observer(number)],
            Stream::Headings => {
                vec![Fact::Heading {
                    number,
                    could_be_ledger: could_be_ledger(&shown.title, &shown.labels()),
                }]
            }
            // These lists say no more about a pull request than that it is in them.
            Stream::Parents(_) | Stream::OpenPulls => vec![self.repo.fact(indexed)],
            Stream::ChangedIssues | Stream::ChangedPulls | Stream::NewestPulls => {
                events(shown).chain([self.repo.fact(shown)]).collect()
            }
            &Stream::References(pull) => vec![Fact::Reference(pull, number), self.repo.fact(shown)],
            Stream::Labels | Stream::Labelled(_) | Stream::Sweep | Stream::NewestIssues => {
                vec![self.repo.fact(shown)]
            }
        }
    }
}

fn belongs(stream: &Stream, item: &Item) -> bool {
    let is_issue = !item.is_pull();
    match stream {
        Stream::Labels => false,
        Stream::Labelled(label) => is_issue && item.has_label(label),
        Stream::Observers(label) => is_issue && item.is_open() && item.has_label(label),
        Stream::Parents(label) => item.merged_at().is_some() && item.has_label(label),
        Stream::OpenPulls => !is_issue && item.is_open(),
        Stream::ChangedPulls | Stream::NewestPulls => !is_issue,
        Stream::Headings => is_issue && item.is_open(),
        Stream::ChangedIssues | Stream::Sweep | Stream::NewestIssues | Stream::References(_) => {
            is_issue
        }
    }
}

fn key(stream: &Stream, item: &Item) -> Key {
    let is_by_update = matches!(stream, Stream::ChangedIssues | Stream::ChangedPulls);
    (if is_by_update { item.updated_at().unix_seconds() } else { 0 }, item.number)
}

fn pull_state(pull: &Item) -> PullState {
    match pull.merged_at() {
        Some(merged_at) if pull.labels().has(Label::Spawn) => PullState::Parent { merged_at },
        None if pull.is_open() => PullState::open(pull.draft == Some(true)),
        _ => PullState::Settled,
    }
}

fn events(item: &Item) -> impl Iterator<Item = Fact> {
    let (opening, ending) = match (item.is_pull(), item.merged_at()) {
        (false, _) => (Milestone::IssueOpened, Milestone::IssueClosed),
        (true, None) => (Milestone::PullOpened, Milestone::PullClosed),
        (true, Some(_)) => (Milestone::PullOpened, Milestone::PullMerged),
    };
    [(opening, Some(item.created_at()), &item.user), (ending, item.closed_at(), &item.closed_by)]
        .into_iter()
        .filter(|(_, _, actor)| !User::is_automation(actor.as_ref()))
        .filter_map(|(milestone, at, _)| Event::new(milestone, item.number, at).map(Fact::Event))
}
