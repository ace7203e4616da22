//! The engine on a seeded handful of each family.

use trials::families::FAMILIES;
use trials::trial::{Trial, judge_all};
use trials::{machines, motion, report};

const SEED: u64 = 1;
const SCENES: u64 = 20;

/// How many of a family's scenes must pass. Raise these as the engine improves.
const FLOORS: &[(&str, usize)] = &[
    ("stacks", 20),
    ("walls", 20),
    ("leaning", 19),
    ("heaps", 19),
    ("hulls", 20),
    ("meshes", 19),
    ("rubble", 20),
];

#[test]
fn each_family_reaches_its_floor() {
    let of_family = |&family| (0..SCENES).map(move |number| Trial { family, seed: SEED, number });
    let results = judge_all(&FAMILIES.iter().flat_map(of_family).collect::<Vec<_>>(), 1);
    println!("{}", report::table(&results));
    for name in FAMILIES.iter().map(|family| family.name) {
        let (_, floor) = FLOORS.iter().find(|row| row.0 == name).expect("each family has a floor");
        let of_family = results.iter().filter(|judged| judged.trial.family.name == name);
        let passes = of_family.filter(|judged| judged.outcome.faults.is_empty()).count();
        assert!(
            passes >= *floor,
            "{name}: {passes} passed, and the floor is {floor}. \
             See `cargo xtask trials --family {name} --seed {SEED} --count {SCENES} --list`"
        );
    }
}

#[test]
fn machines_hold() {
    let numbers: Vec<_> = (0..SCENES).collect();
    let results = machines::judge_all(SEED, &numbers, 1);
    let faults: Vec<_> = numbers
        .iter()
        .zip(&results)
        .filter(|(_, it)| !it.1.is_empty())
        .map(|(number, it)| (number, &it.1))
        .collect();
    assert!(faults.is_empty(), "{faults:?}");
}

/// For each family of motion, how many scenes are run, and how many of them must pass.
const MOTION_FLOORS: [(&str, u64, usize); 5] = [
    ("rooms", 100, 100),
    ("shakers", 10, 10),
    ("ridges", 60, 60),
    ("tiles", 100, 88),
    ("elastic", 60, 60),
];

#[test]
fn each_family_of_motion_reaches_its_floor() {
    let mut shortfalls = Vec::new();
    for family @ motion::Family { name, .. } in motion::FAMILIES {
        let (_, count, floor) =
            MOTION_FLOORS.into_iter().find(|row| row.0 == name).expect("each family has a floor");
        let results = family.judge_all(SEED, &Vec::from_iter(0..count), 1);
        println!("{}", motion::table(name, &results));
        let passes = results.iter().filter(|judged| judged.passed()).count();
        if passes < floor {
            shortfalls.push(format!(
                "{name}: {passes} passed, and the floor is {floor}. \
                 See `cargo xtask trials --family {name} --seed {SEED} --count {count} --list`"
            ));
        }
    }
    assert!(shortfalls.is_empty(), "{shortfalls:#?}");
}

#[test]
fn the_rare_cases_of_motion_pass() {
    let cases = [
        // Thin disks fall edge first on a saddle.
        ("ridges", 1243, 915),
        ("ridges", 1277, 1149),
        // A bracket bounces off a wall as that speeds up.
        ("shakers", 1261, 944),
        // Bodies meet a seam just short of the next one.
        ("tiles", 1261, 3899),
        ("tiles", 1261, 3955),
        // A box is driven down on separate meshes.
        ("tiles", 1261, 1458),
    ];
    for (name, seed, number) in cases {
        let family = motion::FAMILIES.iter().find(|family| family.name == name).unwrap();
        assert!(family.judge_all(seed, &[number], 1)[0].passed(), "{name} {seed} {number}");
    }
}
