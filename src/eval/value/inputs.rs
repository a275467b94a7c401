//! What a value network is shown of a position: some 70 inputs that are 1, out of thousands.

use strum::{EnumCount, VariantArray};

use crate::game::{
    Mode, Piece, WIDTH,
    modern::{Position, Queue},
};

/// Heights and levels above this count as this.
const TOP: usize = 23;
const LEVELS: usize = TOP + 1;
/// Steps between columns count up to this size.
const STEP: i32 = 4;
const STEPS: usize = 2 * STEP as usize + 1;
const COVERS: usize = 8;
/// How many rows are shown as patterns, from the top down.
const PATTERN_ROWS: usize = 10;
const ROW_PATTERNS: usize = 1 << WIDTH;
/// The cells of a neighbour that are shown around a column's top, and how many of them lie under it.
const SIDE: usize = 5;
const SIDE_BELOW: usize = 2;
/// How many garbage holes are shown with their cover, and how many with the three by three cells above them.
const COVERED_HOLES: usize = 4;
const OPENINGS: usize = 3;
const OPENING_PATTERNS: usize = 1 << 9;
const HOLE_COVERS: usize = 12;
/// A piece, or none.
const PIECES: usize = 8;
const SHOWN_PIECES: usize = 3;
/// The places in the queue, the hold slot, the bag, and the next bag.
const WAITS: usize = 10;
/// Up to this height the filled cells are counted, for the sake of perfect clears.
const LOW_STACK: usize = 4;
/// A match is shown as this pressure, which is about what a strong rival keeps up.
const MATCH_PRESSURE: f64 = 0.75;
const MAX_ACTIVE: usize = 112;

/// A group of inputs.
#[derive(Clone, Copy, PartialEq, EnumCount, VariantArray)]
enum Group {
    Height,
    Steps,
    Cover,
    Sides,
    RowPattern,
    RowLevel,
    Held,
    Next,
    BackToBack,
    Combo,
    Pending,
    WaitForT,
    WaitForI,
    BagSize,
    Room,
    HoleDepth,
    RowsWithHoles,
    RowTransitions,
    ReadyRows,
    FlatSlot,
    SideSlot,
    Cells,
    /// The pressure, or in the research game how much the player sees.
    Rules,
    CheeseRows,
    CheeseLeft,
    CheeseHole,
    Opening,
    /// From here on, the groups are only for rule sets with a surge or a bonus for garbage.
    Chain,
    GarbageRows,
}

impl Group {
    const fn size(self) -> usize {
        match self {
            Self::Height => WIDTH * LEVELS,
            Self::Steps => (WIDTH - 2) * STEPS * STEPS,
            Self::Cover => WIDTH * COVERS,
            Self::Sides => 1 << (2 * SIDE),
            Self::RowPattern => ROW_PATTERNS,
            Self::RowLevel => LEVELS * WIDTH * 2,
            Self::Held | Self::BagSize | Self::Combo => PIECES,
            Self::Next => SHOWN_PIECES * PIECES,
            Self::BackToBack => 2,
            Self::FlatSlot | Self::SideSlot | Self::Rules => 5,
            Self::WaitForT | Self::WaitForI | Self::CheeseRows => WAITS,
            Self::Pending | Self::RowsWithHoles | Self::ReadyRows | Self::CheeseLeft | Self::GarbageRows => {
                16
            }
            Self::Room | Self::Chain => LEVELS,
            Self::HoleDepth | Self::RowTransitions | Self::Cells => 40,
            Self::CheeseHole => COVERED_HOLES * WIDTH * HOLE_COVERS,
            Self::Opening => OPENINGS * OPENING_PATTERNS,
        }
    }

