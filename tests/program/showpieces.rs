//! The showpieces and their tours.

use std::path::Path;

use crate::render::png;
use crate::{Finish, Folder};

#[test]
#[ignore = "takes minutes; scripts/check runs it"]
fn every_showpiece_plays_to_its_end() {
    let folder = Folder::new();
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/showpieces")).unwrap();
    let mut count = 0;
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("rle".as_ref())) {
        let id = path.file_stem().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let last: u64 = text.rsplit_once("[[ T ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
        // A soup has no cells in its file, and is as much a soup when it is small.
        let size = if text.contains("x = 0, y = 0") && !["breeder-billion", "gun-explained"].contains(&id) {
            "--size 512"
        } else {
            ""
        };
        let output = folder.command(&format!("render {id} {size} --tour --frame 160x90 -o end.png --json")).finish();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("script") && !said.contains("warning"), "{id}: {said}");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["generation"], last, "{id}");
        let pixels = png(&folder, "end.png").pixels;
        assert!(pixels.iter().filter(|&&pixel| pixel != pixels[0]).count() > 20, "{id} ends on an empty view");
        count += 1;
    }
    assert!(count >= 12);
}

#[test]
fn the_word_comes_back_as_often_as_its_tour_says() {
    let folder = Folder::new();
    let [once, eight, more] = [0, 32, 96].map(|generation| {
        folder.json(&format!("run copying-word --engine cpu -g {generation}"))["population"].as_u64().unwrap()
    });
    assert_eq!([eight, more], [8 * once, 24 * once]);
}

#[test]
fn icons_show_close_up_in_their_states_colours() {
    let folder = Folder::new();
    let rule =
        "@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n@COLORS\n1 0 255 0\n2 255 0 0\n";
    let corner_only = format!("\"A......\"\n{}", "\".......\"\n".repeat(6));
    let grey = format!("XPM\n\"7 7 2 1\"\n\". c #000000\"\n\"A c #FFFFFF\"\n{corner_only}");
    let share = |icons: &str, side: u32| {
        folder.write("in.rle", &format!("x = 1, y = 1, rule = Still\nB!\n{rule}@ICONS\n{icons}\n"));
        folder.ok(&format!("render in.rle --view 0,0,1,1 --frame {side}x{side} -o out.png"));
        let pixels = png(&folder, "out.png").pixels;
        pixels.iter().filter(|[red, green, _]| *red > 160 && *green < 60).count() as f64 / pixels.len() as f64
    };
    assert!(share("", 64) > 0.9);
    assert!((0.6..0.8).contains(&share("circles", 64)));
    assert!((0.01..0.04).contains(&share(&grey, 64)));
    assert!(share(&grey, 2) > 0.9);
}

#[test]
fn a_picture_is_never_rendered_over_itself() {
    let folder = Folder::new();
    folder.ok("render glider --frame 40x40 -o photo.png");
    let before = png(&folder, "photo.png").pixels;
    let output = folder.command("render photo.png --size 64 -o ./photo.png").finish();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("replace the input"));
    assert!(png(&folder, "photo.png").pixels == before);
}

#[test]
#[ignore = "needs Golly's collection; scripts/check runs it"]
fn the_tours_of_gollys_machines_start_on_their_cells() {
    let folder = Folder::new();
    let listed = folder.command("patterns").finish();
    for id in ["life-in-life", "prime-computer", "turing-machine", "self-builder"] {
        assert!(String::from_utf8_lossy(&listed.stdout).contains(id), "{id}");
        let output = folder.command(&format!("render {id} --tour -g 100 --no-words --no-grid -o start.png")).finish();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("script") && !said.contains("warning"), "{id}: {said}");
        let pixels = png(&folder, "start.png").pixels;
        assert!(pixels.iter().filter(|&&pixel| pixel != pixels[0]).count() > 2000, "{id} starts on an empty view");
    }
}
