//! Searches and findings, against Catagolue's published facts and the reference.

use std::collections::{BTreeMap, BTreeSet};

use super::birth::birth_of;
use super::catagolue::SoupShape;
use super::ending::{Budget, Ending, follow, lifespan_of};
use super::findings::Findings;
use super::fronts::Fronts;
use super::outcome::{settle_board, settle_small};
use super::soups::{BoardSoup, NamedSoup, SmallSoup};
use super::unsteady::has_free_replicator;
use crate::analysis::tests::{cells_of, population_at};
use crate::analysis::{DEFAULT_LIMIT, Grower, GrowerKind};
use crate::census::{self, Census, ClusterBook, Plane};
use crate::engines::Engine;
use crate::formats::Reading;
use crate::library::Behaviour;
use crate::life::{Binary, Edges, Grid, Point, Rect, Size, Symmetry};
use crate::platform::{Block, Threads, Watch};
use crate::simulation::{Setup, Start};
use crate::{files, library};

fn life() -> ClusterBook {
    ClusterBook::new(Binary::life(), 0)
}

fn findings(name: &str) -> Findings {
    let pattern = files::open(name.as_ref(), &Reading::default()).unwrap();
    let mut universe =
        Start::new(Some(pattern), &Setup::default()).unwrap().build(&Engine::CPU, Watch::NONE).block().unwrap().0;
    Findings::of(&mut universe, DEFAULT_LIMIT, Watch::NONE).block().unwrap()
}

fn plane_of(text: &str) -> Plane {
    Plane::of(cells_of(text).live().live_cells(), life().tile_rule, 0)
}

fn ending_of(plane: &mut Plane, counting_from: u64) -> Ending {
    let budget = Budget { generations: 50_000, tiles: u64::MAX, work: u64::MAX, counting_from };
    follow(plane, &mut life(), budget, Watch::NONE).block().unwrap()
}

#[test]
fn a_soup_is_catagolues_and_has_its_symmetry() {
    let cells = SoupShape("C1").cells("k_lifeshift0");
    let row = |y| (0..16).map(|x| if cells.contains(&Point::new(x, y)) { 'o' } else { '.' }).collect::<String>();
    assert_eq!([row(0), row(1)], ["...oo..o..oo...o", "..o...o...oo.oo."]);
    for (name, side, images) in
        [("C2_4", 32, 2), ("C4_1", 31, 4), ("D2_x", 16, 2), ("D4_+4", 32, 4), ("D4_x1", 31, 4), ("D8_4", 32, 8)]
    {
        let cells: BTreeSet<Point> = name.parse::<SoupShape>().unwrap().cells("k_lifeshift0").into_iter().collect();
        let area = Rect::bounding(cells.iter().copied()).unwrap();
        let doubled: BTreeSet<Point> = cells.iter().map(|&at| at * 2 - area.corner() - area.last()).collect();
        let keeps = |[x, y]: &[Point; 2]| doubled.iter().all(|&at| doubled.contains(&Point::new(x.dot(at), y.dot(at))));
        assert_eq!(
            (area.size(), Binary::life().symmetries().iter().filter(|map| keeps(map)).count()),
            (Size::square(side), images),
            "{name}"
        );
    }
}

#[test]
fn every_gun_puffer_and_methuselah_of_the_library_is_identified() {
    for entry in library::all() {
        match entry.behaviour {
            Behaviour::Settles { lifespan } | Behaviour::Dies { lifespan } => {
                assert_eq!(findings(entry.id).lifespan(), Some(lifespan), "{}", entry.id)
            }
            Behaviour::Grows { period, cells } => {
                let found = findings(entry.id);
                let found = found.growth().unwrap_or_else(|| panic!("{} does not grow", entry.id));
                let growth = &found.growth;
                assert!(
                    period.is_multiple_of(growth.period) || growth.period.is_multiple_of(period),
                    "{}: {growth:?}",
                    entry.id
                );
                assert_eq!(growth.cells as u64 * period, cells * growth.period, "{}", entry.id);
                let is_gun = found.grower.as_ref().is_some_and(|grower| grower.kind == GrowerKind::Gun);
                assert_eq!(is_gun, entry.category == "guns" || entry.id.ends_with("gun"), "{}", entry.id);
            }
            Behaviour::Still | Behaviour::Oscillates { .. } | Behaviour::Moves { .. } => {
                assert!(
                    findings(entry.id).species.is_none_or(|species| species.name.is_some()),
                    "{} has no name",
                    entry.id
                )
            }
            _ => {}
        }
    }
    for (name, kind, speed) in [
        ("puffer-train", GrowerKind::Puffer, "c/2"),
        ("blinker-puffer", GrowerKind::Puffer, "c/2"),
        ("pufferfish", GrowerKind::Puffer, "c/2"),
        ("space-rake", GrowerKind::Rake, "c/2"),
        ("noahs-ark", GrowerKind::Puffer, "c/12 diagonal"),
        ("block-layer", GrowerKind::Puffer, "c/12 diagonal"),
    ] {
        assert_eq!(
            findings(name).growth().unwrap().grower,
            Some(Grower { kind, speed: Some(speed.to_owned()) }),
            "{name}"
        );
    }
    assert_eq!(findings("block-layer").growth().unwrap().growth.apgcode, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
}

#[test]
fn a_glider_works_in_its_published_range_of_rules() {
    let ends = findings("glider").rule_range.unwrap().ends().map(|rule| rule.to_string());
    assert_eq!(ends, ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]);
}