    /// The matching input of this group in the mirrored position.
    fn mirror(self, index: usize) -> usize {
        // Moves a member to the opposite place, where each of `places` has `size` members.
        let across = |size: usize, places: usize| {
            let place = index / size % places;
            index + size * (places - 1 - place) - size * place
        };
        match self {
            Self::Height => across(LEVELS, WIDTH),
            Self::Cover => across(COVERS, WIDTH),
            Self::CheeseHole => across(HOLE_COVERS, WIDTH),
            Self::Steps => {
                let [first, second] = [index / STEPS % STEPS, index % STEPS].map(|step| STEPS - 1 - step);
                across(STEPS * STEPS, WIDTH - 2) / (STEPS * STEPS) * STEPS * STEPS + second * STEPS + first
            }
            Self::Sides => index >> SIDE | (index % (1 << SIDE)) << SIDE,
            Self::RowPattern => index.reverse_bits() >> (usize::BITS as usize - WIDTH),
            Self::Opening => index & !0o707 | (index & 0o7) << 6 | (index & 0o700) >> 6,
            // S and Z change places, and so do J and L.
            Self::Held | Self::Next
                if (Piece::S as usize..=Piece::L as usize).contains(&(index % PIECES)) =>
            {
                index - index % PIECES + ((index % PIECES + 1) ^ 1) - 1
            }
            _ => index,
        }
    }
}

/// Where each group begins, and where the last one ends.
const STARTS: [usize; Group::COUNT + 1] = {
    let mut starts = [0; Group::COUNT + 1];
    let mut index = 0;
    while index < Group::COUNT {
        starts[index + 1] = starts[index] + Group::VARIANTS[index].size();
        index += 1;
    }
    starts
};

/// How many inputs there are.
pub const INPUTS: usize = STARTS[Group::COUNT];
/// How many of them the first version of the model file has.
pub const VERSION_1_INPUTS: usize = STARTS[Group::Chain as usize];

/// The input that this one becomes when the position is mirrored.
pub fn mirror(input: usize) -> usize {
    let group = STARTS.partition_point(|&start| start <= input) - 1;
    STARTS[group] + Group::VARIANTS[group].mirror(input - STARTS[group])
}

/// Columns are transposed into rows this many rows at a time, which fills one word.
const BAND: usize = 5;
/// A column's cells in a band, each moved to its row's place in that word.
const SPREAD: [u64; 1 << BAND] = {
    let mut table = [0; 1 << BAND];
    let mut cells = 1;
    while cells < table.len() {
        table[cells] = table[cells >> 1] << WIDTH | (cells & 1) as u64;
        cells += 1;
    }
    table
};

/// The stack, in the forms that the inputs are read from. Rows from 25 up are left out.
pub(super) struct Skyline {
    /// With a wall on each side.
    pub walled: [u32; WIDTH + 2],
    pub heights: [usize; WIDTH],
    pub rows: [u16; LEVELS + 1],
    pub top: usize,
}

impl Skyline {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let mut skyline =
            Self { walled: [u32::MAX; WIDTH + 2], heights: [0; WIDTH], rows: [0; LEVELS + 1], top: 0 };
        for x in 0..WIDTH {
            let column = position.stack.field.columns[x] as u32 & ((1 << (LEVELS + 1)) - 1);
            skyline.walled[x + 1] = column;
            skyline.heights[x] = (u32::BITS - column.leading_zeros()) as usize;
            skyline.top = skyline.top.max(skyline.heights[x]);
        }
        for band in 0..skyline.top.div_ceil(BAND) {
            let mut word = 0;
            for x in 0..WIDTH {
                word |= SPREAD[(skyline.walled[x + 1] >> (BAND * band)) as usize % SPREAD.len()] << x;
            }
            for row in 0..BAND {
                skyline.rows[BAND * band + row] = (word >> (WIDTH * row)) as u16 % ROW_PATTERNS as u16;
            }
        }
        skyline
    }

    /// The most lines that a T would clear in a slot under an overhang, plus 1, or 0 if there is no slot: pointing
    /// down, and pointing sideways.
    #[inline(always)]
    fn slots(&self) -> (usize, usize) {
        let fills = |y: usize, cells: u32| {
            usize::from(u32::from(self.rows[y.min(LEVELS)]) | cells == ROW_PATTERNS as u32 - 1)
        };
        let mut flat = 0;
        let mut side = 0;
        for x in 0..WIDTH {
            let [left, middle, right] = [self.walled[x], self.walled[x + 1], self.walled[x + 2]];
            // Bit y stands for the slot whose lowest cell is in row y.
            let stem = !(middle | middle >> 1 | middle >> 2);
            let open = u32::MAX << self.heights[x];
            let down = stem & open & left & right & !(left | right) >> 1 & (left ^ right) >> 2;
            if down != 0 {
                let y = down.trailing_zeros() as usize;
                flat = flat.max(1 + fills(y, 1 << x) + fills(y + 1, 7 << x >> 1));
            }
            let sideways =
                stem & left & right & (left ^ right) >> 1 & (left & right) >> 2 & (middle << 1 | 1);
            if sideways != 0 {
                let y = sideways.ilog2() as usize;
                let nose = if left >> (y + 1) & 1 == 0 { 3 << x >> 1 } else { 3 << x };
                side = side.max(1 + fills(y, 1 << x) + fills(y + 1, nose) + fills(y + 2, 1 << x));
            }
        }
        (flat, side)
    }
}

