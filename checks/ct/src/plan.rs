//! Which builds are checked, and on which curves.

use std::collections::BTreeSet;
use std::fmt;

use secant_harness::target::{TARGETS, Target};
use secant_registry::{Curve, Multiplication, Subject};

/// The settings of one build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Profile {
    pub opt_level: &'static str,
    /// Fat link-time optimisation, with one codegen unit.
    pub has_lto: bool,
    /// The `small` feature, which is other code.
    pub is_small: bool,
}

impl Profile {
    const RELEASE: Self = Self::at("3");

    const fn at(opt_level: &'static str) -> Self {
        Self { opt_level, has_lto: false, is_small: false }
    }

    const fn lto(self) -> Self {
        Self { has_lto: true, ..self }
    }

    const fn small(self) -> Self {
        Self { is_small: true, ..self }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lto, small) = (if self.has_lto { ", LTO" } else { "" }, if self.is_small { ", small" } else { "" });
        f.pad(&format!("opt-level {}{lto}{small}", self.opt_level))
    }
}

const EVERY_TARGET: &[Profile] = &[Profile::RELEASE, Profile::at("s"), Profile::at("z")];

/// The targets on which the sample has the last of those too. At that level an iterator can divide by the size of its
/// items, which shows on a target with several back ends, and on one with no multiplier.
const SAMPLED_FOR_SIZE: &[&str] = &["aarch64", "riscv32i"];

/// What firmware ships, and the boards on which the sample has it.
const FIRMWARE: &[(Profile, &[&str])] = &[
    (Profile::at("3").lto(), &[]),
    (Profile::at("s").lto(), &["cortex-m4"]),
    (Profile::at("z").lto(), &["cortex-m0", "cortex-m3", "cortex-m4", "riscv32"]),
    (Profile::at("s").small(), &[]),
    (Profile::at("s").lto().small(), &["cortex-m0"]),
    (Profile::at("z").lto().small(), &["cortex-m4"]),
];

/// How much of the library runs on a curve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Every operation.
    Whole,
    /// Signing and ECDH, and on x86-64 a batch of ECDH. Between them they reach all of a curve's kernels.
    Kernels,
}

/// What one back end runs.
pub struct Run {
    pub backend: &'static str,
    pub curves: Vec<(Subject, Depth)>,
}

/// One build of the library.
pub struct Build {
    pub target: Target,
    pub profile: Profile,
    pub runs: Vec<Run>,
}

/// How much of the matrix of targets, profiles and curves is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Every kernel once, and a few profiles.
    Sample,
    /// Every pair of a target and a curve, of a target and a profile, and of a profile and a curve.
    Pairs,
    /// All of it, which takes hours.
    All,
}

/// The builds of a target. If `curves` names any, every operation runs on each of them and on no other.
pub fn builds(target: Target, curves: &[Subject], coverage: Coverage) -> Vec<Build> {
    let build = |profile: Profile| {
        let runs = match (curves, coverage) {
            ([_, ..], _) => whole(target, curves),
            (_, Coverage::Sample) if profile == Profile::RELEASE => covering_every_kernel(target),
            (_, Coverage::Sample) => sampled_runs(target, profile),
            (_, Coverage::Pairs) if profile != Profile::RELEASE => {
                let mut curves = dealt(target, profile);
                if profiles(target, Coverage::Sample).contains(&profile) {
                    let sample =
                        sampled_runs(target, profile).swap_remove(0).curves.into_iter().map(|(curve, _)| curve);
                    curves.extend(Vec::from_iter(sample.filter(|curve| !curves.contains(curve))));
                }
                whole(target, &curves)
            }
            _ => whole(target, &target.subjects()),
        };
        Build { target, profile, runs }
    };
    profiles(target, coverage).into_iter().map(build).collect()
}

