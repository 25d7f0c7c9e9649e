//! `--engine hashlife`.

use super::*;
use crate::render::png;

/// A macrocell file of a square of 2^level cells, with a block in each 8 × 8.
fn field_of_blocks(level: u32) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n#R B3/S23\n**$**$\n{}", branches.collect::<String>())
}

#[test]
fn deep_time_is_saved_as_a_tree_and_goes_on_from_there() {
    let folder = Folder::new();
    folder.ok("run gosper-gun --engine hashlife -g 3e15 -o gun.mc");
    let report = folder.json("run gun.mc --engine hashlife -g 3e15");
    assert_eq!([&report["generation"], &report["population"]], [6 * 10_u64.pow(15), 36 + 10_u64.pow(15)]);
    assert!(folder.read("gun.mc").len() < 100_000);
    folder.refuses("run gun.mc --engine hashlife -g 0 -o gun.rle", 1, "only .mc");
    assert_eq!(folder.json("identify lwss --engine hashlife")["period"], 4);
}

#[test]
fn a_tree_too_large_for_the_gpu_is_refused_with_the_flag_that_opens_it() {
    let folder = Folder::new();
    folder.write("field.mc", &field_of_blocks(30));
    folder.refuses("run field.mc -g 1 --engine gpu", 1, "--engine hashlife");
    assert_eq!(folder.json("run field.mc -g 1")["engine"], "hashlife");
    assert_eq!(folder.json("run field.mc -g 2^63 --engine hashlife")["population"], 1_u64 << 56);
    folder.write("field.mc", &field_of_blocks(40));
    folder.refuses("run field.mc -g 1 --engine hashlife", 1, "2^63 live cells");
}

#[test]
fn what_it_cannot_run_is_refused_by_name() {
    let folder = Folder::new();
    folder.refuses("run glider --rule bosco -g 1 --engine hashlife", 1, "range 1");
    folder.refuses("run glider --rule Life:T30,20 -g 1 --engine hashlife", 1, "torus");
    folder.refuses("run glider -g 1 --verify --engine hashlife", 2, "--engine gpu");
    folder.refuses("run glider -g 2^63 --engine hashlife -o edge.rle", 1, "that generation was written");
    assert_eq!(folder.json("run edge.rle -g 0")["population"], 5);
}

#[test]
fn auto_finds_the_engine_that_can_finish_and_names_it() {
    let folder = Folder::new();
    folder.write("field.mc", &field_of_blocks(30));
    for (arguments, engine, population) in [
        ("field.mc -g 2^63", "hashlife", 1_u64 << 56),
        ("gosper-gun -g 3e15", "hashlife", 36 + 5 * 10_u64.pow(14)),
        ("glider --rule Life:T30,20 -g 1000", "cpu", 5),
    ] {
        let report = folder.json(&format!("run {arguments} --engine auto"));
        assert_eq!((&report["engine"], &report["population"]), (&engine.into(), &population.into()), "{arguments}");
        assert!(report["adapter"].is_null());
    }
}

#[test]
fn a_board_that_is_empty_or_asleep_jumps_ahead_on_any_engine() {
    let folder = Folder::new();
    for engine in ["gpu", "cpu"] {
        let population = |board: &str| folder.json(&format!("run {board} --engine {engine}"))["population"].clone();
        assert_eq!(population("diehard -g 2^40"), 0);
        assert_eq!(
            [population("beacon --size 70 --edges torus -g 2^40"), population("beacon -g 1099511627777")],
            [population("beacon -g 0"), population("beacon -g 1")]
        );
    }
    // The pulsar has 48, 56 and 72 cells in turn.
    let [first, last] =
        ["1", "2^40"].map(|end| folder.json(&format!("run pulsar -g {end} --engine gpu"))["population"].clone());
    assert_eq!(first, last);
}

#[test]
fn its_pictures_are_the_gpus() {
    let folder = Folder::new();
    for view in ["700,130,100,75", "-100,-100,1600,1200", "-3000,-3000,12800,9600"] {
        let [gpu, hashlife] = ["gpu", "hashlife"].map(|engine| {
            let options = format!("--view {view} --frame 400x300 --colour plain --engine {engine}");
            folder.ok(&format!("render breeder -g 300 {options} -o out.png"));
            png(&folder, "out.png").pixels
        });
        // The two engines' bins may lie differently, but they hold the same light.
        let [light, expected] = [&hashlife, &gpu].map(|pixels| pixels.iter().filter(|&pixel| *pixel != gpu[0]).count());
        assert!(expected > 30 && light.abs_diff(expected) <= expected / 5, "{view}: {light} and {expected}");
        assert!(view.starts_with("-3000") || gpu == hashlife, "{view}");
    }
}

#[test]
fn a_row_too_long_to_expand_is_refused_and_a_sparse_tree_is_read() {
    let folder = Folder::new();
    let branches: String = (4..=30).map(|level| format!("{level} {0} {0} 0 0\n", level - 3)).collect();
    folder.write("row.mc", &format!("[M2]\n#R B3/S23\n********$\n{branches}"));
    folder.refuses("run row.mc --engine hashlife -g 0 -o row.rle", 1, "only .mc");
    folder.ok("run gosper-gun --engine hashlife -g 4e7 -o gun.mc");
    assert_eq!(folder.json("identify gun.mc --engine hashlife --limit 1")["kind"], "unknown");
}
