//! Tables that are held in memory.

use tilebase::{Board, ErrorKind, Metric, Remedy};
use tilebase_solver::{Control, Error, Solver, Spec, Tables};

fn goal() -> Board {
    "123/450".parse().unwrap()
}

fn spec() -> Spec {
    Spec::new(&goal(), Metric::Single).unwrap()
}

fn distance(tables: &Tables) -> Result<Option<u32>, Error> {
    Solver::new(&goal(), Metric::Single, tables)?.distance(&"412/503".parse()?)
}

#[test]
fn a_table_is_generated_once_for_all_clones_and_is_listed() {
    let tables = Tables::in_memory();
    let forbidden = tables.clone().no_generate();
    assert!(matches!(distance(&forbidden), Err(Error::Missing { .. })));
    assert_eq!(distance(&tables).unwrap(), Some(5));
    assert_eq!(distance(&forbidden).unwrap(), Some(5));
    assert!(!tables.generate(&spec(), false).unwrap().1);
    assert!(tables.generate(&spec(), true).unwrap().1);
    let [Ok(listed)] = &tables.list().unwrap()[..] else {
        panic!("there is one table");
    };
    assert_eq!((listed.spec(), listed.path()), (spec(), None));
    assert!(matches!(tables.folder(), Err(Error::NoFolder)));
}

#[test]
fn inserted_bytes_serve_unless_they_are_damaged_or_newer() {
    let tables = Tables::in_memory().no_generate();
    let sound = spec().generate(&Control::new()).unwrap().into_bytes();
    // The version is the word after the eight bytes of magic.
    for (at, remedy) in [(8, Remedy::Upgrade), (400, Remedy::Regenerate)] {
        let mut bytes = sound.clone();
        bytes[at] ^= 6;
        let error = tables.insert(bytes).unwrap_err();
        assert_eq!(error.remedy(), Some(remedy));
        assert!(matches!(error, Error::Query(error) if error.kind() == ErrorKind::BadTable));
    }
    assert!(matches!(distance(&tables), Err(Error::Missing { .. })));
    assert_eq!(tables.insert(sound).unwrap().version(), 1);
    assert_eq!(distance(&tables).unwrap(), Some(5));
}
