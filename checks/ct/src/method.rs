//! The ways to observe a program, and how each one's findings become a verdict.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use secant_harness::shell::{output, parallel};
use secant_harness::target::Target;
use secant_harness::trace::{DIVISIONS, Instruction, Listing, ON_CORTEX_M3, Stretch};
use secant_harness::tracer;
use secant_registry::{Curve, Subject};

use crate::plan::{Depth, Run};

/// How many secrets each case is traced on.
const SECRETS: usize = 3;
/// How many cases X25519 has, and Ed25519.
const CURVE25519_OPERATIONS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Valgrind follows the secret's bits.
    Taint,
    /// QEMU hashes program counters and data addresses.
    Trace,
    /// The program single-steps itself, and does the same.
    Step,
    /// The program times itself, and compares a fixed secret with random ones.
    Timing,
}

pub enum Verdict {
    /// For all but these, which the method cannot judge.
    Holds {
        skipped: Vec<String>,
    },
    /// The method needs the real CPU, which lacks the back end.
    Skipped,
    Fails(Vec<String>),
}

/// A case, and what is wrong with it if anything is.
struct Finding {
    subject: String,
    name: String,
    fault: Option<String>,
    is_skipped: bool,
}

impl Method {
    pub fn for_backend(target: Target, backend: &str) -> Vec<Self> {
        match (target.name, backend) {
            _ if target.unemulated_backends().contains(&backend) => vec![Self::Step],
            // Valgrind cannot run PCLMULQDQ in 32-bit code.
            ("x86_64" | "i686", _) if target.is_native() && backend != "x86-pclmul" => vec![Self::Taint, Self::Trace],
            _ => vec![Self::Trace],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Taint => "taint",
            Self::Trace => "trace",
            Self::Step => "step",
            Self::Timing => "timing",
        }
    }

    pub fn check(self, target: Target, program: &Path, Run { backend, curves }: &Run) -> Result<Verdict> {
        let listing = (self == Self::Trace).then(|| Listing::of(program)).transpose()?;
        let runs = parallel(curves, |&(curve, _)| self.observe(target, program, backend, curve, listing.as_ref()))?;
        // Valgrind does not mind a division, which is one reason to trace x86 as well. A stopwatch may not see it.
        let sees_divisions = matches!(self, Self::Trace | Self::Step);
        let (mut faults, mut skipped) = (Vec::new(), Vec::from_iter((!sees_divisions).then(|| "divisions".to_owned())));
        let mut cases: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (&(curve, depth), findings) in curves.iter().zip(runs) {
            let Some(findings) = findings else { return Ok(Verdict::Skipped) };
            let (planted, real): (Vec<Finding>, Vec<Finding>) =
                findings.into_iter().partition(|f| f.subject == "planted");
            let count = curve.curve().map_or(CURVE25519_OPERATIONS, |curve| operations(target, backend, curve, depth));
            let is_complete = planted.len() == 3 && real.len() == count;
            ensure!(is_complete, "cases are missing on {curve}");
            let missed = planted.iter().filter(|f| f.fault.is_none() && (sees_divisions || f.name != "division"));
            faults.extend(missed.map(|finding| format!("the planted {} was not caught", finding.name)));
            for Finding { subject, name, fault, .. } in &real {
                fault
                    .iter()
                    .for_each(|fault| cases.entry(fault.clone()).or_default().push(format!("{subject} {name}")));
            }
            let names: Vec<&str> = real.iter().filter(|f| f.is_skipped).map(|f| f.name.as_str()).collect();
            skipped.extend((!names.is_empty()).then(|| format!("{} on {curve}", names.join(", "))));
        }
        faults.dedup();
        faults.extend(cases.iter().map(|(fault, cases)| format!("{fault}: {}, of {} cases", cases[0], cases.len())));
        Ok(if faults.is_empty() { Verdict::Holds { skipped } } else { Verdict::Fails(faults) })
    }

