//! `census` and `atlas`.

use crate::Folder;
use serde_json::json;

#[test]
fn a_census_runs_until_settled_and_says_where_each_object_is() {
    let folder = Folder::new();
    let objects = folder.json("census r-pentomino --csv ash.csv")["objects"].clone();
    let counts: Vec<_> = objects
        .as_array()
        .unwrap()
        .iter()
        .map(|line| format!("{} {}", line["count"], line["name"].as_str().unwrap()))
        .collect();
    assert_eq!(counts.join(", "), "8 Block, 6 Glider, 4 Blinker, 4 Beehive, 1 Boat, 1 Ship, 1 Loaf");
    assert!(folder.read("ash.csv").starts_with("apgcode,name,kind,period,count,x,y\nxs4_33,Block,still-life,1,8,"));

    folder.write("in.rle", "#CXRLE Pos=-7,40\nx = 1, y = 1\n3o9$o!");
    let report = folder.json("census in.rle -g 0");
    let blinker =
        json!({"apgcode": "xp2_7", "name": "Blinker", "kind": "oscillator", "period": 2, "count": 1, "at": [-7, 40]});
    assert_eq!((&report["objects"], &report["unsettled_cells"]), (&json!([blinker]), &json!(1)));
    assert_eq!(folder.json("identify lwss")["name"], "Lightweight spaceship");
}

#[test]
fn each_board_of_an_atlas_is_what_run_gives() {
    let folder = Folder::new();
    let report = folder.json("atlas --around 345/2/3 --count 19 --size 37 --soup 40% --seed 9 -g 31 -o wall.png");
    for board in report["boards"].as_array().unwrap() {
        let options = "--size 37 --edges torus --soup 40% --seed 9 -g 31 --engine cpu";
        assert_eq!(
            folder.json(&format!("run --rule {} {options}", board["rule"].as_str().unwrap()))["population"],
            board["population"]
        );
    }
    assert_eq!(crate::render::png(&folder, "wall.png").pixels.len(), (6 * 41 + 4) * (4 * 41 + 4));
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    let folder = Folder::new();
    folder.write("in.rle", "3o!");
    for (arguments, code, message) in [
        ("census --size 64 --rule 345/2/4", 2, "two-state rule"),
        ("census in.rle --csv ./in.rle", 2, "the same file"),
        ("census in.rle --csv no/such.csv -g 1000000000000", 1, "does not exist"),
        ("atlas -g 1 --count 0", 2, "from 1 to 4096"),
        ("atlas -g 1 --size 99999", 2, "from 1 to 1024"),
        ("atlas -g 1000000000 --size 1024 --count 4096", 1, "fewer or smaller"),
        ("atlas -g 1 --around B2/S34H", 2, "Life-like, isotropic and Generations"),
        ("atlas -g 1 --around Life --random", 2, "cannot be used with"),
        ("atlas -g 1 -o wall.gif", 2, ".png"),
    ] {
        folder.refuses(arguments, code, message);
    }
    assert_eq!(folder.names(), ["in.rle"]);
}
