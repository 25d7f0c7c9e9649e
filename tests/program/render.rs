//! `render`.

use crate::{COPPERHEAD, Finish, Folder, assert_failed, succeeded};
use std::fs::File;
use std::io::BufReader;

#[derive(PartialEq)]
pub struct Picture {
    size: [usize; 2],
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The columns and rows of the brightly lit pixels.
    fn lit(&self) -> Vec<[usize; 2]> {
        let bright = (0..self.pixels.len()).filter(|&index| self.pixels[index][1] > 128);
        bright.map(|index| [index % self.size[0], index / self.size[0]]).collect()
    }
}

pub fn png(folder: &Folder, name: &str) -> Picture {
    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    Picture { size: [info.width as usize, info.height as usize], pixels: bytes.as_chunks().0.to_vec() }
}

/// The frames of a looping GIF, and their delays.
fn gif(folder: &Folder, name: &str) -> (Vec<Picture>, Vec<u16>) {
    let mut decoder = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    let palette: Vec<[u8; 3]> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let (mut frames, mut delays): (Vec<Picture>, Vec<u16>) = Default::default();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let colour = |(pixel, &index): (usize, &u8)| match frame.transparent == Some(index) {
            true => frames.last().unwrap().pixels[pixel],
            false => palette[usize::from(index)],
        };
        let pixels = frame.buffer.iter().enumerate().map(colour).collect();
        frames.push(Picture { size: [frame.width.into(), frame.height.into()], pixels });
        delays.push(frame.delay);
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (frames, delays)
}

#[test]
fn a_picture_shows_the_last_generation_in_the_view() {
    let folder = Folder::new();
    folder.write("glider.rle", "#CXRLE Pos=-4,-4\nx = 3, y = 3\nbo$2bo$3o!");
    folder.ok("render glider.rle -g 8 --view -3,-3,7,5 --frame 7x5 -o out.png");
    assert_eq!(png(&folder, "out.png").lit(), [[2, 1], [3, 2], [1, 3], [2, 3], [3, 3]]);
}

#[test]
fn a_picture_can_be_4k_and_is_framed_on_where_the_pattern_ends() {
    let folder = Folder::new();
    folder.ok("render glider -g 2000 --frame 3840x2160 -o out.png");
    let picture = png(&folder, "out.png");
    assert_eq!((picture.size, picture.lit().len()), ([3840, 2160], 5 * 31 * 31));
}

#[test]
fn a_picture_with_trails_shows_where_the_pattern_has_been() {
    let folder = Folder::new();
    let marked = ["plain", "trails"].map(|mode| {
        folder.ok(&format!("render lwss -g 100 --view -60,-60,120,120 --frame 120x120 --colour {mode} -o out.png"));
        let pixels = png(&folder, "out.png").pixels;
        pixels.iter().filter(|&&rgb| rgb != pixels[0]).count()
    });
    assert!(marked[0] > 0 && marked[1] > 4 * marked[0], "{marked:?}");
}

#[test]
fn a_followed_copperhead_loops_without_a_jump() {
    let folder = Folder::new();
    folder.write("ship.rle", COPPERHEAD);
    for mode in ["plain", "trails"] {
        folder.ok(&format!("render ship.rle --follow -g 20 --frame 200x200 --colour {mode} -o ship.gif"));
        let (frames, delays) = gif(&folder, "ship.gif");
        assert_eq!(frames.len(), 21);
        assert!(frames[0] != frames[1] && !frames[0].lit().is_empty());
        assert!((0..=10).all(|frame| frames[frame] == frames[frame + 10]), "{mode}");
        assert_eq!(delays[0] + delays[20], delays[1], "the two ends share one frame's time");
    }
}

#[test]
fn a_film_keeps_the_pattern_in_sight_and_is_the_same_each_time() {
    let folder = Folder::new();
    for options in ["glider", "glider --follow --size 9 --edges torus", "blinker-puffer --follow"] {
        folder.ok(&format!("render {options} -g 100 --every 12 --frame 161x121 -o one.gif"));
        folder.ok(&format!("render {options} -g 100 --every 12 --frame 161x121 -o two.gif"));
        let (frames, _) = gif(&folder, "one.gif");
        assert!(frames.len() == 9 && frames == gif(&folder, "two.gif").0);
        assert!(frames.iter().all(|frame| !frame.lit().is_empty()), "{options}");
    }
}

