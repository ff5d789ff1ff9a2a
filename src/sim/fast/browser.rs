//! The back end for the browser: a second WebAssembly module that works in this one's memory.

use js_sys::{Function, Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::{JsCast, JsValue};

use super::heap::Heap;
use super::program::Program;

/// Compiling an instruction takes about as long as interpreting this many.
pub const COMPILE_COST: u64 = 200;
/// A path taken fewer times than this is left to the interpreter.
pub const FEWEST_VISITS: u32 = 2;

pub struct Compiled(Function);

impl Compiled {
    /// `None` if the browser will not compile it.
    pub fn new(program: &Program, heap: &Heap, _earlier: Option<&Self>) -> Option<Self> {
        let bytes: Vec<u8> = super::wasm::encode(program, heap.bytes.as_ptr().expose_provenance() as u32);
        let module = WebAssembly::Module::new(&Uint8Array::from(bytes.as_slice())).ok()?;
        let (imports, host) = (Object::new(), Object::new());
        Reflect::set(&host, &"memory".into(), &wasm_bindgen::memory()).ok()?;
        Reflect::set(&imports, &"host".into(), &host).ok()?;
        let exports = WebAssembly::Instance::new(&module, &imports).ok()?.exports();
        Some(Self(Reflect::get(&exports, &"run".into()).ok()?.unchecked_into()))
    }

    /// The browser optimises busy code by itself.
    pub fn deserves_better(&self) -> bool {
        false
    }

    /// Runs until an edge takes a path that was not compiled, and returns the edges left, that one included.
    pub fn run(&mut self, heap: &mut Heap, edges: u32) -> u32 {
        // The other module is about to write through this address.
        std::hint::black_box(heap.bytes.as_mut_ptr().expose_provenance());
        let left = self.0.call1(&JsValue::UNDEFINED, &edges.into()).ok().and_then(|left| left.as_f64());
        left.expect("generated code does not trap") as i32 as u32
    }
}
