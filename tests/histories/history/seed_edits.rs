//! What maintainers do to the seeds that ACE created, and to the limit on them.

use super::History;
use super::community::is_persons_issue;
use crate::oracle::parentage::marker;
use crate::seeded::Dice;

impl History {
    pub(super) fn edit_seeds(&mut self) {
        let seeds = self.parentage.seeds.iter().filter(|(_, it)| self.repo.item(**it).is_some());
        let seeds: Vec<_> = seeds.map(|(&parent, &seed)| (parent, seed)).collect();
        match (self.rng.u8(..9), self.rng.choice(seeds)) {
            (0, Some((parent, seed))) => {
                self.repo.delete(seed);
                self.parentage.seeds.remove(&parent);
                self.note("a deleted seed", true);
            }
            (1, Some((_, seed))) => {
                self.repo.transfer(seed);
                self.note("a transferred seed", true);
            }
            (2 | 3, Some((_, seed))) => self.repo.edit(seed, |it| it.remove_label("growth-seed")),
            (4, Some((parent, seed))) => {
                self.repo.edit(seed, |it| it.body = Some(it.text().replace(&marker(parent), "")));
            }
            (5, Some((_, seed))) => self.repo.edit(seed, |it| {
                (it.title, it.body) = ("A better title".into(), Some("A better task".into()));
            }),
            (6, _) if self.rng.one_in(3) => {
                self.max_open_seeds = self.rng.bool().then(|| self.rng.usize(1..8));
            }
            (7, _) => self.pick(is_persons_issue).into_iter().for_each(|spam| {
                self.repo.delete(spam);
                self.books.erase(|event| event.number == spam);
            }),
            _ => _ = self.tick_box(),
        }
        self.parentage.note_lost_traces(&self.repo);
    }
}