    /// `None` if the CPU lacks the back end.
    fn observe(
        self,
        target: Target,
        program: &Path,
        backend: &str,
        curve: Subject,
        listing: Option<&Listing>,
    ) -> Result<Option<Vec<Finding>>> {
        let log = program.with_file_name(format!("{backend}-{curve}.{}", self.name()));
        let arguments = [self.name(), backend, curve.name()];
        let text = match self {
            Self::Taint => {
                let options = ["--quiet", "--error-limit=no", &format!("--log-file={}", log.display())];
                // Valgrind 3.19 cannot decode one form of VMOVQ that LLVM chooses for XMM8 and up.
                let newer = std::env::var_os("SECANT_VALGRIND").filter(|_| target.name == "x86_64");
                output(Command::new(newer.unwrap_or("valgrind".into())).args(options).arg(program).args(arguments))?
            }
            Self::Trace => output(&mut target.emulate(
                &tracer::options(&format!("trace={}", log.display()))?,
                program,
                &arguments,
            ))?,
            Self::Step | Self::Timing => output(Command::new(program).args(arguments))?,
        };
        let mut lines = text.lines();
        let ran = lines.next().and_then(|line| line.strip_prefix("backend ")).context("no back end was named")?;
        if ran != backend && matches!(self, Self::Step | Self::Timing) {
            return Ok(None);
        }
        ensure!(ran == backend, "{} ran {ran}, not {backend}", target.name);

        let stretches = if self == Self::Trace { Stretch::read_all(&log)? } else { Vec::new() };
        let mut traces = stretches.chunks_exact(SECRETS);
        let finding = |line: &str| -> Result<Finding> {
            let words: Vec<&str> = line.splitn(4, ' ').collect();
            let ["case", subject, name, result] = words[..] else { anyhow::bail!("unexpected output: {line}") };
            let is_skipped = result == "skipped";
            let fault = match listing {
                Some(listing) => judge(target, listing, traces.next().context("a trace is missing")?),
                None if self == Self::Taint => {
                    (result != "0").then(|| format!("{result} reports in {}", log.display()))
                }
                None => (result != "same" && !is_skipped).then(|| result.to_owned()),
            };
            Ok(Finding { subject: subject.to_owned(), name: name.to_owned(), fault, is_skipped })
        };
        lines.map(finding).collect::<Result<_>>().map(Some)
    }
}

/// How many cases a curve must have.
fn operations(target: Target, backend: &str, curve: &Curve, depth: Depth) -> usize {
    // Traces, hashing and HPKE, or BIP-340.
    let family = usize::from(curve.is_binary() || ["P256", "P384", "P521", "Secp256k1"].contains(&curve.type_name));
    let lanes = usize::from(target.name == "x86_64");
    match depth {
        Depth::Kernels => 2 + lanes,
        // A first back end has steps and offloading too.
        Depth::Whole => 12 + family + lanes + 2 * usize::from(backend == target.backends[0]),
    }
}

/// What is wrong with the traces of one case.
fn judge(target: Target, listing: &Listing, traces: &[Stretch]) -> Option<String> {
    let path = |trace: &Stretch| -> Vec<(i64, i64)> { trace.blocks.iter().map(|b| (b.first, b.times)).collect() };
    if let Some(other) = traces.iter().find(|trace| trace.hash != traces[0].hash) {
        let expected = path(&traces[0]);
        let block = other.blocks.iter().find(|block| !expected.contains(&(block.first, block.times)));
        let function = block.and_then(|block| listing.within(block).next()).map(|instruction| &instruction.function);
        return Some(function.map_or("the traces differ".to_owned(), |name| format!("the paths differ in {name}")));
    }
    let mut executed = traces[0].blocks.iter().flat_map(|block| listing.within(block));
    let slow = executed.find(|instruction| is_variable_time(target, instruction))?;
    Some(format!("{} in {}", slow.mnemonic, slow.function))
}

/// None of these may run at all, which spares proving that their operands are public.
fn is_variable_time(target: Target, Instruction { function, mnemonic, .. }: &Instruction) -> bool {
    const HELPERS: &[&str] = &["__aeabi_lmul", "__muldi3", "__multi3", "div", "__mod", "__umod"];
    let starts_with_any = |names: &[&str]| names.iter().any(|name| mnemonic.starts_with(name));
    let is_builtin = function.starts_with("__") || function.starts_with("compiler_builtins");
    starts_with_any(DIVISIONS)
        || (target.name == "cortex-m3" && starts_with_any(ON_CORTEX_M3))
        || (is_builtin && HELPERS.iter().any(|helper| function.contains(helper)))
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds { skipped } if skipped.is_empty() => f.write_str("holds"),
            Self::Holds { skipped } => write!(f, "holds; skipped {}", skipped.join("; ")),
            Self::Skipped => f.write_str("skipped: this CPU lacks the back end"),
            Self::Fails(faults) => write!(f, "FAILS\n    {}", faults.join("\n    ")),
        }
    }
}
