//! Running the same steps interpreted, as machine code and as WebAssembly.

use super::super::heap::Heap;
use super::super::native::Effort;
use super::*;

/// Runs edges on a heap, and returns those that it has no code for.
type BackEnd = Box<dyn FnMut(&mut Heap, u32) -> u32>;

fn machine_code(program: &Program, effort: Effort) -> BackEnd {
    let mut compiled = Compiled::build(program, effort, true).unwrap();
    Box::new(move |heap, edges| compiled.run(heap, edges))
}

/// The browser's module, validated and run by wasmi.
fn webassembly(program: &Program, heap: &Heap) -> BackEnd {
    const HEAP: usize = 4096;
    let mut store: wasmi::Store<()> = wasmi::Store::default();
    let module = wasmi::Module::new(store.engine(), wasm::encode(program, HEAP as u32)).unwrap();
    let pages = (HEAP + heap.bytes.len()).div_ceil(1 << 16) as u32;
    let memory = wasmi::Memory::new(&mut store, wasmi::MemoryType::new(pages, None)).unwrap();
    let instance = wasmi::Instance::new(&mut store, &module, &[memory.into()]).unwrap();
    let run = instance.get_typed_func::<u32, u32>(&store, "run").unwrap();
    Box::new(move |heap, edges| {
        memory.write(&mut store, HEAP, &heap.bytes).unwrap();
        let left = run.call(&mut store, edges).unwrap();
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
    let Some(program) = Program::new(&fast.edges, &fast.code, 1) else { return true };
    let back_ends =
        [("machine code", machine_code(&program, effort)), ("WebAssembly", webassembly(&program, &fast.machine.heap))];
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
    machine_code(&Program::new(&fast.edges, &fast.code, 1).unwrap(), Effort::Quick)(&mut Heap::new(vec![], 16), 1);
}

#[test]
fn compiled_code_stays_within_its_bytes_whatever_they_hold() {
    const SPARE: usize = 1 << 16;
    let (fast, mut random) = (traced_ram(), seeded(41));
    let (program, needed) = (Program::new(&fast.edges, &fast.code, 1).unwrap(), fast.code.heap_needed() as usize);
    let mut heap = Heap::new(vec![], needed + SPARE);
    for mut run in [machine_code(&program, Effort::Quick), webassembly(&program, &heap)] {
        for _ in 0..100 {
            heap.bytes[..needed].fill_with(|| random.random());
            run(&mut heap, 4);
        }
        assert!(heap.bytes[needed..] == [0; SPARE]);
    }
}
