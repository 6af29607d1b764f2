//! The public API against the oracle, on every curve.

mod batch;
mod drivers;
mod ecdh;
mod ecdsa;
mod ecmqv;
mod ecqv;
mod exact;
mod foreign_files;
mod hardened;
mod hazmat;
mod key_files;
mod keys;
mod nonces;
mod offload;
mod prepared;
mod protocols;
mod recovery;
mod resumable;
mod rng;
mod support;
mod unusable_files;

use libtest_mimic::{Arguments, Trial};
use secant::dynamic::{CurveJob, with_curve};
use secant::{Curve, CurveId};

type Test = (&'static str, fn());

/// Names each function by its path.
macro_rules! tests {
    ($($module:ident::$test:ident $(<$curve:ident>)?),* $(,)?) => {
        vec![$((concat!(stringify!($module), "::", stringify!($test)), $module::$test$(::<$curve>)? as fn())),*]
    };
}

struct OnEveryCurve;

impl CurveJob for OnEveryCurve {
    type Output = Vec<Test>;

    fn run<C: Curve>(self) -> Vec<Test> {
        tests![
            keys::extreme_keys_work<C>,
            keys::scalars_out_of_range_are_refused<C>,
            keys::random_keys_follow_fips_186<C>,
            keys::points_in_all_forms<C>,
            keys::invalid_points_are_refused<C>,
            keys::secrets_print_nothing<C>,
            keys::public_values_print_in_hexadecimal<C>,
            ecdh::agrees_with_oracle<C>,
            ecdh::keeps_leading_zeros<C>,
            ecdsa::agrees_with_oracle<C>,
            ecdsa::default_hash<C>,
            ecdsa::hedging<C>,
            ecdsa::high_s_is_valid<C>,
            ecdsa::changes_are_refused<C>,
            ecdsa::equal_and_opposite_terms<C>,
            ecdsa::key_that_meets_the_comb<C>,
            ecdsa::x_beyond_the_order<C>,
            ecdsa::encodings<C>,
            ecdsa::bad_encodings<C>,
            hazmat::scalars<C>,
            hazmat::reductions<C>,
            hazmat::points<C>,
            hazmat::coordinates<C>,
            hazmat::elgamal<C>,
            ecqv::agrees_with_oracle<C>,
            ecmqv::agrees_with_oracle<C>,
            batch::same_results<C>,
            prepared::table_is_as_specified<C>,
            resumable::same_results<C>,
            protocols::products_in_steps<C>,
            recovery::agrees_with_oracle<C>,
            key_files::written_as_specified<C>,
            key_files::optional_parts<C>,
            key_files::explicit_parameters<C>,
        ]
    }
}

fn main() {
    let once = tests![
        key_files::text_layouts,
        key_files::other_blocks_are_passed_over,
        key_files::parameters_give_the_curve,
        key_files::keys_for_agreement_are_read,
        unusable_files::damage_never_selects_the_next_key,
        unusable_files::a_public_key_must_name_its_curve,
        unusable_files::causes_are_named,
        unusable_files::layout_is_checked,
        unusable_files::damage_never_gives_another_key,
        foreign_files::by_label,
        foreign_files::by_structure,
        foreign_files::by_content,
        foreign_files::the_most_telling_block_is_named,
        ecdh::every_byte_is_compared,
        nonces::a_hash_that_fits_gives_its_own,
        nonces::any_other_gives_way_to_the_curves,
        batch::any_length,
        batch::input_is_taken_as_needed,
        ecqv::changes_are_refused,
        ecqv::degenerate_certificates_are_refused,
        ecqv::a_signed_certificate_is_refused,
        ecmqv::key_derivation,
        offload::agrees_with_oracle,
        offload::errors_leave_the_device_usable,
        offload::costs_are_as_documented,
        offload::a_full_device_is_waited_for,
        offload::invalid_points_are_caught,
        offload::an_overwritten_job_or_a_failed_wipe_ends_an_operation,
        offload::steady_faults_release_nothing,
        offload::a_verification_is_one_job,
        offload::a_declined_sum_is_taken_apart,
        offload::a_faulty_sum_forges_nothing,
        offload::a_sum_belongs_to_its_session,
        offload::a_fault_cannot_agree_with_itself,
        offload::wrong_signs_do_not_cancel,
        offload::an_echo_forges_nothing,
        offload::a_repeat_is_refused,
        offload::true_echoes_and_repeats_pass,
        offload::an_error_brings_back_the_known_answer,
        offload::one_wrong_job_is_caught,
        offload::zero_signatures_are_withheld,
        offload::stale_operations_fail,
        offload::a_driver_wiped_in_secret_mixes_nothing_up,
        offload::looking_at_the_driver_or_moving_it_loses_nothing,
        offload::many_operations_at_once,
        offload::odd_but_lawful_drivers,
        offload::errors_name_their_cause,
        drivers::a_blocking_call_serves,
        drivers::a_future_serves,
        drivers::a_dropped_or_failed_future_spoils_nothing,
        drivers::an_interrupt_wakes_an_operation,
        hardened::keys_and_signatures_are_fresh,
        hardened::a_stuck_generator_repeats_no_nonce,
        hardened::any_failed_draw_is_an_error,
        hardened::a_verdict_needs_both_runs,
        exact::a_short_read_is_no_key,
        exact::other_forms_are_refused,
        exact::bare_coordinates,
        protocols::operators_take_values,
        recovery::infinity_is_no_key,
        prepared::damaged_tables_are_refused,
        resumable::futures_wake_their_executor,
        rng::functions_give_the_same_keys,
        rng::failures_reach_the_caller,
        rng::zeros_are_refused,
        rng::odd_generators_serve,
    ];
    let mut trials: Vec<Trial> = once.into_iter().map(|(name, test)| trial(name.to_owned(), test)).collect();
    for &id in CurveId::ALL {
        match with_curve(id, OnEveryCurve) {
            Ok(tests) => trials.extend(tests.into_iter().map(|(name, test)| trial(format!("{id}::{name}"), test))),
            // Mutation testing builds only a few.
            Err(cause) => trials.push(Trial::test(id.name(), move || Err(cause.into())).with_ignored_flag(true)),
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(name: String, test: fn()) -> Trial {
    Trial::test(name, move || {
        test();
        Ok(())
    })
}