#[test]
fn a_soup_has_not_settled_while_a_glider_is_on_its_way_to_something() {
    let start = plane_of("bo$2bo$3o998$1000b2o$1000b2o!");
    let mut plane = start.clone();
    let Ending::Settles(ash, earliest) = ending_of(&mut plane, u64::MAX) else { panic!("it never settled") };
    assert!(lifespan_of(start, &ash, earliest, plane.generation) > 3900);
    // This glider misses.
    let mut plane = plane_of("bo$2bo$3o998$1020b2o$1020b2o!");
    assert!(matches!(ending_of(&mut plane, u64::MAX), Ending::Settles(..)) && plane.generation < 100);
}

#[test]
fn an_engine_is_counted_once_beside_the_debris_and_without_its_trail() {
    let mut plane = plane_of("#C\nx = 1, y = 1\n6bo$4bob2o$4bobo$4bo$2bo$obo!");
    let Ending::Grows(growth) = ending_of(&mut plane, 0) else { panic!("it does not grow") };
    let fronts = Fronts::of(&mut plane, &growth, &mut life());
    assert_eq!(
        fronts.growths(growth.period, &life()).unwrap()[0].0.apgcode,
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
    );
    let (population, debris) = (plane.population(), fronts.debris().len());
    plane.advance(2880);
    assert_eq!(Fronts::of(&mut plane, &growth, &mut life()).debris().len(), debris);
    assert!(plane.population() > population + 200);
}

#[test]
fn a_small_soups_objects_and_lifespan_are_those_of_a_long_run() {
    for (number, rule) in (0..40).zip(["B3/S23", "B36/S23", "B3/S2-i34q", "B0123478/S01234678"].iter().cycle()) {
        let rule = census::admit(&rule.parse().unwrap()).unwrap();
        let soup = SmallSoup { rule, shape: SoupShape("C1"), seed: format!("k_test{number}"), is_mirrored: false };
        let outcome = settle_small(&soup, &mut ClusterBook::new(rule, 0), 0, Watch::NONE).block().unwrap();
        let named = NamedSoup::named(NamedSoup::Small(soup).to_string().as_ref()).unwrap().unwrap();
        let mut universe = named.build(&Engine::HASHLIFE, Watch::NONE).block().unwrap();
        let lifespan = outcome.lifespan.unwrap();
        let populations = [lifespan.max(1) - 1, lifespan, lifespan + 4799, lifespan + 4800]
            .map(|generation| population_at(&mut universe, generation));
        assert!(populations[1] == populations[3] && populations[0] != populations[2], "soup {number}");
        let mut found = BTreeMap::new();
        for specimen in outcome.objects.unwrap() {
            *found.entry(specimen.species.apgcode.clone()).or_insert(0) += specimen.count;
        }
        let census = Census::take(&universe, &Threads::every_core(), Watch::NONE).block().unwrap();
        assert_eq!(
            found,
            census.entries.iter().map(|entry| (entry.species.apgcode.clone(), entry.count)).collect(),
            "soup {number}"
        );
    }
}

