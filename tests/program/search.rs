//! `search`, and what `identify` and `run` say of growth and lifespans.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{Finish, Folder};

/// A report without its rate, which is never the same twice.
fn haul(folder: &Folder, arguments: &str) -> Value {
    let mut report = folder.json(&format!("search {arguments}"));
    report.as_object_mut().unwrap().remove("soups_per_second").unwrap();
    report
}

fn count_of(report: &Value, apgcode: &str) -> f64 {
    let object = report["objects"].as_array().unwrap().iter().find(|object| object["apgcode"] == apgcode);
    object.map_or(0.0, |object| object["count"].as_f64().unwrap())
}

#[test]
fn any_number_of_threads_finds_catagolues_shares() {
    let folder = Folder::new();
    let [one, several] = [1, 3]
        .map(|threads| haul(&folder, &format!("--soups 600 --root k_test --threads {threads} --csv {threads}.csv")));
    assert_eq!(one, several);
    assert_eq!(folder.read("1.csv"), folder.read("3.csv"));
    assert_eq!(folder.read("1.csv").lines().count(), 601);
    let total: f64 = one["objects"].as_array().unwrap().iter().map(|object| object["count"].as_f64().unwrap()).sum();
    assert!((19.0..25.0).contains(&(total / 600.0)), "{total}");
    for (apgcode, share) in [("xs4_33", 0.3089), ("xp2_7", 0.2868), ("xs6_696", 0.1637), ("xq4_153", 0.0878)] {
        assert!((count_of(&one, apgcode) / total - share).abs() < 0.02, "{apgcode}");
    }
}

#[test]
fn a_killed_search_carries_on_with_nothing_counted_twice() {
    let folder = Folder::new();
    let options = "--root k_test --threads 1";
    let soups_kept = || {
        let state: Value = serde_json::from_slice(&std::fs::read(folder.path("state")).ok()?).unwrap();
        state["haul"]["soups"].as_u64().filter(|&soups| soups > 0)
    };
    for _ in 0..2 {
        let before = soups_kept();
        let mut child =
            folder.command(&format!("search --soups 1e9 {options} --state state --csv resumed.csv")).spawn().unwrap();
        let started = Instant::now();
        while soups_kept() <= before && started.elapsed() < Duration::from_secs(120) {
            std::thread::sleep(Duration::from_millis(20));
        }
        let second = folder.command(&format!("search --soups 9 {options} --state state")).finish();
        child.kill().unwrap();
        child.finish();
        crate::assert_failed(&second, 1, "another search is using");
    }
    let soups = soups_kept().unwrap() + 50;
    let resumed = haul(&folder, &format!("--soups {soups} --state state --csv resumed.csv"));
    assert_eq!(resumed, haul(&folder, &format!("--soups {soups} --root k_test --csv whole.csv")));
    assert_eq!(folder.read("resumed.csv"), folder.read("whole.csv"));
    folder.refuses("search --soups 9 --root k_other --state state", 2, "another search");
    assert_eq!(folder.names(), ["resumed.csv", "state", "state.rows", "whole.csv"]);
}

#[test]
fn a_search_leaves_the_files_beside_its_state_alone() {
    let folder = Folder::new();
    folder.write("my.lock", "mine");
    folder.write("my.rows", "mine");
    for soups in [3, 5] {
        folder.ok(&format!("search --soups {soups} --root k_test --state my --csv rows.csv"));
    }
    assert_eq!([folder.read("my.lock"), folder.read("my.rows")], ["mine", "mine"]);
    assert_eq!(folder.read("rows.csv").lines().count(), 6);
}

#[cfg(unix)]
#[test]
fn an_endless_soup_holds_its_state_under_every_name_and_stops_at_a_signal() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        std::os::unix::fs::symlink("state", folder.path("link")).unwrap();
        let search = "search --rule B2/S --size 1024 --edges torus --soups 100 --state";
        let child = folder.command(&format!("{search} state")).spawn().unwrap();
        let started = Instant::now();
        while !folder.path("state").exists() && started.elapsed() < Duration::from_secs(120) {
            std::thread::sleep(Duration::from_millis(20));
        }
        let second = folder.command(&format!("{search} link")).finish();
        std::thread::sleep(Duration::from_millis(500));
        folder.tool("sh", "-c").arg(format!("kill -{signal} {}", child.id())).finish();
        crate::assert_failed(&child.finish(), 1, "interrupted");
        crate::assert_failed(&second, 1, "another search is using");
        assert_eq!(folder.names(), ["link", "state"]);
    }
}

