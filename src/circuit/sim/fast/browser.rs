//! The back end for the browser: a second WebAssembly module that works in this one's memory.

use js_sys::{Function, Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};

use super::heap::Heap;
use super::program::Program;

/// Compiling an instruction takes about as long as interpreting this many.
pub const COMPILE_COST: u64 = 200;
/// A path taken fewer times than this is left to the interpreter.
pub const FEWEST_VISITS: u32 = 2;

pub struct Compiled {
    run: Function,
    /// The code holds the heap's address, and touches no byte of it from `heap_needed` on.
    heap_address: usize,
    heap_needed: u64,
}

impl Compiled {
    /// `None` if the browser will not compile it.
    pub fn new(program: &Program, heap: &Heap, _earlier: Option<&Self>) -> Option<Self> {
        let heap_address = heap.bytes.as_ptr().expose_provenance();
        let bytes: Vec<u8> = super::wasm::encode(program, heap_address as u32);
        let module = WebAssembly::Module::new(&Uint8Array::from(bytes.as_slice())).ok()?;
        let (imports, host) = (Object::new(), Object::new());
        Reflect::set(&host, &"memory".into(), &wasm_bindgen::memory()).ok()?;
        Reflect::set(&imports, &"host".into(), &host).ok()?;
        let exports = WebAssembly::Instance::new(&module, &imports).ok()?.exports();
        let run = Reflect::get(&exports, &"run".into()).ok()?.unchecked_into();
        Some(Self { run, heap_address, heap_needed: program.code.heap_needed() })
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