/// The inputs that are 1. One that is listed twice is 2.
#[derive(Clone)]
pub struct Inputs {
    active: [u16; MAX_ACTIVE],
    count: usize,
}

impl Inputs {
    /// The inputs of a position.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut inputs = Self { active: [0; MAX_ACTIVE], count: 0 };
        let skyline = Skyline::new(position);
        // In a race everything counts from the top of the garbage.
        let floor = usize::from(position.stack.cheese.rows).min(skyline.top);
        let holed_rows = inputs.add_columns(&skyline, floor);
        inputs.add_rows(&skyline, floor, holed_rows);
        inputs.add_pieces(position);
        inputs.add_state(position, &skyline);
        if position.rules.mode == Mode::Cheese {
            inputs.add_cheese(position, &skyline, floor);
        }
        inputs
    }

    /// The indices of the active inputs.
    #[inline(always)]
    pub fn active(&self) -> &[u16] {
        &self.active[..self.count]
    }

    /// A member past the group's last counts as the last.
    #[inline(always)]
    fn add(&mut self, group: Group, member: usize) {
        self.active[self.count] = (STARTS[group as usize] + member.min(group.size() - 1)) as u16;
        self.count += 1;
    }

    /// Returns the rows with holes, as a bitmask.
    #[inline(always)]
    fn add_columns(&mut self, skyline: &Skyline, floor: usize) -> u32 {
        let mut holed_rows = 0;
        let mut hole_depth = 0;
        for x in 0..WIDTH {
            let height = skyline.heights[x];
            let column = skyline.walled[x + 1];
            let holes = !column & ((1 << height) - 1);
            holed_rows |= holes;
            let cover = if holes == 0 { 0 } else { height - 1 - holes.ilog2() as usize };
            hole_depth += cover;
            self.add(Group::Height, x * LEVELS + (height + 1).saturating_sub(floor).min(TOP));
            self.add(Group::Cover, x * COVERS + cover.min(COVERS - 1));
            // The floor counts as filled.
            let side = |column: u32| (!(!column << SIDE_BELOW) >> height) as usize % (1 << SIDE);
            self.add(Group::Sides, side(skyline.walled[x]) << SIDE | side(skyline.walled[x + 2]));
        }
        let step = |x: usize| {
            ((skyline.heights[x + 1] as i32 - skyline.heights[x] as i32).clamp(-STEP, STEP) + STEP) as usize
        };
        for x in 0..WIDTH - 2 {
            self.add(Group::Steps, (x * STEPS + step(x)) * STEPS + step(x + 1));
        }
        self.add(Group::HoleDepth, hole_depth);
        holed_rows
    }

    #[inline(always)]
    fn add_rows(&mut self, skyline: &Skyline, floor: usize, holed_rows: u32) {
        let mut ready = 0;
        let mut transitions = 0;
        let mut cells = 0;
        for y in floor..skyline.top {
            let row = u32::from(skyline.rows[y]);
            let fill = row.count_ones() as usize;
            let has_hole = (holed_rows >> y & 1) as usize;
            self.add(Group::RowLevel, ((y - floor).min(TOP) * WIDTH + fill.min(WIDTH - 1)) * 2 + has_hole);
            let walled = row << 1 | 1 | 1 << (WIDTH + 1);
            let changes = ((walled ^ walled >> 1) % (2 << WIDTH)).count_ones() as usize;
            transitions += changes.saturating_sub(2) / 2;
            ready += usize::from(fill == WIDTH - 1 && has_hole == 0);
            cells += fill;
        }
        for y in skyline.top.saturating_sub(PATTERN_ROWS).max(floor)..skyline.top {
            self.add(Group::RowPattern, skyline.rows[y].into());
        }
        self.add(Group::RowsWithHoles, (holed_rows >> floor).count_ones() as usize);
        self.add(Group::RowTransitions, transitions);
        self.add(Group::ReadyRows, ready);
        if skyline.top - floor <= LOW_STACK {
            self.add(Group::Cells, cells);
        }
    }

    #[inline(always)]
    fn add_pieces(&mut self, position: &Position) {
        let number = |piece: Option<Piece>| piece.map_or(PIECES - 1, |piece| piece as usize);
        self.add(Group::Held, number(position.held));
        for place in 0..SHOWN_PIECES {
            self.add(Group::Next, place * PIECES + number(position.queue.get(place)));
        }
        self.add(Group::WaitForT, wait(position.queue, Piece::T));
        self.add(Group::WaitForI, wait(position.queue, Piece::I));
        self.add(Group::BagSize, (position.queue.bag.count_ones() as usize + position.queue.len()) % 7);
    }

    #[inline(always)]
    fn add_state(&mut self, position: &Position, skyline: &Skyline) {
        let Position { stack, rules, .. } = position;
        self.add(Group::Room, (usize::from(rules.rows) + 2).saturating_sub(skyline.top));
        if rules.mode == Mode::Research {
            return self.add(Group::Rules, usize::from(rules.preview > 0 || rules.hold));
        }
        let pressure = if rules.mode == Mode::Versus { MATCH_PRESSURE } else { rules.pressure };
        self.add(Group::Rules, (pressure * 4.0 + 0.999) as usize);
        self.add(Group::BackToBack, stack.chain.into());
        if stack.chain > 1 {
            self.add(Group::Chain, stack.chain.into());
        }
        if stack.garbage.rows > 0 {
            self.add(Group::GarbageRows, stack.garbage.rows.into());
        }
        self.add(Group::Combo, stack.combo.into());
        self.add(Group::Pending, stack.pending.into());
        let (flat, side) = skyline.slots();
        self.add(Group::FlatSlot, flat);
        self.add(Group::SideSlot, side);
    }

    #[inline(always)]
    fn add_cheese(&mut self, position: &Position, skyline: &Skyline, floor: usize) {
        self.add(Group::CheeseRows, floor);
        self.add(Group::CheeseLeft, position.stack.cheese.left() as usize);
        for (depth, y) in (0..floor).rev().take(COVERED_HOLES).enumerate() {
            let x = (skyline.rows[y].trailing_ones() as usize).min(WIDTH - 1);
            let cover = (skyline.walled[x + 1] >> floor).count_ones() as usize;
            self.add(Group::CheeseHole, (depth * WIDTH + x) * HOLE_COVERS + cover.min(HOLE_COVERS - 1));
            if depth < OPENINGS {
                let above = |column: usize| (skyline.walled[x + column] >> floor) as usize & 0o7;
                self.add(
                    Group::Opening,
                    depth * OPENING_PATTERNS + (above(0) << 6 | above(1) << 3 | above(2)),
                );
            }
        }
    }
}

/// A piece's place in the queue or, past that, whether the bag holds one.
#[inline(always)]
fn wait(queue: Queue, piece: Piece) -> usize {
    const ONES: u32 = 0x1111_1111;
    let differences = queue.packed ^ (ONES * (piece as u32 + 1));
    match !(differences | differences >> 1 | differences >> 2) & ONES {
        0 if queue.bag >> piece as u8 & 1 == 0 => WAITS - 1,
        0 if queue.bag.count_ones() > 3 => WAITS - 2,
        0 => WAITS - 3,
        places => places.trailing_zeros() as usize / 4,
    }
}