#[test]
fn a_zoom_runs_from_one_view_to_the_other_and_keeps_its_goal_in_sight() {
    let folder = Folder::new();
    folder.write("block.rle", "#CXRLE Pos=50,-40\nx = 2, y = 2\n2o$2o!");
    folder.ok("render block.rle -g 12 --frame 128x128 --view -64,-64,128,128 --end-view 35,-55,32,32 -o zoom.gif");
    let lit: Vec<_> = gif(&folder, "zoom.gif").0.iter().map(Picture::lit).collect();
    assert_eq!([(lit[0][0], lit[0].len()), (lit[12][0], lit[12].len())], [([114, 24], 4), ([60, 60], 64)]);
    assert!(lit.is_sorted_by(|before, after| after[0][0] <= before[0][0] + 1));
}

#[test]
fn what_cannot_be_rendered_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    for (options, code, message) in [
        ("-o out.bmp", 2, ".png, .gif or .mp4"),
        ("-o out.gif --fps 0", 2, "--fps"),
        ("-o out.gif --quality 0", 2, "from 1 to 100"),
        ("-o out.gif --numbered", 2, "names a film"),
        ("-o missing/frames --numbered", 1, "folder does not exist"),
        ("-o frames --numbered --frame 1000000x10", 1, "pixels"),
        ("-o out.gif --every 0", 2, "from 1"),
        ("-o out.gif --view 1,2,0,4", 2, "--view"),
        ("-o out.gif --theme plaid", 2, "midnight"),
        ("-o out.gif -g 0 --end-view 0,0,9,9", 2, "--generations"),
        ("-o out.png --frame 1000000x10", 1, "pixels"),
        ("-o missing/out.png -g 1000000000000", 1, "folder does not exist"),
    ] {
        folder.refuses(&format!("render glider {options}"), code, message);
    }
    let without_ffmpeg = folder.command("render glider -o out.mp4").env("PATH", folder.path("")).finish();
    assert_failed(&without_ffmpeg, 1, "needs ffmpeg");
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
fn assert_a_broken_export_keeps_the_old_file(name: &str) {
    let folder = Folder::new();
    folder.write(name, "old");
    let endless = format!("render --size 128 --edges torus --frame 128x128 -g 1000000000 -o {name}");
    for signal in ["INT", "TERM"] {
        assert_failed(&folder.interrupt(folder.command(&endless), signal), 1, "cancelled");
        assert_eq!((folder.read(name).as_str(), folder.names().len()), ("old", 1));
    }
    assert_failed(&folder.limited("-f 16", &endless), 1, name);
    assert_eq!((folder.read(name).as_str(), folder.names().len()), ("old", 1));
}

