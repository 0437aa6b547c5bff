//! Reads what can matter, and no more.
//!
//! Each round asks what the facts so far leave open, until nothing is. An ordinary run takes one
//! round; only one that is about to create, adopt, reopen or refuse pays to `confirm`.

mod confirm;
mod history;
mod walk;

use self::history::History;
use self::walk::{End, Walks};
use crate::ledger::{self, Coverage, Ledger, Recovery};
use crate::model::{Facts, Failure, Label, Overview, Permission, Route};
use crate::problem::Problem;
use crate::remote::retrying::Retrying;
use crate::remote::{Answer, PAGE_SIZE, Query, RateBudget, Stream};
use crate::run::job::Job;
use crate::seeds::descendants::Lineage;
use crate::seeds::gate::Gate;

const READING: &str = "read the repository";

/// All that a plan rests on. One exists only if every read that it needs was complete.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub overview: Overview,
    pub facts: Facts,
    pub gate: Gate,
    /// `None` only after a search for it.
    pub ledger: Option<Ledger>,
    /// The ledger's, or a fresh one.
    pub recovery: Recovery,
    /// If the gate is open, its first five outstanding parents are confirmed.
    pub lineage: Lineage,
    pub coverage: Coverage,
}

struct Findings {
    ledger: Option<Ledger>,
    recovery: Recovery,
    lineage: Lineage,
}

/// A reading in progress.
#[derive(Debug)]
pub struct Survey<'a> {
    job: &'a Job,
    overview: Overview,
    facts: Facts,
    walks: Walks,
    /// Unknown until the default branch, by its right name, has been read.
    protected: Option<bool>,
    budget: Option<RateBudget>,
}

impl<'a> Survey<'a> {
    /// The first round trip, which asks for all that an ordinary run needs.
    pub async fn begin(link: &mut Retrying<'_>, job: &'a Job) -> Result<Self, Problem> {
        let (facts, walks) = (Facts::default(), Walks::default());
        let mut query = Query {
            overview: true,
            workflow: job.workflow().cloned(),
            branch: job.likely_branch.clone(),
            pages: standing_streams(&facts).filter_map(|it| walks.next(it, PAGE_SIZE)).collect(),
            numbers: unconfirmed(&facts, job.trigger.subject),
        };
        query.pages.extend(history::first_pages(&walks));
        let mut answer = link.read(&query).await.map_err(read_failed)?;
        let overview = answer.overview.take().expect("a remote answers all of a query");
        let protected = overview.default_branch.is_none().then_some(false);
        let mut survey = Self { job, overview, facts, walks, protected, budget: None };
        survey.absorb(&query, answer);
        Ok(survey)
    }

    pub fn overview(&self) -> &Overview {
        &self.overview
    }

    pub async fn complete(mut self, link: &mut Retrying<'_>) -> Result<Snapshot, Problem> {
        let mut history = History::default();
        loop {
            let mut query = self.standing_query();
            if let Some(findings) = self.ask_on(&mut history, &mut query)? {
                let Findings { ledger, recovery, lineage } = findings;
                let (gate, coverage) = (self.gate(), history.coverage(&self, &recovery.read));
                let Self { overview, facts, .. } = self;
                return Ok(Snapshot { overview, facts, gate, ledger, recovery, lineage, coverage });
            }
            match link.read(&query).await {
                Ok(answer) if query.branch.is_some() && answer.protected.is_none() => {
                    return Err(read_failed(Failure::Denied(Permission::ReadContents)));
                }
                Ok(answer) => self.absorb(&query, answer),
                Err(Failure::Rejected(_)) if history.drop_stored_cursor(&mut self) => {}
                Err(failure) => return Err(read_failed(failure)),
            }
        }
    }

