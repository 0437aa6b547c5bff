//! What a person does to a fixture in the playground.

use ace_growth::fixture::{Comments, Fixture, Options};
use ace_growth::playground::{Act, ActError, Role, with_box_toggled};

use crate::story::NOON;

fn perform(act: Act, fixture: &str) -> Result<Fixture, ActError> {
    act.perform(Fixture::open(fixture.as_bytes(), Options::default()).unwrap(), NOON)
}

#[test]
fn boxes_are_counted_as_github_draws_them() {
    let body = "`- [ ] code`\r\n\r\n- [X] first\r\n\r\n```\n- [ ] block\n```\n> 1. [ ] second";
    assert_eq!(with_box_toggled(body, 0), Some(body.replace("[X] first", "[ ] first")));
    assert_eq!(with_box_toggled(body, 1), Some(body.replace("[ ] second", "[x] second")));
    assert_eq!(with_box_toggled(body, 2), None);
}

#[test]
fn a_comment_follows_the_known_ones_and_moves_the_update_time() {
    for (earlier, expected) in [(r#"[{"body": "old"}]"#, vec!["old", "new"]), ("3", vec!["new"])] {
        let act = Act::Comment { number: 5, by: Role::Newcomer, body: "new".to_owned() };
        let fixture = perform(act, &format!(r#"[{{"number": 5, "comments": {earlier}}}]"#));
        let item = &fixture.unwrap().issues[0];
        let Comments::Listed(comments) = &item.comments else { panic!("only a count: {item:?}") };
        let bodies: Vec<_> = comments.iter().filter_map(|it| it.body.as_deref()).collect();
        assert_eq!((bodies, item.updated_at()), (expected, NOON));
    }
}

#[test]
fn an_act_on_nothing_is_refused() {
    let toggle = |number| perform(Act::ToggleBox { number, index: 0 }, r#"[{"number": 5}]"#).err();
    assert_eq!(toggle(4), Some(ActError::NoItem(4)));
    assert_eq!(toggle(5), Some(ActError::NoBox(5)));
}
