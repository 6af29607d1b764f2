//! Checks that the library's generated files hold the very instructions that were proved.
//!
//! For naked functions it assembles both the files and the proved lists. Each kernel must then have the same bytes in
//! both, and so must whatever it calls.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex};
use secant_harness::shell::root;
use secant_kernelgen::kernel::code::{Kernel, Line};
use secant_kernelgen::kernel::instruction::{Instruction, Resource};
use secant_kernelgen::kernel::state::Label;
use secant_kernelgen::kernels::Group;

use super::toolchain::{compile, global_asm};

/// The text of a group's generated file. Its name starts with `path`.
pub fn source(path: &str, group: &str) -> Result<String> {
    let file = root().join(format!("{path}{group}.rs"));
    fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))
}

/// Checks that the templates of `asm!` in `source` are the group's instructions. The compiler fills in the registers.
pub fn check_templates<I: Instruction>(group: &Group<I>, source: &str) -> Result<()> {
    let templates = source.lines().filter_map(|line| line.trim().strip_prefix('"')?.strip_suffix("\","));
    let template = |line: &Line<I>| match line {
        Line::Instruction(instruction) => Some(instruction.to_string()),
        Line::Label(Label::Loop(number) | Label::Ahead(number)) => Some(format!("{number}:")),
        Line::Label(_) | Line::Stage(_) => None,
    };
    let proved = group.kernels.iter().flat_map(|kernel| &kernel.code.lines).filter_map(template);
    ensure!(proved.eq(templates), "the generated file of {} has other instructions", group.name);
    Ok(())
}

/// Checks the bytes of each group against its source, for a target. `shared` is the source of their common subroutines.
/// Gives the number of bytes.
pub fn check_bytes<I: Instruction>(triple: &str, groups: &[(&Group<I>, String)], shared: &str) -> Result<usize> {
    let mut items = module("shared", shared).0;
    let mut names = Vec::new();
    for (index, (group, source)) in groups.iter().enumerate() {
        let (shipped, mut functions) = module(&format!("g{index}"), source);
        items += &shipped;
        let mut pieces = BTreeMap::new();
        for kernel in &group.kernels {
            let name = name(kernel, &functions).with_context(|| format!("{} lacks a kernel", group.name))?;
            add_pieces(&mut pieces, &format!("proved{index}_"), &name, &kernel.code.lines)?;
            items += &format!(
                "core::arch::global_asm!(\".pushsection .pairs\", \".4byte proved{index}_{name}, {{}}\", \".popsection\", \
                 sym g{index}::{name});\n"
            );
            names.push(format!("`{name}` of {}", group.name));
        }
        functions.retain(|name| !pieces.contains_key(&format!("proved{index}_{name}")));
        ensure!(functions.is_empty(), "{} has functions that no proof covers: {functions:?}", group.name);
        items += &global_asm(&pieces.into_values().collect::<String>());
    }

    let folder = tempfile::tempdir()?;
    let bytes = fs::read(compile(folder.path(), triple, &items)?)?;
    let mut comparison = Comparison { file: object::File::parse(&*bytes)?, seen: BTreeSet::new(), bytes: 0 };
    let pairs = comparison.links(comparison.file.section_by_name(".pairs").context("there is no kernel")?.index())?;
    ensure!(pairs.len() == 2 * names.len(), "a kernel has no address");
    for (pair, name) in pairs.chunks(2).zip(names) {
        ensure!(comparison.agree(pair[0].1, pair[1].1)?, "{name} assembles to other bytes for {triple}");
    }
    Ok(comparison.bytes)
}

/// The naked functions of a generated file as a module, and their names. Their signatures need the library, and go.
fn module(name: &str, source: &str) -> (String, BTreeSet<String>) {
    let (mut text, mut functions, mut lines) = (format!("pub mod {name} {{\n"), BTreeSet::new(), source.lines());
    while let Some(line) = lines.next() {
        if line.starts_with("use super::shared::") {
            text += line;
        } else if let Some(rest) = line.strip_prefix("pub(super) unsafe extern \"C\" fn ") {
            let function = rest.split(['(', '<']).next().unwrap_or(rest);
            let body: Vec<&str> = lines.by_ref().take_while(|&line| line != "}").collect();
            text += &format!("#[unsafe(naked)]\npub unsafe extern \"C\" fn {function}() {{\n{}\n}}\n", body.join("\n"));
            functions.insert(function.to_owned());
        }
    }
    (text + "}\n", functions)
}

