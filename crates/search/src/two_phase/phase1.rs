//! Phase 1: every way into H with a given number of pre-moves and moves.

use fearless_simd::Simd;

use super::SIDE_QUARTER_TURNS;
use super::keys::Glance;
use super::node::{Node, View};
use super::schedule::Unit;
use super::tables::{PHASE1_MARKS, Tables};
use crate::filter::{Place, mix};
use crate::move_set::{ALL_MOVES, MAY_FOLLOW, MoveSet, NO_MOVE, bits, same_axis};
use crate::simd::{MOVES, Packed, Vector, prefetch};

/// Lookups in flight at once.
const BATCH: usize = 256;

const CLOCKWISE: MoveSet = 0o111111;

/// The moves that may come after each move as the last of their kind, given which kinds of turn may.
///
/// Any move of H beside phase 2 belongs to phase 2, even one that stands behind a turn of the opposite face.
const fn last_after(turns: MoveSet) -> [MoveSet; 19] {
    let mut sets = MAY_FOLLOW;
    let mut before = 0;
    while before <= NO_MOVE {
        let excluded = if before == NO_MOVE || turns >> before & 1 == 1 { 0 } else { same_axis(before) };
        sets[before as usize] &= turns & !excluded;
        before += 1;
    }
    sets
}

const LAST_MOVE_AFTER: [MoveSet; 19] = last_after(SIDE_QUARTER_TURNS);

/// The last pre-move and its inverse differ by a move of H, which phase 1 cannot see. It searches the clockwise one
/// and hands both to phase 2.
const LAST_PREMOVE_AFTER: [MoveSet; 19] = last_after(SIDE_QUARTER_TURNS & CLOCKWISE);

/// A child that is being looked up. It becomes a node only if the table has it.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Probe {
    glance: Glance,
    place: Place,
    parent: u16,
    turn: u8,
    /// The moves that it needs to reach H.
    left: u8,
    symmetry: u8,
}

pub(super) struct Phase1<'a> {
    tables: Tables<'a>,
    turns: &'static [Packed; 18],
    allowed: [MoveSet; 32],
    stack: Vec<Node>,
    parents: Vec<Node>,
    probes: Box<[Probe; BATCH + 18]>,
    pub lookups: u64,
}

impl<'a> Phase1<'a> {
    pub fn new(tables: Tables<'a>) -> Self {
        Phase1 {
            tables,
            turns: &MOVES,
            allowed: [0; 32],
            stack: Vec::with_capacity(BATCH),
            parents: Vec::with_capacity(BATCH),
            probes: Box::new([Probe::default(); _]),
            lookups: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    /// Drops what is left of the last unit and starts on `unit`.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, unit: &Unit, views: &[View], endings: &mut Vec<Node>) {
        self.stack.clear();
        self.allowed = unit.allowed();
        for start in unit.starts.clone().rev() {
            let (view, premoves) = (start % View::COUNT, (start / View::COUNT) as u8);
            let (cube, view) = (views[view].cube, view as u8);
            let root = Node { cube, path: 0, moves: 0, made: 0, premoves, left: unit.round, view, reversed: 0 };
            self.admit(simd, root, ALL_MOVES, endings);
        }
    }

    /// Expands a batch of nodes, and adds those that have arrived in H to `endings`.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, endings: &mut Vec<Node>) {
        let count = self.gather(simd, endings);
        self.lookups += count as u64;
        let Tables { layout, keys, phase1: cells, .. } = self.tables;
        for probe in &mut self.probes[..count] {
            let [twists, symmetries] = keys.twist_class(probe.glance);
            let symmetry = symmetries.trailing_zeros() as usize;
            let hash = mix(keys.phase1(probe.glance, twists, symmetry));
            (probe.place, probe.symmetry) =
                (layout.phase1.place(probe.left.into(), hash, &PHASE1_MARKS), symmetry as u8);
            prefetch(cells, probe.place.cell as usize);
        }
        // Listing the hits without a branch lets the reads overlap.
        let (mut hits, mut found) = ([0u16; 2 * BATCH], 0);
        for (index, probe) in self.probes[..count].iter().enumerate() {
            hits[found % (2 * BATCH)] = index as u16;
            found += usize::from(probe.place.find(cells).is_some());
        }
        for &index in &hits[..found] {
            let probe = self.probes[usize::from(index)];
            let parent = &self.parents[usize::from(probe.parent)];
            let child = parent.child(probe.turn, turned(simd, parent, &self.turns[usize::from(probe.turn)]).store());
            let moves = keys.symmetries.moves_back(probe.symmetry.into(), cells[probe.place.cell as usize]);
            self.admit(simd, child, moves, endings);
        }
    }

    /// Takes nodes off the stack until their children fill a batch of probes, and returns the number of those.
    /// Children that the table cannot judge go on at once.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, endings: &mut Vec<Node>) -> usize {
        let (mut count, turns, radius) = (0, self.turns, self.tables.layout.phase1.radius);
        self.parents.clear();
        while count < BATCH && endings.len() < BATCH {
            let Some(node) = self.stack.pop() else { break };
            if (2..radius + 2).contains(&node.left.into()) && node.made + 1 >= node.premoves {
                let parent = self.parents.len() as u16;
                for turn in bits(node.moves) {
                    let probe = &mut self.probes[count];
                    probe.glance = Glance::new(turned(simd, &node, &turns[turn]));
                    (probe.parent, probe.turn, probe.left) = (parent, turn as u8, node.left - 1);
                    count += 1;
                }
                self.parents.push(node);
            } else {
                for turn in bits(node.moves) {
                    let child = node.child(turn as u8, turned(simd, &node, &turns[turn]).store());
                    self.admit(simd, child, ALL_MOVES, endings);
                }
            }
        }
        count
    }

    /// Puts `node` where it belongs, given the moves that the table allows it.
    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, mut node: Node, moves: MoveSet, endings: &mut Vec<Node>) {
        if node.left == 0 {
            if Glance::new(node.cube.load(simd)).is_in_subgroup() {
                self.finish(simd, node, endings);
            }
            return;
        }
        let rule = match node.left {
            1 => &LAST_MOVE_AFTER,
            _ if node.made + 1 == node.premoves => &LAST_PREMOVE_AFTER,
            _ => &MAY_FOLLOW,
        };
        node.moves = moves & rule[usize::from(node.last_move())] & self.allowed[usize::from(node.made % 32)];
        if node.moves != 0 {
            self.stack.push(node);
        }
    }

    /// Adds `node` to the endings, and its twins whose last pre-moves go the other way.
    #[inline(always)]
    fn finish<S: Simd>(&self, simd: S, node: Node, endings: &mut Vec<Node>) {
        let first = endings.len();
        endings.push(node);
        for back in 0..node.premoves.min(2) {
            let turn = node.step(node.premoves - 1 - back);
            if same_axis(node.step(node.premoves - 1)) >> turn & 1 == 1 {
                let half_turn = self.turns[usize::from(turn) + 1].load(simd);
                for index in first..endings.len() {
                    let twin = endings[index];
                    let cube = (half_turn * &twin.cube).store();
                    endings.push(Node { cube, reversed: twin.reversed | 1 << back, ..twin });
                }
            }
        }
    }
}

/// The cube of `node` after `turn`, as a pre-move if it still needs one.
#[inline(always)]
fn turned<S: Simd>(simd: S, node: &Node, turn: &Packed) -> Vector<S> {
    if node.made < node.premoves { turn.load(simd) * &node.cube } else { node.cube.load(simd) * turn }
}