#[test]
fn the_states_of_e6c9bd7_are_carried_on() {
    let folder = Folder::new();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/e6c9bd7");
    for name in ["search.json", "search.json.rows", "board-search.json", "hexagonal-search.json"] {
        std::fs::copy(fixtures.join(name), folder.path(name)).unwrap();
    }
    let carried_on = haul(&folder, "--soups 5 --state search.json --csv old.csv");
    assert_eq!(carried_on, haul(&folder, "--soups 5 --root k_fix --csv new.csv"));
    assert_eq!(folder.read("old.csv"), folder.read("new.csv"));
    let boards = "--soups 3 --size 32 --edges torus";
    assert_eq!(haul(&folder, &format!("{boards} --state board-search.json")), haul(&folder, boards));

    // Under this rule that release ran the mirror images of Catagolue's soups. These are its own figures for five.
    let hexagonal = haul(&folder, "--soups 5 --rule B2/S34H --state hexagonal-search.json");
    assert_eq!(
        ["xp2_3", "xp2_142", "xp4_29", "xp12_387"].map(|code| count_of(&hexagonal, code)),
        [16.0, 4.0, 3.0, 1.0]
    );
    let longest = hexagonal["longest_lived"][0]["soup"].as_str().unwrap();
    assert_eq!(folder.json(&format!("run {longest} --until-settled"))["lifespan"], 95);
}

#[test]
fn boards_give_one_haul_on_every_engine_and_open_by_name() {
    let folder = Folder::new();
    let options = "--soups 2 --size 96 --edges torus --soup 20%..40%:20% --seed 7";
    let report = haul(&folder, &format!("{options} --engine cpu --csv rows.csv"));
    assert_eq!(report, haul(&folder, &format!("{options} --engine gpu")));
    let rows = folder.read("rows.csv");
    assert!(rows.starts_with("seed,density,lifespan,population\n7,0.2,") && rows.lines().count() == 5, "{rows}");

    // The reference must find the population repeating from that generation, and not from the one before.
    let longest = &report["longest_lived"][0];
    let lifespan = longest["lifespan"].as_u64().unwrap() as usize;
    let name = longest["soup"].as_str().unwrap();
    folder.ok(&format!("run {name} --engine reference -g {} --csv log.csv", lifespan + 240));
    let log = folder.read("log.csv");
    let populations: Vec<&str> = log.lines().skip(1).map(|row| row.split_once(',').unwrap().1).collect();
    assert_eq!(populations[lifespan..lifespan + 120], populations[lifespan + 120..lifespan + 240]);
    assert_ne!(populations[lifespan - 1], populations[lifespan + 119]);
}

#[test]
fn a_soup_that_never_settles_is_counted_apart() {
    let report = haul(&Folder::new(), "--soups 1 --size 32 --edges torus --rule B2/S --engine cpu");
    assert_eq!([&report["unsettled"], &report["objects"]], [&json!(1), &json!([])]);
    assert_eq!(report["unsettled_soups"], json!(["soup:B2/S:T32,32:0.35:0"]));

    let report = haul(&Folder::new(), "--soups 2 --root k_test --rule B2/S");
    let class = &report["objects"][0];
    assert_eq!([&class["apgcode"], &class["kind"]], ["zz_EXPLOSIVE", "unsteady-growth"]);
    assert_eq!([&report["unsettled"], &class["count"]], [0, 2]);
}

#[test]
fn bad_options_are_refused_and_leave_no_file() {
    let folder = Folder::new();
    for (options, message) in [
        ("", "--soups"),
        ("--soups 0", "from 1"),
        ("--soups 1 --symmetry D9", "D2_+1"),
        ("--soups 1 --rule 345/2/4", "two-state"),
        ("--soups 1 --rule B3/S23:T9,9", "--size"),
        ("--soups 1 --soup 0.3", "--size"),
        ("--soups 1 --size 64 --root k_", "--root"),
        ("--soups 1 --size 64 --soup 60%..10%:5%", "--soup"),
        ("--soups 1 --size 64 --soup 10%..60%:0", "--soup"),
        ("--soups 1 --threads 0", "--threads"),
        ("--soups 1 --csv state", "same file"),
    ] {
        folder.refuses(&format!("search --state state {options}"), 2, message);
    }
    assert!(folder.names().is_empty());
    folder.write("notes.txt", "mine");
    folder.refuses("search --soups 1 --state notes.txt", 1, "not the state of a search");
    assert_eq!(folder.read("notes.txt"), "mine");
    folder.refuses("run soup:B3/S23:C1 -g 0", 1, "soup:RULE:SYMMETRY:SEED");
}

#[test]
fn growth_and_lifespans_are_the_published_ones() {
    let folder = Folder::new();
    let gun = folder.json("identify gosper-gun");
    assert_eq!([&gun["kind"], &gun["growth"]["kind"]], ["unknown", "gun"]);
    assert_eq!([&gun["growth"]["period"], &gun["growth"]["cells"]], [30, 5]);
    assert_eq!(folder.json("identify r-pentomino")["lifespan"], 1103);
    for (name, lifespan) in [("diehard", 130), ("r-pentomino", 1103), ("acorn", 5206), ("block", 0)] {
        assert_eq!(folder.json(&format!("run {name} --until-settled"))["lifespan"], lifespan, "{name}");
    }
}