#[test]
fn an_object_is_absent_just_before_its_birth_and_there_soon_after() {
    let grid = Grid::bounded(Size::square(96), Edges::TORUS).unwrap();
    let soup = BoardSoup { rule: Binary::life(), grid, density: 0.35, seed: 3, symmetry: Symmetry::NONE };
    let outcome = settle_board(soup, &Engine::CPU, &Threads::every_core(), Watch::NONE).block().unwrap();
    let place = outcome.objects.unwrap().iter().find(|found| found.species.apgcode == "xs6_696").unwrap().place;
    let soup = NamedSoup::Board(soup);
    let (birth, _) = birth_of(&soup, place, outcome.generation, 1, &Engine::CPU, Watch::NONE).block().unwrap();
    let mut universe = soup.build(&Engine::Reference, Watch::NONE).block().unwrap();
    let [before, after, later] = [birth, birth + 16, birth + 160].map(|generation| {
        universe.run_to(generation, Watch::NONE).block().unwrap();
        universe.read(place).block().unwrap()
    });
    assert!(before != after && later.summary().population == 6);
}

#[test]
fn catagolues_other_names_for_a_soup_open_the_same_cells() {
    let named = |name: &str| NamedSoup::named(name.as_ref()).unwrap().unwrap();
    for (other, usual) in [
        ("soup:b3s23:G1:k_a", "soup:B3/S23:C1:k_a"),
        ("soup:b3s23:H2_+1:k_a", "soup:B3/S23:D2_+1:k_a"),
        ("https://catagolue.hatsya.com/hashsoup/D4_%2B2/k_a/b36s23", "soup:B36/S23:D4_+2:k_a"),
    ] {
        assert_eq!(named(other), named(usual));
    }
    assert!(NamedSoup::named("soup:b3s23:G9:k_a".as_ref()).unwrap_err().to_string().contains("symmetries"));
    // The first row is that of lifelib's own soup.
    let row = |name: &str| {
        let NamedSoup::Small(soup) = named(name) else { panic!("{name}") };
        (0..16).map(|x| if soup.cells().contains(&Point::new(x, 0)) { 'o' } else { '.' }).collect::<String>()
    };
    assert_eq!(row("soup:B2/S34H:C1:k_lifeshift0"), "o...oo..o..oo...");
    assert_eq!(row("soup:B2/S34H:C1-mirrored:k_lifeshift0"), "...oo..o..oo...o");
}

fn codes_left_by(name: &str) -> Vec<String> {
    let Some(NamedSoup::Small(soup)) = NamedSoup::named(name.as_ref()).unwrap() else { panic!("{name}") };
    let outcome = settle_small(&soup, &mut ClusterBook::new(soup.rule, 0), u64::MAX, Watch::NONE).block().unwrap();
    outcome.objects.unwrap().iter().map(|specimen| specimen.species.apgcode.clone()).collect()
}

#[test]
fn a_soup_that_is_counted_as_a_replicator_is_still_spreading_long_after() {
    let name = "soup:B36/S23:C1:k_bench2";
    assert_eq!(codes_left_by(name), ["zz_REPLICATOR"]);
    let mut universe =
        NamedSoup::named(name.as_ref()).unwrap().unwrap().build(&Engine::HASHLIFE, Watch::NONE).block().unwrap();
    assert!(population_at(&mut universe, 49_000) > 2000);
    assert_eq!(codes_left_by("soup:B2/S:C1:k_test0"), ["zz_EXPLOSIVE"]);
}

#[test]
fn the_replicator_in_a_bomber_is_not_a_free_one() {
    let book = ClusterBook::new(census::admit(&"B36/S23".parse().unwrap()).unwrap(), 0);
    for (name, is_free) in [("2b3o$bo2bo$o3bo$o2bo$3o!", true), ("b3o$o$o$o8bo$9bo$9bo!", false)] {
        let mut plane = Plane::of(cells_of(name).live().live_cells(), book.tile_rule.clone(), 0);
        plane.advance(4800);
        let population = plane.population();
        assert_eq!(has_free_replicator(&plane, &book), is_free, "{name}");
        // The bomber is a ship of period 48, which has flown far.
        plane.advance(48);
        assert!(is_free || plane.population() == population && plane.cells()[0].x.abs() > 700);
    }
}

#[test]
fn a_soup_with_two_gliders_in_one_lane_settles() {
    let codes = codes_left_by("soup:B3/S23:C1:k_bench10401");
    assert_eq!((codes.len(), codes.iter().filter(|code| *code == "xq4_153").count()), (498, 35));
}
