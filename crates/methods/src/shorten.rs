//! Searches the choices that a method leaves open for its shortest solve.
//!
//! This is a beam search. Partial solves that have finished equally many parts compete on their length after merging,
//! and the shortest go on, each by every open part and in several ways. Wider beams follow while there is time.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use quarterturn_cube::{Axis, Metric, Move};

use crate::plan::{Leg, Plan, Start};
use crate::stage::Stage;
use crate::state::State;
use crate::{Choices, HumanMethod};

const FIRST_WIDTH: usize = 4;
/// Bounds the memory. The search ends early once a beam this wide is done.
const MAX_WIDTH: usize = 1 << 16;
/// Ways tried, for each place in the beam.
const WAYS: usize = 6;
/// How many moves longer than the cheapest a way may be.
const EXTRA_MOVES: u16 = 3;

/// The length of a sequence as it grows, with turns merged.
#[derive(Clone, Copy, Default)]
struct Tally {
    length: u16,
    /// The last ten runs of turns about one axis, the latest lowest. Each has six bits: the axis plus one, and the
    /// quarter turns of its far and near face.
    runs: u64,
}

/// The length of each run that a [`Tally`] can hold.
type RunLengths = [u16; 64];

fn run_lengths(metric: Metric) -> RunLengths {
    std::array::from_fn(|run| {
        let faces = Axis::ALL[(run >> 4).saturating_sub(1)].faces();
        let turns = [0, 1].map(|side| Move::new(faces[side], (run >> (2 * side) & 3) as i32));
        metric.length(&turns.into_iter().flatten().collect::<Vec<_>>()) as u16
    })
}

impl Tally {
    fn add(&mut self, turn: Move, lengths: &RunLengths) {
        let (axis, shift) = (turn.axis() as u64 + 1, turn.face().index() / 3 * 2);
        if self.runs >> 4 & 3 != axis {
            self.runs = self.runs << 6 | axis << 4;
        }
        self.length -= lengths[self.runs as usize & 63];
        let quarters = ((self.runs >> shift & 3) + u64::from(turn.quarters())) % 4;
        self.runs = self.runs & !(3 << shift) | quarters << shift;
        self.length = self.length.saturating_add(lengths[self.runs as usize & 63]);
        if self.runs & 15 == 0 {
            self.runs >>= 6;
        }
    }
}

/// A partial solve.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    tally: Tally,
    finished_stages: u8,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Start(u16),
    /// The place of the node before it among those expanded, which task it took, and which of that task's ways.
    Leg {
        parent: u32,
        task: u8,
        way: u32,
    },
}

struct Beam<'a> {
    method: &'a HumanMethod,
    lengths: &'a RunLengths,
    width: usize,
    /// The nodes that wait, for each stage and number of its finished parts, and the length that no longer gets in.
    waiting: Vec<Vec<(Vec<Node>, u16)>>,
    expanded: Vec<Node>,
    best: Option<Node>,
    to_beat: u16,
}

/// A plan at least as short as `best`.
pub fn search(method: &HumanMethod, starts: &[Start], mut best: Plan, time: Duration, choices: &Choices) -> Plan {
    let (started, lengths) = (Instant::now(), run_lengths(choices.metric));
    let is_over = || started.elapsed() >= time || choices.is_cancelled.is_some_and(|is_cancelled| is_cancelled());
    let mut width = FIRST_WIDTH;
    while !best.moves.is_empty() && !is_over() {
        let (began, length) = (Instant::now(), choices.metric.length(&best.moves));
        let mut beam = Beam::new(method, &lengths, width, length.try_into().unwrap_or(u16::MAX));
        _ = beam.run(starts, &is_over);
        best = beam.plan(starts).unwrap_or(best);
        if width == MAX_WIDTH {
            break;
        }
        // A beam that is cut short finds nothing, so the last one is sized to fit.
        let fits = 0.85 * time.saturating_sub(started.elapsed()).div_duration_f64(began.elapsed());
        width = ((width as f64 * if fits > 16.0 { 4.0 } else { fits }) as usize).clamp(1, MAX_WIDTH);
    }
    best
}

