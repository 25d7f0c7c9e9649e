//! `run`, and the small subcommands.

use crate::{Finish, Folder, assert_failed, succeeded};
use serde_json::{Value, json};

/// Far too long to finish, so a prompt refusal came before the run.
const ENDLESS: &str = "run --size 256 --edges torus --generations 1000000000000";

#[test]
fn a_matrix_comes_back_as_a_matrix_from_either_engine() {
    let (folder, before) = (Folder::new(), "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]");
    let after = json!([[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    for engine in ["gpu", "cpu"] {
        let printed = folder.piped(&format!("run - --generations 1 --output - --engine {engine}"), before);
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), after);
    }
    folder.write("in.json", before);
    assert!(folder.ok("run in.json -g 1 -o out.json").starts_with("Generation 1 of B3/S23:P3,4: population 5"));
    assert_eq!(serde_json::from_str::<Value>(&folder.read("out.json")).unwrap(), after);
}

#[test]
fn a_conversion_keeps_historys_markings_unless_it_is_told_not_to() {
    let folder = Folder::new();
    folder.write("h.rle", "x = 5, y = 1, rule = LifeHistory\nABCDE!");
    folder.ok("run h.rle -g 0 -o h.rle");
    assert!(folder.read("h.rle").ends_with("LifeHistory\nABCDE!\n"));
    assert!(folder.ok("run h.rle -g 0 -o - --keep-states=false").ends_with("B3/S23\nobobo!\n"));
    assert!(folder.ok("run --keep-states h.rle -g 0 -o -").ends_with("ABCDE!\n"));
}

#[test]
fn runs_chain_through_a_pipe() {
    let folder = Folder::new();
    let halfway = folder.piped("run - -g 40 -o -", "bo$2bo$3o!");
    assert_eq!(folder.piped("run - -g 60 -o -", &halfway), folder.piped("run - -g 100 -o -", "bo$2bo$3o!"));
}

#[test]
fn the_report_has_its_promised_fields() {
    let folder = Folder::new();
    folder.write("glider.rle", "#CXRLE Pos=10,20 Gen=7\nx = 3, y = 3\nbo$2bo$3o!");
    for engine in ["gpu", "cpu"] {
        let mut report = folder.json(&format!("run glider.rle -g 8 --engine {engine}"));
        let mut take = |field| report.as_object_mut().unwrap().remove(field).unwrap();
        assert_eq!(take("adapter").is_null(), engine == "cpu");
        assert_eq!(take("engine"), engine);
        assert!(take("seconds").is_number() && take("cell_updates_per_second").is_number());
        let bounds = json!({"x": 12, "y": 22, "width": 3, "height": 3});
        assert_eq!(report, json!({"generation": 15, "population": 5, "rule": "B3/S23", "bounds": bounds}));
    }
    assert_eq!(folder.json("run diehard -g 130")["bounds"], Value::Null);
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    let folder = Folder::new();
    for engine in ["gpu", "cpu"] {
        let small = folder.ok(&format!("run --size 8x4 --seed 7 -g 0 -o - --engine {engine}"));
        assert_eq!(small.lines().last(), Some("b2obobo$b2o2bo$o2bobo$3bobo!"));
        let large =
            folder.json(&format!("run --size 300x200 --edges torus --soup 40% --seed 7 -g 50 --engine {engine}"));
        assert_eq!(large["population"], 7471);
    }
}

#[test]
fn verify_compares_every_cell_of_a_small_job() {
    assert_eq!(Folder::new().json("run --size 100x70 --edges klein -g 60 --verify")["verified"], "every-cell");
}

#[test]
#[ignore = "needs lavapipe, or subgroups of 16; scripts/check runs it"]
fn the_wide_subgroup_shapes_are_exact() {
    let folder = Folder::new();
    for (shape, board) in
        [("16x16x32", "--size 1900x1000"), ("16x16x32", "--size 1000x1900 --edges torus"), ("16x16x16", "acorn")]
    {
        let mut command = folder.command(&format!("run {board} -g 133 --verify --shape subgroups-{shape}"));
        // This gives lavapipe subgroups of 16. Its cache may hold the same shaders for another width.
        command.env("MESA_SHADER_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/16-lanes"));
        assert!(succeeded(command.env("LP_NATIVE_VECTOR_WIDTH", "512").finish()).contains("Every cell agrees"));
    }
}