/// The label of a function of its own, if that is what a line is.
fn function_label<I>(line: &Line<I>) -> Option<Label> {
    if let Line::Label(label @ (Label::Shared(_) | Label::Routine(..))) = *line { Some(label) } else { None }
}

/// A kernel has the name of its label or its operation. Where a file has many lengths, that follows.
fn name<I>(kernel: &Kernel<I>, functions: &BTreeSet<String>) -> Option<String> {
    let (operation, words) = (kernel.contract.function.operation.name(), kernel.contract.function.words);
    let label = function_label(kernel.code.lines.first()?).map(|label| label.to_string());
    label
        .into_iter()
        .chain([operation.to_owned(), format!("{operation}_{words}")])
        .find(|name| functions.contains(name))
}

/// Adds the assembly of a kernel's functions, each in a section of its own, and with `prefix` before its name.
fn add_pieces<I: Instruction>(
    pieces: &mut BTreeMap<String, String>,
    prefix: &str,
    name: &str,
    lines: &[Line<I>],
) -> Result<()> {
    let labels: Vec<String> = lines.iter().filter_map(function_label).map(|label| label.to_string()).collect();
    let spell = |line: &Line<I>| match line {
        Line::Label(Label::Loop(number) | Label::Ahead(number)) => format!("{number}:\n"),
        Line::Instruction(instruction) => match instruction.to_string().split_once(' ') {
            Some((branch, label)) if labels.iter().any(|known| known == label) => format!("{branch} {prefix}{label}\n"),
            _ => format!("{instruction}\n"),
        },
        _ => String::new(),
    };
    let bodies = lines.split(|line| function_label(line).is_some());
    for (name, body) in [name].into_iter().chain(labels.iter().map(String::as_str)).zip(bodies) {
        let Some(last) = body.iter().rev().find_map(Line::instruction) else { continue };
        // In the interpreter the next function follows, but not in a program.
        ensure!(last.effects().writes.contains(&Resource::Control), "`{name}` runs off its end");
        let (name, body) = (format!("{prefix}{name}"), body.iter().map(spell).collect::<String>());
        let text = format!(".section .text.{name}, \"ax\"\n.globl {name}\n.type {name}, %function\n{name}:\n{body}");
        ensure!(*pieces.entry(name.clone()).or_insert_with(|| text.clone()) == text, "`{name}` has two meanings");
    }
    Ok(())
}

struct Comparison<'b> {
    file: object::File<'b>,
    seen: BTreeSet<(usize, usize)>,
    bytes: usize,
}

impl Comparison<'_> {
    /// Each relocation of a section, as all that it says but the symbol's name, and the section of that symbol.
    fn links(&self, section: SectionIndex) -> Result<Vec<(String, SectionIndex)>> {
        let mut links = Vec::new();
        for (offset, relocation) in self.file.section_by_index(section)?.relocations() {
            let RelocationTarget::Symbol(symbol) = relocation.target() else { continue };
            let symbol = self.file.symbol_by_index(symbol)?;
            let link = format!("{offset} {:?} {} {}", relocation.flags(), relocation.addend(), symbol.address());
            links.push((link, symbol.section_index().context("a kernel calls a function that is missing")?));
        }
        Ok(links)
    }

    fn agree(&mut self, proved: SectionIndex, shipped: SectionIndex) -> Result<bool> {
        if !self.seen.insert((proved.0, shipped.0)) {
            return Ok(true);
        }
        let bytes = self.file.section_by_index(proved)?.data()?;
        let (links, others) = (self.links(proved)?, self.links(shipped)?);
        let mut is_same = bytes == self.file.section_by_index(shipped)?.data()? && links.len() == others.len();
        self.bytes += bytes.len();
        for ((link, proved), (other, shipped)) in links.into_iter().zip(others) {
            is_same = is_same && link == other && self.agree(proved, shipped)?;
        }
        Ok(is_same)
    }
}
