//! A circuit's state in the heap, and the way to and from a [`State`].

use std::sync::Arc;

use super::code::Code;
use super::heap::{Heap, Slot};
use super::instruction::Value;
use super::logic::Graph;
use super::packing::{Packer, Test};
use super::plan::Plan;
use super::planning::Special;
use super::schedule::Schedule;
use super::trace::Tracer;
use super::weights::weights;
use crate::circuit::netlist::NetId;
use crate::circuit::sim::{Circuit, Level, Rest, State};

/// A net earns a copy in the heap when this much control logic reads it and it takes this much working out.
const MANY_READERS: u32 = 3;
const MANY_GATES: usize = 40;

pub struct Machine {
    pub plan: Plan,
    pub heap: Heap,
    pub graph: Graph,
    /// Each memory as it was last restored, and whether the circuit can write to it.
    memories: Vec<(Arc<Vec<u8>>, bool)>,
    survey: Survey,
}

/// Works out every net's level. Running leaves most nets out, so this is done only for a snapshot.
struct Survey {
    code: Code,
    instructions: Vec<Value>,
    /// For each net: high, driven low, driven high.
    nets: Vec<[Test; 3]>,
}

impl Survey {
    /// Fails if it has to add to the special nets, which calls for a new plan.
    fn new(plan: &mut Plan, heap: &Heap, graph: &mut Graph, special: &mut Special) -> Option<Self> {
        let mut tracer = Tracer::new(plan, heap, graph);
        let formulas: Vec<_> = (0..plan.nets.len() as u32).map(|net| tracer.observe(NetId(net))).collect();
        if !tracer.loop_closers.is_empty() {
            special.loop_closers.append(&mut tracer.loop_closers);
            return None;
        }
        if special.costly.is_empty() {
            // Earlier formulas first, since a copy of one makes those built on it cheap.
            let mut shared: Vec<usize> =
                (0..plan.nets.len()).filter(|&net| plan.control.readers[net] >= MANY_READERS).collect();
            shared.sort_by_key(|&net| formulas[net][0].upright());
            for net in shared {
                if tracer.logic.costs(formulas[net][0], MANY_GATES) {
                    tracer.logic.note_copy(formulas[net][0], Slot::INPUT);
                    special.costly.push(NetId(net as u32));
                }
            }
            if !special.costly.is_empty() {
                return None;
            }
        }
        tracer.set_preconditions();
        drop(tracer);
        plan.weights = weights(plan);
        plan.settled = formulas.iter().map(|&[level, ..]| level).collect();
        let mut code = Code::default();
        let mut packer = Packer::new(graph, heap, &mut code);
        let nets: Vec<[Test; 3]> = formulas.iter().map(|bits| bits.map(|bit| packer.test(bit))).collect();
        let goals: Vec<Value> = nets.as_flattened().iter().map(|test| test.value).collect();
        let instructions: Vec<Value> = Schedule::new(&code).block(&goals);
        Some(Self { code, instructions, nets })
    }
}

impl Machine {
    pub fn new(circuit: &Arc<Circuit>, state: &State) -> Self {
        let mut special = Special::default();
        loop {
            let mut plan = Plan::new(circuit, state, &special);
            let (heap, mut graph) = (plan.empty_heap(), Graph::new(&plan.slots));
            if let Some(survey) = Survey::new(&mut plan, &heap, &mut graph, &mut special) {
                let kinds = circuit.cells.iter().flat_map(|cell| &cell.unit.memories);
                let memories = kinds.map(|memory| (Arc::default(), !memory.writes.is_empty())).collect();
                let mut machine = Self { plan, heap, graph, memories, survey };
                machine.restore(state);
                return machine;
            }
        }
    }

    pub fn register(&self, register: usize) -> u32 {
        self.plan.registers[register].1.get(&self.heap)
    }

    pub fn memory(&self, memory: usize) -> Arc<Vec<u8>> {
        let (bytes, (known, writable)) = (&self.heap.bytes[self.plan.memories[memory].clone()], &self.memories[memory]);
        if *writable && bytes != known.as_slice() { Arc::new(bytes.to_vec()) } else { known.clone() }
    }

    pub fn snapshot(&mut self) -> State {
        let Survey { code, instructions, nets } = &mut self.survey;
        code.interpret(instructions, &mut self.heap);
        let level = |(tests, rest): (&[Test; 3], &Rest)| match (
            tests.map(|test| (code.interpreter.result(test.value) == 0) == test.high_if_zero),
            *rest,
        ) {
            ([_, true, true], _) => Level::Contested,
            ([_, true, false], _) => Level::Low,
            ([_, false, true], _) => Level::High,
            (_, Rest::At(level)) => level,
            ([true, ..], Rest::Hold) => Level::FloatingHigh,
            ([false, ..], Rest::Hold) => Level::FloatingLow,
        };
        let levels: Vec<Level> = nets.iter().zip(&self.plan.circuit.rests).map(level).collect();
        (0..self.memories.len()).for_each(|memory| self.memories[memory].0 = self.memory(memory));
        State {
            in_flight: vec![],
            levels,
            registers: (0..self.plan.registers.len()).map(|register| self.register(register)).collect(),
            memories: self.memories.iter().map(|(known, _)| known.clone()).collect(),
        }
    }

    /// False if a socket holds more than its place in the heap.
    pub fn has_room_for(&self, state: &State) -> bool {
        self.plan.memories.iter().zip(&state.memories).all(|(place, words)| words.len() <= place.len())
    }

    pub fn restore(&mut self, state: &State) {
        let registers = self.plan.registers.iter().zip(&state.registers).map(|(&(_, home), &value)| (home, value));
        let kept_nets =
            self.plan.kept_nets.iter().map(|&(net, home)| (home, state.levels[net.index()].is_high().into()));
        registers.chain(kept_nets).for_each(|(home, value)| home.set(&mut self.heap, value));
        for (((known, writable), place), new) in self.memories.iter_mut().zip(&self.plan.memories).zip(&state.memories)
        {
            if *writable || !Arc::ptr_eq(known, new) {
                let bytes = &mut self.heap.bytes[place.clone()];
                bytes[..new.len()].copy_from_slice(new);
                // A socket may have held something longer.
                bytes[new.len()..known.len().max(new.len())].fill(0);
                *known = new.clone();
            }
        }
    }
}
