//! `run --csv` and `run --until-settled`.

use crate::{Finish, Folder, succeeded};
use serde_json::Value;

const FAR_BLOCK: &str = "bo$2bo$3o698$699b2o$699b2o!";

#[test]
fn the_log_counts_from_the_inputs_own_generation() {
    let folder = Folder::new();
    folder.write("r.rle", "#CXRLE Gen=100\nx = 3, y = 3\nb2o$2o$bo!");
    folder.ok("run r.rle -g 3 --csv all.csv");
    assert_eq!(folder.read("all.csv"), "generation,population\n100,5\n101,6\n102,7\n103,9\n");
    assert_eq!(folder.json("run r.rle -g 1200 --csv some.csv --every 1103")["generation"], 1300);
    assert_eq!(folder.read("some.csv"), "generation,population\n100,5\n1203,116\n");
}

#[test]
fn the_log_is_kept_when_a_pattern_outgrows_its_memory() {
    let folder = Folder::new();
    folder.refuses("run gosper-gun -g 100000 --max-memory 40K --engine gpu --csv gun.csv --every 30", 1, "outgrown");
    assert!(folder.read("gun.csv").starts_with("generation,population\n0,36\n30,41\n60,46\n"));
}

#[test]
fn escaping_and_circling_gliders_do_not_delay_settling() {
    let folder = Folder::new();
    for (input, since, end) in
        [("r-pentomino", 1200, 3600), ("glider --size 50 --edges torus", 0, 2400), ("diehard", 240, 240)]
    {
        let report = folder.json(&format!("run {input} --until-settled"));
        assert_eq!([&report["settled_at"], &report["generation"]], [since, end], "{input}");
    }
    let gun = folder.json("run gosper-gun --until-settled -g 3000");
    assert_eq!((gun.get("settled_at"), &gun["generation"]), (Some(&Value::Null), &3000.into()));
}

#[test]
fn a_glider_that_is_aimed_at_a_far_block_has_not_settled_until_it_dies() {
    let folder = Folder::new();
    folder.write("far.rle", FAR_BLOCK);
    folder.ok("run far.rle -g 3000 --engine reference --csv log.csv");
    let log = folder.read("log.csv");
    let populations: Vec<&str> = log.lines().skip(1).map(|row| row.split_once(',').unwrap().1).collect();
    let lifespan = populations.iter().rposition(|&population| population != populations[3000]).unwrap() + 1;
    assert!(lifespan > 2400);
    for command in ["run far.rle --until-settled", "identify far.rle"] {
        assert_eq!(folder.json(command)["lifespan"], lifespan, "{command}");
    }
    assert_eq!(folder.json("census far.rle")["population"].to_string(), populations[3000]);
}

#[test]
fn a_trail_does_not_keep_a_history_pattern_from_settling() {
    let folder = Folder::new();
    folder.write("r.rle", "x = 3, y = 3, rule = LifeHistory\n.2A$2A$.A!");
    assert_eq!(folder.json("run r.rle --until-settled")["lifespan"], 1103);
}

#[test]
fn contradictory_options_are_wrong_usage() {
    let folder = Folder::new();
    for (options, message) in [
        ("--csv a.csv --verify", "--verify"),
        ("--until-settled --verify", "--verify"),
        ("--every 2", "--csv"),
        ("--csv a.csv --every 0", "from 1"),
        ("--csv a.rle -o a.rle", "same file"),
        ("--csv -", "needs a file"),
        ("--csv p.png", ".csv"),
        ("--csv p.csv.gz", "another kind"),
    ] {
        folder.refuses(&format!("run glider -g 1 {options}"), 2, message);
    }
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
#[test]
fn the_log_may_not_replace_the_input_or_the_output_by_any_name() {
    let folder = Folder::new();
    folder.write("in.rle", "3o!");
    std::fs::create_dir(folder.path("sub")).unwrap();
    std::fs::hard_link(folder.path("in.rle"), folder.path("hard")).unwrap();
    std::os::unix::fs::symlink("out.rle", folder.path("soft")).unwrap();
    for log in ["in.rle", "sub/../in.rle", "hard", "./out.rle", "sub/../out.rle", "soft"] {
        folder.refuses(&format!("run in.rle -g 1 -o out.rle --csv {log}"), 2, "same file");
    }
    let mut redirected = folder.command("run - -g 1 --csv in.rle");
    crate::assert_failed(
        &redirected.stdin(std::fs::File::open(folder.path("in.rle")).unwrap()).finish(),
        2,
        "same file",
    );
    assert_eq!(folder.read("in.rle"), "3o!");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_on_the_log_does_not_cost_the_output() {
    let folder = Folder::new();
    let mut child = folder.command("run blinker -g 9000 --csv /dev/stdout -o end.rle --engine cpu").spawn().unwrap();
    drop(child.stdout.take());
    succeeded(child.finish());
    assert!(folder.read("end.rle").contains("Gen=9000"));
}

#[test]
#[ignore = "needs bgolly; scripts/check runs it"]
fn golly_reads_our_macrocell_in_its_place() {
    let folder = Folder::new();
    folder.ok("run gosper-gun -g 1000 -o ours.mc");
    succeeded(folder.tool("bgolly", "-a HashLife -m 1100 -o theirs.mc ours.mc").finish());
    let cells = |arguments| folder.ok(arguments).lines().filter(|line| !line.starts_with('#')).collect::<String>();
    assert_eq!(cells("run theirs.mc -g 0 -o -"), cells("run gosper-gun -g 1100 -o -"));
    assert_eq!(folder.json("run theirs.mc -g 0")["bounds"], folder.json("run gosper-gun -g 1100")["bounds"]);
}

#[test]
#[ignore = "needs bgolly; scripts/check runs it"]
fn a_seeded_torus_gives_a_log_a_picture_and_gollys_cells() {
    let (folder, soup) = (Folder::new(), "--size 2048 --edges torus --seed 42");
    folder.ok(&format!("run {soup} -g 0 -o start.rle"));
    let report = folder.json(&format!("run {soup} -g 240 --engine gpu --csv log.csv --every 24 -o end.rle"));
    let log = folder.read("log.csv");
    assert_eq!((log.lines().count(), log.lines().last().unwrap()), (12, &*format!("240,{}", report["population"])));

    folder.ok("render end.rle --frame 2048x2048 -o end.png");
    let picture = crate::render::png(&folder, "end.png");
    assert_eq!(report["population"], picture.pixels.iter().filter(|rgb| rgb[1] > 128).count());

    succeeded(folder.tool("bgolly", "-q -q -m 240 -o golly.rle start.rle").finish());
    let cells = |name| folder.read(name).lines().filter(|line| !line.starts_with(['#', 'x'])).collect::<String>();
    assert!(cells("end.rle").len() > 100_000 && cells("end.rle") == cells("golly.rle"));
}
