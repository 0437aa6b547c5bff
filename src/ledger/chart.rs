//! The credit and the load of the last thirty days, and their Mermaid chart.

use itertools::Itertools;

use crate::model::words::Word;
use crate::model::{DAY, Time};

const DAYS: i32 = 30;

/// A hand-edited credit can have three hundred digits.
const MAX_CHARTED: f64 = 1e6;

/// Wide enough for thirty dates. The colours read on a light page and on a dark one.
const STYLE: &str = r##"%%{init: {"xyChart": {"width": 1200, "height": 340, "xAxis": {"labelFontSize": 11}}, "themeVariables": {"xyChart": {"plotColorPalette": "#9aa7b466, #2da44e"}}}}%%"##;

/// The last figures of one day.
#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    date: Time,
    credit: f64,
    load: f64,
}

pub fn record(history: &mut Vec<Day>, now: Time, credit: f64, load: f64) {
    let date = now.midnight();
    let window = date - DAY * (DAYS - 1)..date;
    history.retain(|day| window.contains(&day.date));
    // As it is stored, so that the next run draws the same chart.
    let credit = (credit.min(MAX_CHARTED) * 100.0).round() / 100.0;
    history.push(Day { date, credit, load });
}

pub fn draw(history: &[Day]) -> String {
    let mut points = history.iter().map(|day| (day.date.month_and_day(), day)).collect_vec();
    if let [(_, today)] = points[..] {
        // A line needs two points.
        points.push(("now".to_owned(), today));
    }
    let names = points.iter().map(|(name, _)| format!("\"{name}\"")).join(", ");
    let series = |value: fn(&Day) -> f64| {
        points.iter().map(|(_, day)| format!("{:.2}", value(day))).join(", ")
    };
    let highest = history.iter().map(|day| day.credit.max(day.load)).fold(1.0, f64::max).ceil();
    [
        format!("```mermaid\n{STYLE}\nxychart-beta"),
        "  title \"Credit (line) and review load (bars)\"".to_owned(),
        format!("  x-axis [{names}]"),
        format!("  y-axis 0 --> {highest}"),
        format!("  bar [{}]", series(|day| day.load)),
        format!("  line [{}]\n```", series(|day| day.credit)),
    ]
    .join("\n")
}

/// `2027-01-02:3.25:1.80`: the day, its credit and its load.
impl Word for Day {
    fn spell(&self) -> String {
        format!("{}:{:.2}:{:.2}", self.date.date(), self.credit, self.load)
    }

    fn read(word: &str) -> Option<Self> {
        let (date, credit, load) = word.split(':').collect_tuple()?;
        let figure = |text: &str| text.parse().ok().filter(|figure: &f64| figure.is_finite());
        Some(Self { date: Time::from_date(date)?, credit: figure(credit)?, load: figure(load)? })
    }
}
