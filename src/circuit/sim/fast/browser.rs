//! The back end for the browser: a second WebAssembly module that works in this one's memory.

use js_sys::{Function, Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};

use super::heap::Heap;
use super::program::Program;

/// Compiling an instruction takes about as long as interpreting this many.
pub const COMPILE_COST: u64 = 50;
/// A path taken fewer times than this is left to the interpreter.
pub const FEWEST_VISITS: u32 = 16;

pub struct Compiled {
    run: Function,
    table: WebAssembly::Table,
    /// The code holds the heap's address, and touches no byte of it from `heap_needed` on.
    heap_address: usize,
    heap_needed: u64,
}

impl Compiled {
    /// Adds a program's functions to the earlier ones. `None` if the browser will not compile it.
    pub fn extend(earlier: Option<Self>, program: &Program, heap: &Heap) -> Option<Self> {
        let heap_address = heap.bytes.as_ptr().expose_provenance();
        let bytes: Vec<u8> = super::wasm::encode(program, heap_address as u32);
        let module = WebAssembly::Module::new(&Uint8Array::from(bytes.as_slice())).ok()?;
        let (run, table) = earlier.map(|earlier| (earlier.run, earlier.table)).unzip();
        let new_table =
            || WebAssembly::Table::new(&object([("element", "anyfunc".into()), ("initial", 0.into())])?).ok();
        let table = table.or_else(new_table)?;
        table.grow(program.table_length - table.length()).ok()?;
        let host = object([("memory", wasm_bindgen::memory()), ("table", table.clone().into())])?;
        let exports = WebAssembly::Instance::new(&module, &object([("host", host.into())])?).ok()?.exports();
        // A module has a `run` only if that has changed.
        let run = Reflect::get(&exports, &"run".into()).ok()?.dyn_into().ok().or(run)?;
        Some(Self { run, table, heap_address, heap_needed: program.code.heap_needed() })
    }

    /// The browser optimises busy code by itself.
    pub fn deserves_better(&self) -> bool {
        false
    }

    /// Runs until an edge takes a path that was not compiled, and returns the edges left, that one included.
    pub fn run(&mut self, heap: &mut Heap, edges: u32) -> u32 {
        // The other module is about to write through this address.
        let address = std::hint::black_box(heap.bytes.as_mut_ptr().expose_provenance());
        assert!(address == self.heap_address && heap.bytes.len() as u64 >= self.heap_needed, "not this code's heap");
        let left = self.run.call1(&JsValue::UNDEFINED, &edges.into()).ok().and_then(|left| left.as_f64());
        left.expect("generated code does not trap") as i32 as u32
    }
}

fn object<const N: usize>(fields: [(&str, JsValue); N]) -> Option<Object> {
    let object = Object::new();
    fields.iter().all(|(name, value)| Reflect::set(&object, &(*name).into(), value).is_ok()).then_some(object)
}
