//! Running the same steps interpreted, as machine code and as WebAssembly.

use super::super::heap::Heap;
use super::super::native::Effort;
use super::*;

/// Runs edges on a heap, and returns those that it has no code for.
type BackEnd = Box<dyn FnMut(&mut Heap, u32) -> u32>;

/// All of a tree's paths, in the instalments in which they would come to be compiled: the busiest first.
fn instalments(fast: &Fast) -> Vec<Program<'_>> {
    let mut directory = Directory::default();
    [16, 4, 1].into_iter().filter_map(|fewest| Program::new(&fast.edges, &fast.code, fewest, &mut directory)).collect()
}

fn machine_code(programs: &[Program], effort: Effort) -> BackEnd {
    let mut compiled = Compiled::new(effort, true).unwrap();
    programs.iter().for_each(|program| compiled.add(program).unwrap());
    Box::new(move |heap, edges| compiled.run(heap, edges))
}

/// The browser's modules, validated and run by wasmi.
fn webassembly(programs: &[Program], heap: &Heap) -> BackEnd {
    const HEAP: usize = 4096;
    let mut store: wasmi::Store<()> = wasmi::Store::default();
    let pages = (HEAP + heap.bytes.len()).div_ceil(1 << 16) as u32;
    let memory = wasmi::Memory::new(&mut store, wasmi::MemoryType::new(pages, None)).unwrap();
    let rows = wasmi::TableType::new(wasmi::RefType::Func, programs.last().unwrap().table_length, None);
    let table = wasmi::Table::new(&mut store, rows, wasmi::Ref::null(wasmi::RefType::Func)).unwrap();
    let mut run = None;
    for program in programs {
        let module = wasmi::Module::new(store.engine(), wasm::encode(program, HEAP as u32)).unwrap();
        let instance = wasmi::Instance::new(&mut store, &module, &[table.into(), memory.into()]).unwrap();
        run = instance.get_typed_func::<u32, u32>(&store, "run").ok().or(run);
    }
    Box::new(move |heap, edges| {
        memory.write(&mut store, HEAP, &heap.bytes).unwrap();
        let left = run.unwrap().call(&mut store, edges).unwrap();
        memory.read(&store, HEAP, &mut heap.bytes).unwrap();
        left
    })
}

/// Compares the interpreter with the reference engine, and then each back end with the paths that it traced.
/// False if the engines found an oscillation.
pub fn all_agree(board: &Board, fast: &mut Fast, steps: &[Command], effort: Effort, what: &str) -> bool {
    (fast.compiled, fast.compile_at) = (None, u64::MAX);
    let start = fast.snapshot();
    if !agree(board, fast, steps, &format!("{what}, interpreted")) {
        return false;
    }
    let programs = instalments(fast);
    if programs.is_empty() {
        return true;
    }
    let back_ends = [
        ("machine code", machine_code(&programs, effort)),
        ("WebAssembly", webassembly(&programs, &fast.machine.heap)),
    ];
    for (name, mut run) in back_ends {
        fast.restore(&start);
        let advance = |fast: &mut Fast, step: &Command| match *step {
            Command::Run { edges } => {
                let left = run(&mut fast.machine.heap, edges);
                assert!(left == 0 || !fast.interpret(Cause::Edge), "{what}: the {name} gave up on a traced path");
                fast.run(left)
            }
            _ => perform(fast, std::slice::from_ref(step)),
        };
        assert!(agree_by(board, fast, steps, &format!("{what}, as {name}"), advance));
    }
    true
}

/// A RAM that is written at a counter's address, with its paths traced.
fn traced_ram() -> Fast {
    let counter = json!({"D": "0,0,0,0", "ENP": "1", "ENT": "1", "/LD": "1", "CLK": "CLK", "/CLR": "1", "Q": "N0..3",
        "RCO": "-"});
    let ram = json!({"A": "N0..3,0,0,0,0,0,0", "IO": "D0..3", "/CS": "0", "/WE": "CLK"});
    let (_, mut fast) = small_engine(json!([
        crystal(),
        {"id": "1A", "part": "74LS161", "pins": counter},
        {"id": "2A", "part": "2114", "pins": ram}
    ]));
    fast.run(64).unwrap();
    fast
}

#[test]
#[should_panic(expected = "heap is too small")]
fn machine_code_refuses_a_heap_that_is_too_small() {
    let fast = traced_ram();
    machine_code(&instalments(&fast), Effort::Quick)(&mut Heap::new(vec![], 16), 1);
}

#[test]
fn compiled_code_stays_within_its_bytes_whatever_they_hold() {
    const SPARE: usize = 1 << 16;
    let (fast, mut random) = (traced_ram(), seeded(41));
    let (programs, needed) = (instalments(&fast), fast.code.heap_needed() as usize);
    let mut heap = Heap::new(vec![], needed + SPARE);
    for mut run in [machine_code(&programs, Effort::Quick), webassembly(&programs, &heap)] {
        for _ in 0..100 {
            heap.bytes[..needed].fill_with(|| random.random());
            run(&mut heap, 4);
        }
        assert!(heap.bytes[needed..] == [0; SPARE]);
    }
}

#[test]
fn a_new_path_recompiles_a_small_part_of_the_code() {
    let session = busy_session("gng", &[], &mut seeded(42)).unwrap();
    let (mut fast, mut directory) = (engine_at(&session, 40), Directory::default());
    let mut size = |fast: &Fast| Program::new(&fast.edges, &fast.code, 2, &mut directory).map_or(0, |it| it.size);
    let whole = size(&fast);
    assert_eq!(size(&fast), 0);
    fast.edges.blocks.iter_mut().rfind(|block| block.exit == Exit::Done && block.visits == 1).unwrap().visits = 2;
    assert!((1..whole / 10).contains(&size(&fast)));
}
