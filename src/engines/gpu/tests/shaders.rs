//! Checks that need no GPU.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use naga::back::{hlsl, msl};

use super::*;
use crate::engines::gpu::kernels::{
    Count, GhostCopy, Kernel, Leap, Look, MapLayout, Page, PageActivity, PageKind, RuleCode, SetCells, SoupArea,
    SoupParameters, Span, Stencil, Tally, Tap, WatchedPage,
};
use crate::engines::gpu::paging::Paging;

/// Validates a shader, allowing no optional capability but subgroups, and translates it for Metal and DirectX.
/// The tests in `tests/browser` have it saved too, to give it to Chromium's compiler.
pub fn validate(source: &str) -> naga::Module {
    if let Some(folder) = std::env::var_os("LIFESHIFT_SHADERS_TO") {
        let name = format!("{:016x}.wgsl", BuildHasherDefault::<DefaultHasher>::default().hash_one(source));
        std::fs::write(std::path::Path::new(&folder).join(name), source).unwrap();
    }
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut capabilities = naga::valid::Capabilities::empty();
    capabilities.set(naga::valid::Capabilities::SUBGROUP, source.contains("subgroupShuffle"));
    let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), capabilities);
    let info = validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));

    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    let (_, translated) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(translated.entry_point_names.iter().all(Result::is_ok));
    let (options, pipeline, mut text) = (hlsl::Options::default(), hlsl::PipelineOptions::default(), String::new());
    let translated = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
    assert!(translated.entry_point_names.iter().all(Result::is_ok));
    module
}

/// Asserts that a Rust struct has the size, field names and offsets of the WGSL one of that name.
macro_rules! assert_mirrors {
    ($module:expr, $name:ident: $($field:ident)*) => {{
        let (_, found) = $module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(stringify!($name))).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("not a struct") };
        let members: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(members, [$((stringify!($field), std::mem::offset_of!($name, $field))),*]);
        assert_eq!(*span as usize, size_of::<$name>());
    }};
}
pub(crate) use assert_mirrors;

#[test]
fn every_kernel_is_valid_and_translates() {
    use Kernel::*;
    let mut kernels = [
        StageGhosts { lanes: 1 },
        Ghosts { lanes: 32 },
        Wake,
        Shift,
        SetCells,
        Soup { is_symmetric: true, has_map: false },
        Soup { is_symmetric: false, has_map: true },
        ClearTally,
        Tally,
        CountBins,
        NoteChanges { strips: 16 },
        NoteChanges { strips: 2 },
    ]
    .map(|kernel| (kernel, Shape::FOR_GPUS))
    .to_vec();
    for shape in Shape::ALL {
        kernels.extend(shape.leaps().map(|length| (Kernel::evolving(&Rule::life(), shape, length), shape)));
    }
    for rule in ["B/S", "B017/S1", "B2-a/S12"] {
        kernels.extend(
            [1, 6].map(|length| (Kernel::evolving(&rule.parse().unwrap(), Shape::FOR_GPUS, length), Shape::FOR_GPUS)),
        );
    }
    for (kernel, shape) in kernels.into_iter().collect::<std::collections::HashSet<_>>() {
        let module = validate(&kernel.source(shape.into(), PLAIN));
        assert!(module.entry_points.iter().any(|entry| entry.name == kernel.entry_point()));
    }
    for shape in [Shape::FOR_GPUS, Shape::WIDE] {
        validate(&Kernel::evolving(&Rule::life(), shape, 24).source(shape.into(), THREE_INPUT));
    }
    for rule in super::families::one_of_each() {
        let kind = PageKind::new(Shape::FOR_GPUS, &rule);
        let leap = Kernel::evolving(&rule, kind.shape, if RuleCode::of(&rule).leaps { 6 } else { 1 });
        for kernel in [
            leap,
            Shift,
            Soup { is_symmetric: true, has_map: false },
            Soup { is_symmetric: true, has_map: true },
            Tally,
        ] {
            validate(&kernel.source(kind, PLAIN));
        }
    }
}

#[test]
fn structs_match_their_shaders() {
    let module = |kernel: Kernel| validate(&kernel.source(Shape::FOR_GPUS.into(), PLAIN));
    let [ghosts, ink, soup, tally] = [
        Kernel::Ghosts { lanes: 32 },
        Kernel::SetCells,
        Kernel::Soup { is_symmetric: false, has_map: true },
        Kernel::Tally,
    ]
    .map(module);
    assert_mirrors!(ghosts, Span: rows first end stamp);
    assert_mirrors!(ghosts, Page: around is_real left top right bottom);
    assert_mirrors!(ghosts, PageActivity: activity stamp);
    assert_mirrors!(ghosts, Leap: generations odd side restart dead_edges);
    assert_mirrors!(ghosts, GhostCopy: source step staging destination slot rows columns);
    let rule: Rule = "Bosco".parse().unwrap();
    let range =
        validate(&Kernel::EvolveRange { rule: rule.clone() }.source(PageKind::new(Shape::FOR_GPUS, &rule), PLAIN));
    assert_mirrors!(range, Tap: x y weight low_mask high_mask);
    assert_mirrors!(ink, Stencil: slot block first_word rows);
    assert_mirrors!(ink, SetCells: is_alive);
    assert_mirrors!(soup, SoupArea: slot x y left top right bottom);
    assert_mirrors!(soup, SoupParameters: key_0 key_1 threshold highest maps middle_x middle_y);
    let changes = module(Kernel::NoteChanges { strips: 4 });
    assert_mirrors!(changes, Look: since level bins_across bins_down time compares);
    assert_mirrors!(changes, WatchedPage: slot record bin_x bin_y within_x within_y);
    assert_mirrors!(soup, MapLayout: start length whole fraction size);
    assert_mirrors!(tally, Count: since counted level bins_across bins_down);
    assert_mirrors!(tally, Tally: population left top right bottom);
}

#[test]
fn every_page_starts_at_an_offset_that_any_adapter_can_bind() {
    for (shape, height) in Shape::ALL.into_iter().flat_map(|shape| (1..2000).map(move |height| (shape, height))) {
        for width in [None, Some(100)] {
            let paging = Paging::new(Grid { width, height: width.map(|_| height), edges: Edges::Dead }, shape.into());
            assert!(paging.page_bytes().is_multiple_of(256), "{shape}, {height} high");
            assert!(paging.size.height <= shape.page_rows().into(), "{shape}, {height} high");
        }
    }
}