impl<'a> Beam<'a> {
    fn new(method: &'a HumanMethod, lengths: &'a RunLengths, width: usize, to_beat: u16) -> Beam<'a> {
        let waiting = method.stages().iter().map(|stage| vec![(Vec::new(), u16::MAX); stage.parts.len()]).collect();
        Beam { method, lengths, width, waiting, expanded: Vec::new(), best: None, to_beat }
    }

    fn run(&mut self, starts: &[Start], is_over: &impl Fn() -> bool) -> ControlFlow<()> {
        for (index, start) in starts.iter().enumerate() {
            let (finished_stages, origin) = (start.finished_stages as u8, Origin::Start(index as u16));
            self.offer(Node { state: start.state, tally: Tally::default(), finished_stages, origin });
        }
        for (index, stage) in self.method.stages().iter().enumerate() {
            for parts in 0..stage.parts.len() {
                let mut nodes = std::mem::take(&mut self.waiting[index][parts].0);
                // Every start gets its chance, however narrow the beam.
                keep_shortest(&mut nodes, if self.expanded.is_empty() { starts.len() } else { self.width });
                let ways = WAYS * self.width / nodes.len().max(1);
                for node in nodes {
                    if is_over() {
                        return Break(());
                    }
                    self.expand(stage, node, ways);
                }
            }
        }
        Continue(())
    }

    fn expand(&mut self, stage: &Stage, node: Node, ways: usize) {
        let (parent, tasks) = (self.expanded.len() as u32, stage.open_tasks(&node.state).1);
        self.expanded.push(node);
        for (index, task) in tasks.iter().enumerate() {
            let (case, mut count) = (task.table.position(&node.state).expect("the stage covers its cases"), 0);
            _ = task.table.ways(case, EXTRA_MOVES, |way| {
                let mut next = Node { origin: Origin::Leg { parent, task: index as u8, way: count }, ..node };
                for operation in way.iter().map(|&operation| stage.operation(operation)) {
                    operation.turns_on(&next.state).for_each(|turn| next.tally.add(turn, self.lengths));
                    next.state = next.state.after(&operation.permutation);
                }
                next.finished_stages = self.method.finished_stages(&next.state, node.finished_stages.into()) as u8;
                self.offer(next);
                count += 1;
                if count as usize * tasks.len() < ways { Continue(()) } else { Break(()) }
            });
        }
    }

    fn offer(&mut self, node: Node) {
        let finished = usize::from(node.finished_stages);
        match self.method.stages().get(finished) {
            _ if node.tally.length >= self.to_beat => {}
            None => (self.best, self.to_beat) = (Some(node), node.tally.length),
            Some(stage) => {
                let (nodes, cut_off) = &mut self.waiting[finished][stage.open_tasks(&node.state).0];
                if node.tally.length < *cut_off {
                    nodes.push(node);
                }
                if nodes.len() > 3 * self.width + 24 {
                    keep_shortest(nodes, self.width);
                    *cut_off = nodes.get(self.width - 1).map_or(*cut_off, |last| last.tally.length);
                }
            }
        }
    }

    /// The shortest solve found, with the moves of each leg looked up again.
    fn plan(&self, starts: &[Start]) -> Option<Plan> {
        let (mut node, mut legs) = (self.best?, Vec::new());
        loop {
            let (parent, task, mut to_skip) = match node.origin {
                Origin::Leg { parent, task, way } => (parent, task, way),
                Origin::Start(start) => {
                    legs.reverse();
                    return Some(Plan::new(self.method, starts[usize::from(start)], legs));
                }
            };
            node = self.expanded[parent as usize];
            let stage = usize::from(node.finished_stages);
            let task = &self.method.stages()[stage].open_tasks(&node.state).1[usize::from(task)];
            let way = task.table.ways(task.table.position(&node.state)?, EXTRA_MOVES, |way| match to_skip {
                0 => Break(way.to_vec()),
                _ => {
                    to_skip -= 1;
                    Continue(())
                }
            });
            legs.push(Leg { stage, part: task.part, way: way.break_value()? });
        }
    }
}

/// Keeps the shortest way to each state, and of those the `count` shortest, in order.
fn keep_shortest(nodes: &mut Vec<Node>, count: usize) {
    nodes.sort_unstable_by_key(|node| (node.state, node.tally.length));
    nodes.dedup_by_key(|node| node.state);
    nodes.sort_unstable_by_key(|node| node.tally.length);
    nodes.truncate(count);
}