fn profiles(target: Target, coverage: Coverage) -> Vec<Profile> {
    let is_sample = coverage == Coverage::Sample;
    let is_wanted = |boards: &[&str]| if is_sample { boards.contains(&target.name) } else { target.is_board() };
    let firmware = FIRMWARE.iter().filter(|(_, boards)| is_wanted(boards)).map(|(profile, _)| profile);
    let common: &[Profile] = match (is_sample, SAMPLED_FOR_SIZE.contains(&target.name)) {
        (false, _) => EVERY_TARGET,
        (true, false) => &[Profile::RELEASE],
        (true, true) => &[Profile::RELEASE, Profile::at("z")],
    };
    common.iter().chain(firmware).copied().collect()
}

/// The target's share of the curves in one profile. They are dealt to the targets that have the profile, from another
/// one for each profile. A target that takes only a few curves gets one of those.
fn dealt(target: Target, profile: Profile) -> Vec<Subject> {
    let turn = profiles(target, Coverage::All).iter().take_while(|&&other| other != profile).count();
    let takes_part = |other: &&Target| {
        other.subjects().len() == Subject::all().count() && profiles(**other, Coverage::All).contains(&profile)
    };
    let players: Vec<&str> = TARGETS.iter().filter(takes_part).map(|other| other.name).collect();
    match players.iter().position(|&name| name == target.name) {
        Some(seat) => Subject::all().skip((seat + turn) % players.len()).step_by(players.len()).collect(),
        None => target
            .subjects()
            .into_iter()
            .filter(|subject| subject.curve().is_some())
            .cycle()
            .skip(turn)
            .take(1)
            .collect(),
    }
}

fn whole(target: Target, curves: &[Subject]) -> Vec<Run> {
    let run = |&backend| Run { backend, curves: curves.iter().map(|&curve| (curve, Depth::Whole)).collect() };
    target.backends.iter().chain(target.unemulated_backends()).map(run).collect()
}

/// The target's curves, shortest first. Those of one length often share their kernels, so each target puts another of
/// them first, and every curve gets its turn.
fn candidates(target: Target) -> Vec<&'static Curve> {
    let position = TARGETS.iter().take_while(|other| other.name != target.name).count();
    let mut curves: Vec<&Curve> = target.subjects().into_iter().filter_map(Subject::curve).collect();
    curves.sort_by_key(|curve| curve.field.bits());
    for equals in curves.chunk_by_mut(|a, b| a.field.bits() == b.field.bits()) {
        equals.rotate_left(position % equals.len());
    }
    curves
}

/// P-256, which most users run, or else the shortest prime curve; and the shortest binary one.
fn one_of_each_family(target: Target) -> Vec<Subject> {
    let mut curves = candidates(target);
    curves.sort_by_key(|curve| curve.name != "secp256r1");
    let first = |is_binary: bool| curves.iter().copied().find(|curve| curve.is_binary() == is_binary);
    [false, true].into_iter().filter_map(first).map(Subject::Curve).collect()
}

/// X25519 and Ed25519, unless the target has no multiplier, where they take long.
fn schemes(target: Target) -> Vec<Subject> {
    [Subject::X25519, Subject::Ed25519].into_iter().filter(|_| target.name != "riscv32i").collect()
}

/// The sample of a profile other than the release's. Where iterators can divide, it also has the curves whose
/// multiplication no other curve runs.
fn sampled_runs(target: Target, profile: Profile) -> Vec<Run> {
    let mut runs = whole(target, &[one_of_each_family(target), schemes(target)].concat());
    if profile == Profile::at("z") {
        let own =
            candidates(target).into_iter().filter(|curve| curve.methods.variable_base == Multiplication::Endomorphism);
        runs[0].curves.extend(own.map(|curve| (Subject::Curve(curve), Depth::Kernels)));
    }
    runs
}

