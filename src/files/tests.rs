use std::fs;
use std::io::Write;

use super::atomic::AtomicFile;
use super::open::choices_in;
use super::save::PatternFile;
use crate::error::{Error, Result};
use crate::formats::tests::zipped;
use crate::formats::{Header, Snapshot};
use crate::life::{Areas, CellSource, Cells, Rect, Summary};
use crate::platform::Block;

fn open(input: &std::ffi::OsStr) -> Result<crate::formats::Pattern> {
    super::open::open(input, &Default::default())
}

struct Interrupted;

impl CellSource for Interrupted {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        Err(Error::Cancelled)
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(std::iter::empty())
    }
}

#[test]
fn a_save_replaces_the_old_file_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (path, header, area) = (folder.path().join("board.RLE.gz"), Header::default(), Rect::new(4, 5, 3, 1));
    let save = |cells: &mut dyn CellSource| {
        PatternFile::create(&path)?
            .save(Snapshot { header: &header, summary: Summary { population: 3, bounds: Some(area) }, cells })
            .block()
    };
    fs::write(&path, "old").unwrap();
    assert!(matches!(save(&mut Interrupted), Err(Error::Cancelled)));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    save(&mut Cells::from_iter(area.points())).unwrap();
    assert_eq!(fs::read(&path).unwrap()[..2], [0x1f, 0x8b]);
    assert_eq!(open(path.as_os_str()).unwrap().extent, Some(area));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_output_that_cannot_be_written_is_found_at_once() {
    let folder = tempfile::tempdir().unwrap();
    assert!(AtomicFile::create(folder.path()).is_err());
    assert!(AtomicFile::create(&folder.path().join("missing/a.rle")).is_err());
    assert!(matches!(PatternFile::create(&folder.path().join("a.gz")), Err(Error::Usage(_))));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_a_save() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", &link).unwrap();
    let mut file = AtomicFile::create(&link).unwrap();
    file.write_all(b"new").unwrap();
    file.commit().unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"new");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_input_is_a_file_a_built_in_name_or_an_apgcode() {
    assert_eq!(open("Gosper glider gun".as_ref()).unwrap().extent, Some(Rect::new(0, 0, 36, 9)));
    assert_eq!(open("xs4_33".as_ref()).unwrap().extent, Some(Rect::new(0, 0, 2, 2)));
    let message = open("acron".as_ref()).err().unwrap().to_string();
    assert_eq!(message, "acron: no such file or built-in pattern; did you mean acorn?");
}

#[test]
fn a_result_that_cannot_take_its_name_is_kept_and_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.rle");
    let mut file = AtomicFile::create(&path).unwrap();
    file.write_all(b"3o!").unwrap();
    fs::create_dir(&path).unwrap();
    let message = file.commit().unwrap_err().to_string();
    assert_eq!(fs::read(message.split("kept in ").nth(1).unwrap()).unwrap(), b"3o!");
}

#[test]
fn a_zip_opens_if_it_has_one_pattern_and_else_lists_them() {
    let folder = tempfile::tempdir().unwrap();
    let zip = |members: &[(&str, &str)]| {
        let path = folder.path().join("a.zip");
        fs::write(&path, zipped(members)).unwrap();
        path
    };
    let width = |path: &std::path::Path| open(path.as_os_str()).map(|pattern| pattern.extent.unwrap().width);
    let members = [("README.txt", "Hello"), ("__MACOSX/._one.rle", "\0"), ("one.rle", "3o!"), ("more/two.RLE", "5o!")];
    assert_eq!(width(&zip(&members[..3])).unwrap(), 3);
    let path = zip(&members);
    assert!(width(&path).unwrap_err().to_string().contains("one.rle, more/two.RLE"));
    assert_eq!(choices_in(&path).iter().map(|path| width(path).unwrap()).collect::<Vec<_>>(), [3, 5]);
    assert!(width(&zip(&[("sheet.xml", "")])).unwrap_err().to_string().contains("no pattern"));

    let rule = "@RULE Zipped\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none";
    let path = zip(&[("Rules/Zipped.rule", rule), ("one.rle", "x = 1, y = 1, rule = Zipped\nB!")]);
    let found = open(path.as_os_str()).unwrap().header.rule;
    assert!(matches!(found, crate::life::Rule::File(file) if file.is_embedded && file.text == rule));
}
