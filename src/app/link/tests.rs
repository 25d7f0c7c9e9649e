use super::*;

fn refusal(fragment: &str) -> String {
    Link::parse(fragment).unwrap_err().to_string()
}

/// Links of version 1 must open in every later release. Python's `zlib` and `urllib` made these.
#[test]
fn links_of_the_first_version_open() {
    let glider = Some(Subject::Text("x = 3, y = 3\nbo$2bo$3o!".to_owned()));
    for fragment in [
        "rle=x+%3D+3%2C+y+%3D+3%0Abo%242bo%243o%21",
        "rle=x%20=%203,%20y%20=%203%0Abo$2bo$3o!",
        "v=1&z=eJyrULBVMNZRqARRXEn5KkZAbJyvCABAMQWH",
    ] {
        assert_eq!(Link::parse(fragment).unwrap().subject, glider, "{fragment}");
    }
    let all = "v=1&soup=0.25&rule=B3/S23:T64+3,64&seed=9&symmetry=D2+&vary=disc&generation=1e3&engine=cpu&speed=max\
        &view=-5,7,80.5&paused&embed";
    let view = Some(LinkedView { centre: Point::new(-5, 7), span: 80.5 });
    let cues =
        Cues { generation: Some(1000), view, speed: Some(Speed::Max), engine: Some(EngineKind::Cpu), is_paused: true };
    let expected = Link {
        subject: Some(Subject::Soup(0.25)),
        rule: Some("B3/S23:T64+3,64".to_owned()),
        seed: Some(9),
        symmetry: "D2+".parse().ok(),
        vary: Some(Variation::Disc),
        cues,
    };
    assert_eq!(Link::parse(all).unwrap(), expected);
    assert_eq!(Link::parse(&expected.fragment().unwrap()).unwrap(), expected);
}

#[test]
fn any_text_survives_and_only_a_long_one_is_compressed() {
    let hostile = "#N <b>\"a&b=c\" + 100% $(x) 生命\no!";
    for (text, key) in [("o!".to_owned(), "&rle="), (hostile.to_owned(), ""), (hostile.repeat(50), "&z=")] {
        let link = Link { subject: Some(Subject::Text(text)), ..Link::default() };
        let fragment = link.fragment().unwrap();
        assert!(fragment.contains(key) && !fragment.contains(['<', '"', '$', '#', ' ', '\n', '(']), "{fragment}");
        assert_eq!(Link::parse(&fragment).unwrap(), link);
    }
}

#[test]
fn a_link_is_told_from_a_pattern() {
    for text in ["https://example.org/life/#pattern=glider", " #pattern=glider\r\n", "<http://a/?b#pattern=glider>"] {
        assert_eq!(Link::fragment_in(text), Some("pattern=glider"), "{text}");
    }
    for text in ["#C see http://a/#rle=o!\no!", "#r 23/3", "a#rle=1.rle", "https://example.org/#top", "#rle=\no!"] {
        assert_eq!(Link::fragment_in(text), None, "{text}");
    }
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    let long = Link { subject: Some(Subject::Text("bo$2bo$3o$".repeat(99))), ..Link::default() }.fragment().unwrap();
    let bomb = Link { subject: Some(Subject::Text("b".repeat(MOST_TEXT + 1))), ..Link::default() }.fragment().unwrap();
    for (fragment, cause) in [
        ("colour=red&v=2", "later version"),
        ("patern=glider", "\"patern\" is not known"),
        ("pattern=glider&rle=o!", "only one of"),
        ("seed=1&seed=2", "seed twice"),
        ("view=1,2,NaN", "view=1,2,NaN"),
        ("view=9223372036854775807,0,1", "middle cell"),
        ("soup=35", "from 0 to 1"),
        ("paused=false", "no value"),
        (&bomb, "16 MiB"),
        (&format!("rle={}", "o".repeat(MOST_CHARACTERS)), "1,000,000 characters"),
    ] {
        assert!(refusal(fragment).contains(cause), "{}", refusal(fragment));
    }
    for end in "v=1&z=a".len()..long.len() {
        assert!(refusal(&long[..end]).contains("cut short"), "{end}");
    }
}