/// Each back end also takes every curve that has a kernel which nothing before it has run. A CPU that has a back end
/// has the earlier ones too, so skipping one never loses a kernel that could have run.
fn covering_every_kernel(target: Target) -> Vec<Run> {
    let (mut runs, mut covered) = (whole(target, &one_of_each_family(target)), BTreeSet::new());
    for run in &mut runs {
        let platform = target.platform(run.backend);
        covered.extend(run.curves.iter().flat_map(|(curve, _)| curve.kernels(platform)));
        for curve in candidates(target).into_iter().map(Subject::Curve).chain(schemes(target)) {
            let before = covered.len();
            covered.extend(curve.kernels(platform));
            if covered.len() > before {
                run.curves.push((curve, if curve.curve().is_some() { Depth::Kernels } else { Depth::Whole }));
            }
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> impl Iterator<Item = Build> {
        TARGETS.iter().flat_map(|&target| builds(target, &[], Coverage::Sample))
    }

    #[test]
    fn the_sample_runs_every_kernel_of_every_target() {
        for &target in TARGETS.iter().filter(|target| target.name != "riscv32i") {
            let builds = builds(target, &[], Coverage::Sample);
            let release = builds.iter().find(|build| build.profile == Profile::RELEASE).unwrap();
            let mut reached = BTreeSet::new();
            for &backend in target.backends.iter().chain(target.unemulated_backends()) {
                let platform = target.platform(backend);
                let run = release.runs.iter().find(|run| run.backend == backend).unwrap();
                reached.extend(run.curves.iter().flat_map(|(curve, _)| curve.kernels(platform)));
                for kernel in Subject::all().flat_map(|curve| curve.kernels(platform)) {
                    assert!(reached.contains(&kernel), "{}, {backend}: {kernel} does not run", target.name);
                }
            }
        }
    }

    #[test]
    fn the_sample_has_every_curve_and_every_operation_on_both_families() {
        let runs: Vec<Run> = sample().flat_map(|build| build.runs).collect();
        for curve in Subject::all() {
            assert!(runs.iter().flat_map(|run| &run.curves).any(|entry| entry.0 == curve), "{curve} does not run");
        }
        for run in runs {
            let whole = run.curves.iter().filter(|entry| entry.1 == Depth::Whole);
            assert_eq!(whole.filter_map(|entry| Some(entry.0.curve()?.is_binary())).collect::<Vec<_>>(), [false, true]);
        }
    }

    #[test]
    fn the_sample_has_the_endomorphism_where_an_iterator_would_divide() {
        let has_it = |build: Build| build.runs[0].curves.iter().any(|entry| entry.0.name() == "secp256k1");
        assert!(sample().filter(|build| build.profile == Profile::at("z")).any(has_it));
    }

    #[test]
    fn the_pairs_are_all_there() {
        let pairs = |coverage| -> BTreeSet<[String; 2]> {
            let of_build = |Build { target, profile, runs }: Build| {
                let (target, profile) = (target.name.to_owned(), profile.to_string());
                let curves = runs.into_iter().flat_map(|run| run.curves).map(|(curve, _)| curve.to_string());
                curves.flat_map(move |curve| {
                    [[target.clone(), profile.clone()], [target.clone(), curve.clone()], [profile.clone(), curve]]
                })
            };
            TARGETS.iter().flat_map(|&target| builds(target, &[], coverage)).flat_map(of_build).collect()
        };
        assert_eq!(pairs(Coverage::Pairs), pairs(Coverage::All));
    }

    #[test]
    fn the_sample_has_p256_on_cortex_m4_as_firmware_ships_it() {
        let has_p256 = |build: &Build| build.runs[0].curves.iter().any(|entry| entry.0.name() == "secp256r1");
        let builds = sample().filter(|build| build.target.name == "cortex-m4").filter(has_p256);
        let profiles: Vec<String> = builds.map(|build| build.profile.to_string()).collect();
        assert_eq!(profiles, ["opt-level 3", "opt-level s, LTO", "opt-level z, LTO", "opt-level z, LTO, small"]);
    }
}
