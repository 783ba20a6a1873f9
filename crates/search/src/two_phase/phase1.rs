//! Phase 1: every way into H with a given number of pre-moves and moves.

use fearless_simd::Simd;

use super::PHASE2_MOVES;
use super::keys::is_in_subgroup;
use super::node::{Node, View};
use super::schedule::Unit;
use super::tables::{PHASE1_MARKS, Tables};
use crate::filter::{Place, mix};
use crate::move_set::{ALL_MOVES, MAY_FOLLOW, MoveSet, NO_MOVE, bits, same_axis};
use crate::simd::{MOVES, Packed, Vector, prefetch};

/// Lookups in flight at once.
const BATCH: usize = 256;

const SIDE_QUARTER_TURNS: MoveSet = ALL_MOVES & !PHASE2_MOVES;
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
struct Probe {
    place: Place,
    parent: u16,
    turn: u8,
    symmetry: u8,
}

pub(super) struct Phase1<'a> {
    tables: Tables<'a>,
    turns: &'static [Packed; 19],
    allowed: [MoveSet; 32],
    stack: Vec<Node>,
    parents: Vec<Node>,
    probes: Vec<Probe>,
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
            probes: Vec::with_capacity(BATCH + 18),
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
        self.gather(simd, endings);
        let Tables { layout, keys, phase1: cells, .. } = self.tables;
        for probe in &mut self.probes {
            let parent = &self.parents[usize::from(probe.parent)];
            let cube = turned(simd, parent, &self.turns[usize::from(probe.turn)]);
            let [twists, symmetries] = keys.twist_class(cube);
            let symmetry = symmetries.trailing_zeros() as usize;
            let hash = mix(keys.phase1(simd, cube, twists, symmetry));
            probe.place = layout.phase1.place(usize::from(parent.left - 1), hash, &PHASE1_MARKS);
            probe.symmetry = symmetry as u8;
        }
        for probe in &self.probes {
            prefetch(cells, probe.place.cell as usize);
        }
        self.lookups += self.probes.len() as u64;
        for index in 0..self.probes.len() {
            let probe = self.probes[index];
            if let Some(cell) = probe.place.find(cells) {
                let parent = &self.parents[usize::from(probe.parent)];
                let child =
                    parent.child(probe.turn, turned(simd, parent, &self.turns[usize::from(probe.turn)]).store());
                self.admit(simd, child, keys.symmetries.moves_back(probe.symmetry.into(), cell), endings);
            }
        }
    }

    /// Takes nodes off the stack until their children fill a batch. Children that the table cannot judge go on at once.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, endings: &mut Vec<Node>) {
        self.parents.clear();
        self.probes.clear();
        while self.probes.len() < BATCH && endings.len() < BATCH {
            let Some(node) = self.stack.pop() else { break };
            if (2..self.tables.layout.phase1.radius + 2).contains(&node.left.into()) && node.made + 1 >= node.premoves {
                for turn in bits(node.moves) {
                    self.probes.push(Probe { parent: self.parents.len() as u16, turn: turn as u8, ..Probe::default() });
                }
                self.parents.push(node);
            } else {
                for turn in bits(node.moves) {
                    let child = node.child(turn as u8, turned(simd, &node, &self.turns[turn]).store());
                    self.admit(simd, child, ALL_MOVES, endings);
                }
            }
        }
    }

    /// Puts `node` where it belongs, given the moves that the table allows it.
    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, mut node: Node, moves: MoveSet, endings: &mut Vec<Node>) {
        if node.left == 0 {
            if is_in_subgroup(node.cube.load(simd)) {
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
    let (left, right) = if node.made < node.premoves { (turn, &node.cube) } else { (&node.cube, turn) };
    left.load(simd) * right
}
