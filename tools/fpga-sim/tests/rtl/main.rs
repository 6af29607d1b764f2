//! The real drivers against the real RTL. These tests need Verilator, so they show as ignored unless `SECANT_RTL` is
//! `all` or a list of configurations, such as `coprocessor-d2x3,montgomery-w16`.

mod absent;
mod field;
mod guards;
mod mishaps;
mod points;
mod protocols;
mod released;
mod sums;
mod support;

use libtest_mimic::Arguments;
use secant_fpga_sim::Config;

use self::support::{has_163_bits, is_coprocessor, is_fast, trial};

type Test = fn(Config);
type Applies = fn(Config) -> bool;

macro_rules! tests {
    ($($applies:expr => [$($test:path),* $(,)?];)*) => {
        &[$($((stringify!($test), $applies, $test)),*),*]
    };
}

const TESTS: &[(&str, Applies, Test)] = tests! {
    |_| true => [
        points::products_are_right_in_constant_time,
        field::instructions_are_right_in_constant_time,
        guards::a_wipe_leaves_no_trace,
        guards::illegal_programs_fault,
    ];
    |config| !is_coprocessor(config) => [field::settings_are_checked, sums::a_sum_is_right];
    is_coprocessor => [points::addition_and_inversion, points::a_driver_finds_its_own_field_alone];
    has_163_bits => [points::every_scheme_agrees, points::blinded_products];
    |config| is_coprocessor(config) && !has_163_bits(config) => [points::every_supported_curve, protocols::results_equal_the_cpus];
    |config| !is_coprocessor(config) && is_fast(config) => [
        sums::sums_are_right_on_every_curve,
        sums::related_points_are_declined_and_still_verify,
        released::the_driver_works_the_first_hardware,
    ];
    |config| config.lanes() > 1 && has_163_bits(config) => [points::lanes_run_separate_jobs, points::a_split_scalar];
    is_fast => [
        points::every_supported_curve,
        released::the_first_programs_run,
        protocols::results_equal_the_cpus,
        guards::a_driver_that_goes_leaves_no_trace,
        guards::secrets_cannot_be_read_back,
        guards::bad_transfers_are_refused,
        guards::the_interrupt_follows_the_job,
        mishaps::a_reset_at_any_time,
        mishaps::a_wipe_at_any_time,
        mishaps::a_stray_transfer_at_any_time,
        mishaps::bad_programs_give_errors,
        mishaps::bad_calls_give_errors,
    ];
    |config| config.lanes() == 2 && has_163_bits(config) => [mishaps::every_outstanding_job_is_told, mishaps::a_split_job_at_any_time];
};

fn main() {
    let chosen = std::env::var("SECANT_RTL").unwrap_or_default();
    let named =
        |name| Config::from_name(name).unwrap_or_else(|| panic!("SECANT_RTL: no configuration is named {name}"));
    let configs: Vec<Config> =
        if matches!(&*chosen, "" | "all") { Config::all().collect() } else { chosen.split(',').map(named).collect() };

    let mut trials = vec![trial("absent::devices_give_errors".into(), absent::devices_give_errors)];
    // The slowest come first, so that the threads end together.
    for &config in configs.iter().rev() {
        let simulated = TESTS.iter().filter(|(_, applies, _)| applies(config));
        let simulated = simulated.map(|&(name, _, test)| trial(format!("{config}::{name}"), move || test(config)));
        let all = protocols::vector_trials(config).into_iter().chain(simulated);
        trials.extend(all.map(|trial| if chosen.is_empty() { trial.with_ignored_flag(true) } else { trial }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