#[cfg(unix)]
#[test]
fn a_broken_gif_keeps_the_old_file() {
    assert_a_broken_export_keeps_the_old_file("old.gif");
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg; scripts/check runs it"]
fn a_broken_video_keeps_the_old_file() {
    assert_a_broken_export_keeps_the_old_file("old.mp4");
}

/// The width, height and number of frames.
fn probe(folder: &Folder, name: &str) -> String {
    let options = "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0";
    succeeded(folder.tool("ffprobe", options).arg(folder.path(name)).finish()).trim().to_owned()
}

#[test]
#[ignore = "needs ffmpeg; scripts/check runs it"]
fn a_zoom_into_a_large_soup_is_a_video() {
    let folder = Folder::new();
    folder.ok("render --size 4096 --seed 1 -g 60 --every 2 --end-view 500,-300,32,18 --frame 320x180 -o zoom.mp4");
    assert_eq!(probe(&folder, "zoom.mp4"), "320,180,31");
}

#[test]
#[ignore = "needs ffmpeg; scripts/check runs it"]
fn a_video_has_even_sides_its_rate_and_its_colour_tags() {
    let folder = Folder::new();
    folder.ok("render glider -g 2 --frame 101x75 --fps 12 -o odd.mp4");
    let options = "-v error -show_entries stream=width,height,r_frame_rate,color_space,color_primaries -of csv=p=0";
    let facts = succeeded(folder.tool("ffprobe", options).arg("odd.mp4").finish());
    assert_eq!(facts.trim(), "102,76,bt709,bt709,12/1");
}

#[test]
fn a_caption_counts_the_frames_of_a_still_life_at_the_rate_asked_for() {
    let folder = Folder::new();
    folder.ok("render block -g 3 --frame 320x180 --fps 4 --caption -o block.gif");
    let (frames, delays) = gif(&folder, "block.gif");
    assert!(frames.len() == 4 && frames.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(delays[1], 25);
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg; scripts/check runs it"]
fn a_videos_name_is_only_a_name() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("pipe:%d")).unwrap();
    for name in ["-y a:b %03d.mp4", "pipe:%d/$(x).MP4"] {
        succeeded(folder.command("render glider -g 2 --frame 32x32").arg(format!("--output={name}")).finish());
        std::fs::rename(folder.path(name), folder.path("plain.mp4")).unwrap();
        assert_eq!(probe(&folder, "plain.mp4"), "32,32,3");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_length_of_a_film() {
    let folder = Folder::new();
    let peak_kibibytes = |scene: &str, frames: u32| {
        let mut child = folder.command(&format!("render {scene} --frame 64x64 -g {frames} -o a.gif")).spawn().unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let figure = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
            peak = figure.map_or(peak, |figure| figure.parse::<u64>().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        crate::succeeded(child.finish());
        peak
    };
    for colour in ["plain", "trails", "next", "activity"] {
        for board in ["8", "8 --rule B2/S34H", "128 --rule B013/S2", "640"] {
            let scene = format!("--colour {colour} --edges torus --size {board}");
            let (short, long) = (peak_kibibytes(&scene, 20), peak_kibibytes(&scene, 300));
            assert!(long < short + 30_000, "{scene}: from {short} KiB to {long}");
        }
    }
}

#[test]
fn a_tour_is_filmed_with_its_pastes() {
    let folder = Folder::new();
    folder.write("in.rle", "#C [[ X 0 Y 0 ZOOM 1 PASTET 2 PASTE 3o! 1 1 STOP 3 ]]\nx = 0, y = 0\n!");
    folder.ok("render in.rle --tour -o out.png");
    assert_eq!(png(&folder, "out.png").lit(), [[642, 360], [642, 361], [642, 362]]);
}

#[test]
fn a_labels_first_line_is_on_its_point_and_an_arrow_turns_about_its_tail() {
    let folder = Folder::new();
    let lit = |commands: &str| {
        folder.write("in.rle", &format!("#C [[ X 0.5 Y 0.5 ZOOM 4 {commands} ]]\nx = 0, y = 0\n!"));
        folder.ok("render in.rle --tour -o out.png");
        png(&folder, "out.png").lit()
    };
    assert_eq!(lit("LABEL 0 0 4 \"H\\nH\\nH\"")[0], lit("LABEL 0 0 4 \"H\"")[0]);
    let downward = lit("ARROWANGLE 90 ARROW 0 0 20 0 4");
    assert!(downward.iter().all(|&[x, y]| x.abs_diff(640) < 20 && y > 355) && downward.len() > 50);
}

#[test]
#[ignore = "needs a font with Chinese characters; scripts/check runs it"]
fn chinese_labels_are_drawn_in_a_font_of_the_system() {
    let folder = Folder::new();
    let [one, three] = ["一", "三"].map(|text| {
        folder.write("in.rle", &format!("#C [[ ZOOM 4 LABELSIZE 40 LABEL 0 0 4 \"{text}\" ]]\nx = 0, y = 0\n!"));
        folder.ok("render in.rle --tour -o out.png");
        png(&folder, "out.png").lit().len()
    });
    // One has a stroke and the other has three, where boxes would be alike.
    assert!(one > 0 && three > 2 * one, "{one} and {three} pixels");
}

/// The left, top, right and bottom of the pixels that are near a colour.
fn extent(picture: &Picture, colour: [u8; 3]) -> Option<[f64; 4]> {
    let is_near = |&index: &usize| (0..3).all(|part| picture.pixels[index][part].abs_diff(colour[part]) < 110);
    let places =
        (0..picture.pixels.len()).filter(is_near).map(|index| (index % picture.size[0], index / picture.size[0]));
    let (columns, rows): (Vec<usize>, Vec<usize>) = places.unzip();
    let edges = [*columns.iter().min()?, *rows.iter().min()?, columns.iter().max()? + 1, rows.iter().max()? + 1];
    Some(edges.map(|edge| edge as f64))
}

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const LABELLED_BLOCK: &str = "#CXRLE Pos=0,0\n#C [[ COLOR ALIVE 255 0 0 COLOR LABEL 0 255 0 LABELSIZE 60 \
    X 1 Y 1 Z 10 GPS 1 LABEL -24 -10 20 \"H\" T 2 X -9 Y -5 Z 20 ]]\nx = 2, y = 2\n2o$2o!";

#[test]
fn a_film_of_a_tour_is_the_same_shot_at_any_size() {
    let folder = Folder::new();
    folder.write("in.rle", LABELLED_BLOCK);
    // Gives the places of the block and the label in each frame, from the middle and in the pixels of 1280 × 720.
    let film = |frame: &str, density: f64| -> Vec<f64> {
        let options = format!("--tour --colour plain --no-grid --fps 1 --frame {frame} --numbered -o {frame}");
        assert_eq!(folder.json(&format!("render in.rle {options}"))["zoom"], 20.0 * density);
        let places = |number: usize| {
            let picture = png(&folder, &format!("{frame}/00000{number}.png"));
            let place = |(side, edge): (usize, f64)| (edge - picture.size[side % 2] as f64 / 2.0) / density;
            let edges = [RED, GREEN].into_iter().flat_map(|colour| extent(&picture, colour).unwrap());
            edges.enumerate().map(place).collect::<Vec<f64>>()
        };
        (0..3).flat_map(places).collect()
    };
    let usual = film("1280x720", 1.0);
    assert_eq!(usual[16..20], [160.0, 80.0, 200.0, 120.0], "the block ends 8 cells across and 4 down, at 20 pixels");
    for (frame, density) in [("640x360", 0.5), ("2560x1440", 2.0), ("960x1700", 0.75)] {
        let other = film(frame, density);
        assert!(usual.iter().zip(&other).all(|(a, b)| (a - b).abs() <= 3.0), "{frame}: {other:?} for {usual:?}");
    }
}

#[test]
fn the_grid_the_words_and_the_scale_bar_can_be_left_out() {
    let folder = Folder::new();
    let picture = |options: &str| {
        folder.ok(&format!("render in.rle --tour --colour plain {options} -o out.png"));
        png(&folder, "out.png")
    };
    let colours = |picture: Picture| picture.pixels.into_iter().collect::<std::collections::HashSet<_>>().len();
    folder.write("in.rle", LABELLED_BLOCK);
    assert!(extent(&picture("--no-grid"), GREEN).is_some() && extent(&picture("--no-words"), GREEN).is_none());
    assert!(colours(picture("--no-words")) > 2);
    assert_eq!(colours(picture("--no-words --no-grid")), 2);

    folder.write("in.rle", "#C [[ Z -80 ]]\nx = 0, y = 0\n!");
    let [left, _, right, _] = extent(&picture(""), [255; 3]).unwrap();
    assert!((right - left - 125.0).abs() <= 2.0, "10,000 cells are 125 pixels, and the bar has {}", right - left);
    assert_eq!(colours(picture("--no-words")), 1);
}

#[test]
fn numbered_frames_are_those_of_the_film_and_replace_nothing() {
    let folder = Folder::new();
    let scene = "render glider --view -4,-4,12,12 --frame 48x48";
    std::fs::create_dir(folder.path("frames")).unwrap();
    folder.ok(&format!("{scene} -g 6 --every 3 --numbered -o frames"));
    folder.ok(&format!("{scene} -g 6 --every 3 -o film.gif"));
    let (frames, _) = gif(&folder, "film.gif");
    for (number, frame) in frames.iter().enumerate() {
        folder.ok(&format!("{scene} -g {} -o one.png", 3 * number));
        let alone = png(&folder, "one.png");
        assert!(png(&folder, &format!("frames/00000{number}.png")) == alone && frame.lit() == alone.lit());
    }
    folder.refuses(&format!("{scene} --numbered -o frames"), 1, "new or empty folder");
    assert_eq!(std::fs::read_dir(folder.path("frames")).unwrap().count(), 3);
}

#[test]
fn a_gif_stores_what_holds_still_once_and_shrinks_with_its_quality() {
    let folder = Folder::new();
    let bytes = |options: &str| {
        folder.ok(&format!("render {options} --frame 128x128 -o out.gif"));
        std::fs::metadata(folder.path("out.gif")).unwrap().len()
    };
    let still = "--size 128 --seed 1 --rule B/S012345678";
    assert!(bytes(&format!("{still} -g 10")) < 2 * bytes(&format!("{still} -g 0")));
    let soup = "--size 512 --seed 1 -g 10";
    assert!(bytes(&format!("{soup} --quality 30")) < bytes(soup) * 3 / 4);
}

#[test]
#[ignore = "needs ffmpeg; scripts/check runs it"]
fn a_video_shrinks_with_its_quality() {
    let folder = Folder::new();
    let [low, high] = [20, 100].map(|quality| {
        folder.ok(&format!("render --size 128 --seed 1 -g 10 --frame 128x128 --quality {quality} -o out.mp4"));
        std::fs::metadata(folder.path("out.mp4")).unwrap().len()
    });
    assert!(2 * low < high, "{low} and {high} bytes");
}