    /// Adds the open questions to `query`. Each stage rests on the one before: the ledger says how
    /// far back to read, and only the whole reading says which parents to confirm.
    fn ask_on(
        &mut self,
        history: &mut History,
        query: &mut Query,
    ) -> Result<Option<Findings>, Problem> {
        if !self.walks.has_ended(&self.labelled(Label::Ledger)) || !confirm::ledger(self, query)? {
            return Ok(None);
        }
        let ledger = ledger::identify(&self.facts, self.job.now)?;
        let recovery = self.recovery(ledger.as_ref());

        history.extend(self, &recovery.read, query);
        let queued = recovery.unlabelled.iter().map(|issue| issue.0);
        query.numbers.extend(unconfirmed(&self.facts, queued));
        confirm::ledger_is_current(self, ledger.as_ref(), query);
        if !query.is_empty() {
            return Ok(None);
        }

        let since = self.job.config.spawn_since;
        let lineage = Lineage::trace(&self.facts, &recovery.known_seeds(), since);
        confirm::descendants(self, &recovery, &lineage, query)?;
        confirm::ledger_is_current(self, ledger.as_ref(), query);
        Ok(query.is_empty().then_some(Findings { ledger, recovery, lineage }))
    }

    /// What every run reads whole.
    fn standing_query(&self) -> Query {
        let labels = self.facts.missing_labels().next().map(|_| Stream::Labels);
        let streams = standing_streams(&self.facts).chain(labels);
        Query {
            branch: self.default_branch().filter(|_| self.protected.is_none()).map(str::to_owned),
            pages: streams.filter_map(|stream| self.walks.next(stream, PAGE_SIZE)).collect(),
            ..Query::default()
        }
    }

    fn absorb(&mut self, query: &Query, answer: Answer) {
        if query.branch.as_deref() == self.default_branch() {
            self.protected = self.protected.or(answer.protected);
        }
        self.budget = answer.budget.or(self.budget);
        for (request, page) in query.pages.iter().zip(answer.pages) {
            self.walks.advance(request, &page);
            self.facts.learn(request.stream.route(), page.facts);
        }
        self.facts.learn(Route::ByNumber, answer.facts);
    }

    /// Whether an unfiltered list ended in an empty page although it is known to hold more.
    fn is_cut_short(&self, stream: &Stream) -> bool {
        let walk = self.walks.get(stream);
        let has_items = match stream {
            Stream::ChangedPulls => self.facts.pulls().next().is_some(),
            _ => self.facts.issues().next().is_some() || self.overview.open_issues > 0,
        };
        walk.end == Some(End::EmptyPage) && (walk.cursor.is_some() || has_items)
    }

    fn default_branch(&self) -> Option<&str> {
        self.overview.default_branch.as_ref().map(|branch| branch.name.as_str())
    }

    fn labelled(&self, label: Label) -> Stream {
        Stream::Labelled(self.facts.spelling(label).to_owned())
    }

    fn gate(&self) -> Gate {
        Gate { protected: self.protected == Some(true), enabled: self.job.config.is_opted_in() }
    }

    fn recovery(&self, ledger: Option<&Ledger>) -> Recovery {
        let state = ledger.map(|ledger| &ledger.state);
        let stored = state.and_then(|state| state.recovery.clone());
        stored.unwrap_or_else(|| {
            Recovery::starting_at(state.map_or(self.job.now, |it| it.updated_at))
        })
    }
}

/// A label filter may heed case, so a stream is read afresh if the repository spells it otherwise.
fn standing_streams(facts: &Facts) -> impl Iterator<Item = Stream> {
    let spelling = |label| facts.spelling(label).to_owned();
    [
        Stream::Labelled(spelling(Label::Ledger)),
        Stream::Labelled(spelling(Label::Seed)),
        Stream::Observers(spelling(Label::Observer)),
        Stream::Parents(spelling(Label::Spawn)),
        Stream::OpenPulls,
    ]
    .into_iter()
}

/// Those of `numbers` that have not been read by number, and can be.
fn unconfirmed(facts: &Facts, numbers: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let is_graphql_int = |number: u32| number > 0 && i32::try_from(number).is_ok();
    let is_wanted = |&number: &u32| facts.route_to(number) != Some(Route::ByNumber);
    numbers.into_iter().filter(|&number| is_graphql_int(number)).filter(is_wanted).collect()
}

fn read_failed(failure: Failure) -> Problem {
    Problem::from_failure(READING, failure)
}
