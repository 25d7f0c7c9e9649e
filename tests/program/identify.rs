//! `identify`.

use crate::{COPPERHEAD, Folder};
use serde_json::{Value, json};

fn identity(folder: &Folder, arguments: &str) -> Value {
    let report = folder.json(&format!("identify {arguments}"));
    ["kind", "period", "displacement", "from_generation"].map(|field| report.get(field).unwrap().clone()).into()
}

#[test]
fn the_copperhead_moves_one_cell_up_in_ten_generations() {
    let folder = Folder::new();
    folder.write("ship.rle", COPPERHEAD);
    assert_eq!(identity(&folder, "ship.rle"), json!(["spaceship", 10, [0, -1], 0]));
    assert!(folder.ok("identify ship.rle").contains("(c/10, period 10) that moves 1 up"));
}

#[test]
fn every_kind_is_told_apart_with_the_start_of_its_cycle() {
    let folder = Folder::new();
    folder.write("row.rle", "#CXRLE Gen=1000\nx = 10, y = 1\n10o!");
    folder.write("corner.rle", "2o$o!");
    for (arguments, expected) in [
        ("block", json!(["still-life", 1, [0, 0], 0])),
        ("corner.rle", json!(["still-life", 1, [0, 0], 1])),
        ("row.rle", json!(["oscillator", 15, [0, 0], 1002])),
        ("pi-heptomino", json!(["oscillator", 2, [0, 0], 173])),
        ("diehard", json!(["dies", null, null, 130])),
        ("gabriels-p138 --limit 137", json!(["unknown", null, null, null])),
        ("gabriels-p138 --limit 138", json!(["oscillator", 138, [0, 0], 0])),
    ] {
        assert_eq!(identity(&folder, arguments), expected, "{arguments}");
    }
    assert!(folder.ok("identify gosper-gun --limit 100").contains("within 100 generations"));
}

#[test]
fn speeds_are_in_the_usual_notation_under_any_rule() {
    let folder = Folder::new();
    for (name, speed) in [
        ("glider", "c/4 diagonal, period 4"),
        ("weekender", "2c/7, period 7"),
        ("sir-robin", "(2,1)c/6, period 6"),
        ("highlife-bomber", "c/6 diagonal, period 48"),
        ("b0-ship", "(8,7)c/168, period 168"),
    ] {
        assert!(folder.ok(&format!("identify {name}")).contains(speed), "{name}");
    }
}

#[test]
fn a_ship_is_a_ship_only_where_it_can_fly_for_ever() {
    let folder = Folder::new();
    folder.write("glider.rle", "bo$2bo$3o!");
    folder.write("seam.rle", "#CXRLE Pos=197,147\nx = 3, y = 3, rule = B3/S23:T400,300\nbo$2bo$3o!");
    for flying in ["seam.rle", "glider.rle --rule B3/S23:T0,5"] {
        assert_eq!(identity(&folder, flying), json!(["spaceship", 4, [1, 1], 0]), "{flying}");
    }
    assert_eq!(identity(&folder, "glider.rle --size 20")[0], "still-life");
    assert_eq!(identity(&folder, "glider.rle --size 20 --edges klein"), json!(["oscillator", 160, [0, 0], 0]));
}

#[test]
fn a_pattern_too_large_for_the_host_is_identified_on_the_gpu() {
    let folder = Folder::new();
    folder.write("wide.rle", "10o600$600b2o$600b2o!");
    assert_eq!(identity(&folder, "wide.rle --engine gpu"), json!(["oscillator", 15, [0, 0], 2]));
}

#[test]
fn what_is_only_observed_is_said_so_and_is_null_in_the_json() {
    let folder = Folder::new();
    // It grows as fast as its area, so no period gains as much as the last.
    assert!(folder.json("identify breeder")["growth"].is_null());
    folder.write("two.rle", "3o$o$bo20$21bo$22bo$20b3o!");
    let apart = folder.json("identify two.rle");
    assert_eq!([&apart["kind"], &apart["lifespan"], &apart["growth"]], [&json!("unknown"), &json!(0), &Value::Null]);
    assert_eq!(folder.json("identify sir-robin")["name"], "Sir Robin");
}