#[test]
fn wrong_usage_exits_with_2_and_failure_with_1() {
    let folder = Folder::new();
    folder.write("bad.rle", "x = 3, y = 3\nbo$2?o!");
    for (arguments, code, message) in [
        ("run glider", 2, "--generations"),
        ("run glider -g 1 --edges torus", 2, "--size"),
        ("run glider -g 1 --edges open --size 9", 2, "no size"),
        ("run glider -g 1 --json -o -", 2, "standard output"),
        ("run glider -g 1 --verify --engine cpu", 2, "--engine gpu"),
        ("run missing.rle -g 1", 1, "missing.rle"),
        ("run bad.rle -g 1", 1, "line 2"),
        ("run gosper-gun -g 1 --size 10", 1, "does not fit"),
        ("run --size 2000000 -g 1 -o out.rle", 1, "largest square"),
        ("run glider -g 1 --adapter imaginary", 1, "no adapter is named"),
        (&format!("{ENDLESS} -o missing/out.rle"), 1, "folder does not exist"),
        (&format!("{ENDLESS} --csv missing/out.csv"), 1, "folder does not exist"),
    ] {
        folder.refuses(arguments, code, message);
    }
    assert_eq!(folder.names(), ["bad.rle"]);
}

#[test]
fn with_no_adapter_a_run_works_unless_it_asks_for_the_gpu() {
    let folder = Folder::new();
    let blind = |arguments| {
        let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, folder.path("missing.json")));
        folder.command(arguments).envs(drivers).env("WGPU_BACKEND", "vulkan").finish()
    };
    assert_failed(&blind("run glider -g 1 --engine gpu"), 1, "need none");
    assert_failed(&blind("run glider -g 1 --verify"), 1, "adapter");
    assert_failed(&blind("adapters"), 1, "driver");
    for arguments in ["run glider -g 0", "run r-pentomino -g 200000", "run --size 2048 -g 100", "census acorn"] {
        assert!(succeeded(blind(arguments)).contains("Generation"), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Mesa's OpenGL; scripts/check runs it"]
fn opengl_is_exact_or_refused() {
    let folder = Folder::new();
    let mut command = folder.command("run --size 300x200 --edges torus -g 31 --verify");
    command.envs([("WGPU_BACKEND", "gl"), ("LIBGL_ALWAYS_SOFTWARE", "1")]);
    assert!(succeeded(command.finish()).contains("Every cell agrees"));
    command.envs([("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")]);
    assert_failed(&command.finish(), 1, "lacks the compute shaders");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_kept_and_can_be_resumed() {
    for signals in ["INT", "TERM", "HUP", "HUP TERM HUP"] {
        let folder = Folder::new();
        let command = folder.command(&format!("{ENDLESS} -o cut.rle --csv cut.csv"));
        assert_failed(&folder.interrupt(command, signals), 1, "interrupted");
        let cut = folder.json("run cut.rle -g 0");
        let reached = cut["generation"].as_u64().unwrap();
        assert_eq!(folder.read("cut.csv").lines().last().unwrap(), format!("{reached},{}", cut["population"]));
        let unbroken = folder.ok(&format!("run --size 256 --edges torus -g {} -o -", reached + 50));
        assert_eq!(folder.ok("run cut.rle -g 50 -o -"), unbroken);
        assert_eq!(folder.names(), ["cut.csv", "cut.rle"]);
    }
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let folder = Folder::new();
    let mut command = folder.tool("nohup", "");
    command.arg(crate::PROGRAM).args("run --size 64 --edges torus -g 30000 --csv log.csv --engine cpu".split(' '));
    assert!(succeeded(folder.interrupt(command, "HUP")).starts_with("Generation 30,000"));
}

#[test]
fn what_is_saved_at_the_end_of_the_plane_can_be_read() {
    let folder = Folder::new();
    for (corner, code) in [(999_999_999_999_990_i64, 0), (999_999_999_999_999_990, 1)] {
        folder.write("far.rle", &format!("#CXRLE Pos={corner},0\nbo$2bo$3o!"));
        assert_eq!(folder.command("run far.rle -g 100 -o end.rle").finish().status.code(), Some(code));
        let end = folder.json("run end.rle -g 0");
        assert!(end["population"] == 5 && end["bounds"]["x"].as_i64().unwrap() >= corner + 8, "{end}");
    }
}

#[test]
fn a_vast_box_is_refused_by_formats_that_spell_it_out_and_no_run_is_lost_to_that() {
    let folder = Folder::new();
    folder.write("apart.rle", "3o1000000000$1000000000b3o!");
    folder.refuses("run apart.rle -g 1000000000000 -o out.pbm", 1, ".mc");
    // These two gliders fly apart, until their box is too large.
    folder.write("leaving.rle", "3o$o$bo92600$92601bo$92602bo$92600b3o!");
    folder.refuses("run leaving.rle -g 400 -o out.json --engine gpu", 1, "The result is in out.json.rle");
    assert_eq!(folder.json("run out.json.rle -g 0")["generation"], 400);
    assert_eq!(folder.names(), ["apart.rle", "leaving.rle", "out.json.rle"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("run --size 1024 -g 0 -o - --engine cpu").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.finish();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("old.rle", "3o!");
    assert_failed(&folder.limited("-f 16", "run --size 512 -g 0 -o old.rle --engine cpu"), 1, "old.rle");
    for (arguments, name) in [
        ("run blinker -g 90000 --csv log.csv", "log.csv"),
        ("search --soups 2000 --root k_test --csv rows.csv", "rows.csv"),
        ("render --size 512 --frame 512x512 -o soup.png", "soup.png"),
    ] {
        assert_failed(&folder.limited("-f 16", arguments), 1, name);
    }
    assert_eq!((folder.read("old.rle").as_str(), folder.names().len()), ("3o!", 1));
}

#[cfg(target_os = "linux")]
#[test]
fn bombs_are_refused_within_a_cap_on_memory_and_time() {
    use std::io::Write;
    let folder = Folder::new();
    let doublings: String = (4..60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    folder.write("tree.mc", &format!("[M2]\n*$\n{doublings}"));
    folder.write("run.rle", "99999999999999o!");
    folder.write("rows.rle", &"16000000o$".repeat(100_000));
    folder.write("deep.json", &"[".repeat(1_000_000));
    folder.write("wide.pbm", "P4 4000000 4000000\n");
    // Ten gibibytes of each.
    for (name, filler) in [("blank.gz", " "), ("comments.gz", "#C \n"), ("line.gz", ".")] {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        encoder.write_all(filler.repeat((1 << 20) / filler.len()).as_bytes()).unwrap();
        std::fs::write(folder.path(name), encoder.finish().unwrap().repeat(10_240)).unwrap();
    }
    for name in folder.names() {
        let capped = folder.limited("-v 500000; ulimit -t 10", &format!("run {name} -g 1 --engine cpu"));
        assert_failed(&capped, 1, "limit");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_that_memory_cannot_hold_is_refused() {
    let folder = Folder::new();
    assert_failed(&folder.limited("-v 1000000", "run --size 60000 -g 1 -o out.pbm --engine cpu"), 1, "memory");
    if folder.json("run block -g 0 --engine gpu")["adapter"].as_str().unwrap().contains("llvmpipe") {
        // A software driver's memory is the process's own.
        assert_failed(&folder.limited("-d 1500000", "run --size 90000 -g 1 -o out.pbm"), 1, "free memory");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn patterns_and_adapters_are_listed() {
    let folder = Folder::new();
    let (all, guns) = (folder.ok("patterns"), folder.ok("patterns gun"));
    assert!(all.contains("pulsar") && guns.contains("gosper-gun") && !guns.contains("pulsar"));
    folder.refuses("patterns xyzzy", 1, "xyzzy");
    assert!(folder.ok("adapters").contains("(default)"));
}

#[test]
fn the_benchmark_reports_rows() {
    let report = Folder::new().json("bench --quick --size 256");
    assert!(report["adapter"].is_string() && report["shape"].is_string() && report["size"] == 256);
    let rows = report["rows"].as_array().unwrap();
    assert!(rows.iter().all(|row| row["name"].is_string() && row["value"].is_number() && row["unit"].is_string()));
    assert!(rows.iter().any(|row| row["comparison"]["ratio"].is_number()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_session_with_no_runtime_folder_runs_as_any_other() {
    let folder = Folder::new();
    let output = folder.command("run glider -g 4 --engine gpu --json").env_remove("XDG_RUNTIME_DIR").finish();
    assert!(succeeded(output).contains("\"population\":5"));
}

#[test]
fn a_soup_that_varies_says_how_or_is_refused() {
    let folder = Folder::new();
    let text = folder.ok("run --size 64 --vary Clouds --symmetry D8 --seed 2 -g 0 -o - --engine cpu");
    assert!(text.contains("Started as a soup: --soup 0.35 --seed 2 --symmetry D8 --vary clouds"), "{text}");
    folder.refuses("run --size 64 --vary ramp --symmetry C2 -g 0", 2, "a ramp cannot have the symmetry C2");
    folder.refuses("run --size 64 --vary fog -g 0", 2, "clouds, ramp, disc, rings");
    folder.refuses("run glider --vary disc -g 0", 2, "cannot be used with");
    folder.refuses("run glider --seed 1 -g 0", 2, "unless it is a picture");
}

#[test]
fn a_varied_soup_of_one_seed_never_changes() {
    for (name, population) in [("clouds", 5232), ("ramp", 10468), ("disc", 3605), ("rings", 7054)] {
        let report = Folder::new().json(&format!("run --size 300x200 --vary {name} --seed 1 -g 0"));
        assert_eq!(report["population"], population, "{name}");
    }
}

#[test]
fn a_picture_is_dithered_unless_it_was_drawn_a_pixel_a_cell() {
    let folder = Folder::new();
    let save = |name: &str, width: u32, grey: fn(u32) -> u8| {
        image::GrayImage::from_fn(width, 3, |x, _| image::Luma([grey(x)])).save(folder.path(name)).unwrap();
    };
    save("line.png", 3, |x| if x == 1 { 0 } else { 255 });
    let after: Value = serde_json::from_str(&folder.ok("run line.png -g 1 -o - --engine cpu")).unwrap();
    assert_eq!(after, json!([[0, 0, 0], [1, 1, 1], [0, 0, 0]]));
    let large = folder.ok("run line.png --size 90 --soup 50% --seed 4 -g 0 -o - --engine cpu");
    assert!(large.contains("Started as a picture: line.png --soup 0.5 --seed 4") && large.contains(":P90,90"));

    save("strip.jpg", 192, |x| x as u8);
    assert!(folder.ok("run strip.jpg -g 0 --engine cpu").contains("B3/S23:P4096,64"));
    assert!(folder.ok("run strip.jpg -g 0 --engine cpu --edges torus").contains("B3/S23:T4096,64"));
    let populations = ["--engine gpu", "--engine hashlife --edges open"]
        .map(|options| folder.json(&format!("run strip.jpg --size 1000 -g 0 {options}"))["population"].clone());
    assert!(populations[0] == populations[1] && populations[0] != 0);
    folder.refuses("run strip.jpg -g 0 -o strip.jpg", 2, "cannot tell which format");
}
