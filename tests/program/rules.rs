//! Rules with more states or more range.

use super::*;

/// The rows of an RLE file, wherever they lie and however they are wrapped.
fn body(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with(['#', 'x']));
    lines.collect::<String>().split('!').next().unwrap().replace('o', "A").replace('b', ".")
}

/// `tests/fixtures/golly/README.md` says how the answers were made.
#[test]
fn each_family_gives_the_answers_that_golly_gave() {
    let (folder, fixtures) =
        (Folder::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/golly"));
    let names: Vec<_> =
        std::fs::read_dir(fixtures.join("start")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert!(names.len() >= 20);
    for name in names {
        let expected = body(&std::fs::read_to_string(fixtures.join("end").join(&name)).unwrap());
        for engine in ["cpu", "gpu"] {
            let mut command = folder.command(&format!("run -g 20 --keep-states -o - --engine {engine} --rules"));
            let found = succeeded(command.arg(&fixtures).arg(fixtures.join("start").join(&name)).finish());
            assert_eq!(body(&found), expected, "{name:?} on {engine}");
        }
    }
}

#[test]
#[ignore = "needs bgolly and its patterns; scripts/check runs it"]
fn each_family_gives_gollys_cells() {
    let folder = Folder::new();
    let compare = |input: &str, algorithm: &str| {
        folder.ok(&format!("run {input} -g 40 --keep-states --verify -o ours.rle"));
        let arguments = "-q -q -s /usr/share/golly/Rules/ -m 40 -o theirs.rle -a";
        succeeded(folder.tool("bgolly", arguments).args([algorithm, input]).finish());
        assert_eq!(body(&folder.read("ours.rle")), body(&folder.read("theirs.rle")), "{input}");
    };
    for (algorithm, rules) in [
        ("Generations", "345/2/4:K90*,70 12/2/3H:T90,70 2-a3/2ci3/50:P90,70"),
        (
            "Larger than Life",
            "R5,C0,M1,S34..58,B34..45,NM:T90,70 R3,C4,M0,S6..12,B8..11,NN:P90,70 R3,C0,M1,S9..18,B12..17,NC:T90,70",
        ),
        ("RuleLoader", "WireWorld:T90,70 LifeHistory:T90,70 Langtons-Loops:P90,70"),
    ] {
        for rule in rules.split(' ') {
            folder.ok(&format!("run --rule {rule} --soup 0.45 -g 2 -o soup.rle"));
            // bgolly's limit is a generation's number.
            folder.write("soup.rle", &folder.read("soup.rle").replace(" Gen=2", ""));
            compare("soup.rle", algorithm);
        }
    }
    for name in
        ["WireWorld/gate-XOR.mcl", "Loops/Perrier-Loop.rle", "Margolus/HPP.rle", "Turmites/TriangularLangtonsAnt.rle"]
    {
        compare(&format!("/usr/share/golly/Patterns/{name}"), "RuleLoader");
    }
}

#[test]
#[ignore = "needs bgolly; scripts/check runs it"]
fn golly_opens_what_we_write_or_we_warn() {
    let folder = Folder::new();
    folder.write(
        "Pair.rule",
        "@RULE Pair\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n011001\n100000\n",
    );
    for (rule, algorithm, warned_of) in [
        ("B3/S23", "HashLife", ""),
        ("B2-a/S12", "HashLife", ""),
        ("B2/S34H", "HashLife", ""),
        ("B2o3p/S2mp3oH", "HashLife", ""),
        ("B0123478/S01234678", "HashLife", ""),
        ("B013/S25", "QuickLife", "mc"),
        ("B3/S23|B36/S125", "HashLife", "rle mc"),
        ("345/2/4", "Generations", ""),
        ("R3,C0,M1,S9..18,B12..17,NC", "Larger than Life", "mc"),
        ("LifeHistory", "RuleLoader", ""),
        ("WireWorld", "RuleLoader", ""),
        ("Pair", "RuleLoader", ""),
        ("JvN29", "JvN", ""),
        ("Nobili32", "JvN", ""),
    ] {
        let rules = if rule == "Pair" { "./" } else { "/usr/share/golly/Rules/" };
        folder.ok(&format!("run --size 40 --rule {rule} --rules . --engine cpu -g 0 -o soup.rle"));
        let open = "run soup.rle --edges open --keep-states --engine cpu";
        let expected = body(&folder.ok(&format!("{open} -g 8 -o -")));
        let formats = if rule == "B3/S23" { "rle rle.gz mc mc.gz cells lif" } else { "rle mc" };
        for format in formats.split(' ') {
            let saved = folder.command(&format!("{open} -g 0 -o ours.{format}")).finish();
            let is_warned = String::from_utf8_lossy(&saved.stderr).contains("Golly cannot open");
            assert_eq!(is_warned, warned_of.contains(format), "{rule} as {format}");
            if !is_warned {
                let arguments = format!("-q -q -s {rules} -m 8 -o theirs.rle -a");
                succeeded(folder.tool("bgolly", &arguments).args([algorithm, &format!("ours.{format}")]).finish());
                assert_eq!(body(&folder.read("theirs.rle")), expected, "{rule} as {format}");
                std::fs::remove_file(folder.path("theirs.rle")).unwrap();
            }
        }
    }
}

#[test]
fn markings_are_dropped_only_on_request_and_where_they_do_not_matter() {
    let folder = Folder::new();
    let next = |rule: &str, cells: &str, options: &str| {
        body(&folder.piped(&format!("run - -g 1 -o - {options}"), &format!("x = 1, y = 1, rule = {rule}\n{cells}!")))
    };
    assert_eq!(next("LifeHistory", "ECA", "--keep-states=false"), "A$A$A");
    assert_eq!(next("LifeHistory", "ECA", ""), ".A$DCB$.A");
    assert_eq!(next("LifeHistory", "2AF$2A", "--keep-states=false"), "ABF$AB");
    assert_eq!(next("LifeSuper", "3I", "--keep-states"), ".I$JIJ$.I");
    assert_eq!(next("LifeSuper", "MOQ", "--keep-states"), "M$O$M");
    assert_eq!(next("LifeInvestigator", "L", "--keep-states=false"), "3A$AMA$3A");
}

#[test]
fn a_rule_file_is_found_and_travels_with_a_pattern_only_if_it_came_with_it() {
    let (folder, rules) = (Folder::new(), Folder::new());
    let table = "@RULE East\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n2000\n";
    rules.write("East.rule", table);
    folder.write("in.rle", "x = 1, y = 1, rule = East\nB!\n");
    folder.refuses("run in.rle -g 1", 1, "East.rule");
    folder.refuses("run --size 9 --rule East -g 1", 2, "East.rule");
    folder.refuses("run in.rle -g 1 --rules absent", 2, "no such folder");
    let named = format!("--rules {}", rules.0.path().display());
    assert_eq!(folder.json(&format!("identify in.rle {named}"))["displacement"], serde_json::json!([1, 0]));
    assert!(!folder.ok(&format!("run in.rle -g 1 -o - {named}")).contains("@RULE"));
    folder.refuses(&format!("run in.rle -g 1 -o out.pbm {named}"), 1, "use .rle or .mc");

    folder.write("in.rle", &format!("x = 1, y = 1, rule = East\nB!\n{table}"));
    folder.ok("run in.rle -g 3 -o out.mc --rule East:T9,9");
    assert!(
        folder
            .ok("run out.mc -g 3 -o -")
            .ends_with(&format!("Pos=-3,0 Gen=6\nx = 1, y = 1, rule = East:T9,9\nB!\n{table}"))
    );
    folder.refuses("run --size 30 --edges sphere --rule Bosco -g 1", 1, "range of 1");
}
