//! Exact reasoning about one run: which digits its cells can hold, and why not the others.
//!
//! A *domain* is the digits that a cell may still hold, with digit `d` at bit `d - 1`.
//!
//! A fill of a run is a path through the subsets of 1 to 9, from the empty set to one with the
//! right sum, that adds one digit for each cell. All the subsets that a step can reach are held at
//! once, a bit each. A digit stays in a domain if it joins a subset reached from the front to one
//! reached from the back. Explanations widen that diagram cell by cell, as in Gange, Stuckey and
//! Szymanek, "MDD propagators with explanation" (2011).

use std::array;

use multiversion::multiversion;

use crate::kakuro::bits::bits;

pub type Domain = u16;

/// Every digit.
pub const ANY: Domain = 0x1ff;
/// The most cells that a run can have.
pub const LONGEST: usize = 9;
/// The sum of a run without a clue.
pub const UNCLUED: u8 = 0;
const SUMS: usize = 46;
/// The most sets of digits that one clue allows.
const MOST_SETS: usize = 12;

/// Subsets of one size, as 256 bits. A subset's digits 1 to 8 are the bits of its index. The 9
/// needs no bit: it is there when the index has one digit too few.
type Subsets = [u64; 4];

/// Just the empty set.
const EMPTY_SET: Subsets = [1, 0, 0, 0];

/// What a run of some length and sum can hold.
#[derive(Clone, Copy)]
struct Fitting {
    subsets: Subsets,
    /// The same as a list, then zeros. A run without a clue has too many to list.
    sets: [Domain; MOST_SETS],
    /// All the digits in them.
    digits: Domain,
}

static FITTING: [[Fitting; SUMS]; LONGEST + 1] = {
    let empty = Fitting { subsets: [0; 4], sets: [0; MOST_SETS], digits: 0 };
    let mut table = [[empty; SUMS]; LONGEST + 1];
    let mut set = 1;
    while set <= ANY {
        let (len, sum) = count_and_total(set);
        let [unclued, clued @ ..] = &mut table[len as usize];
        let clued = &mut clued[sum as usize - 1];
        insert(&mut unclued.subsets, set);
        insert(&mut clued.subsets, set);
        unclued.digits = ANY;
        clued.digits |= set;
        clued.sets.rotate_right(1);
        clued.sets[0] = set;
        set += 1;
    }
    table
};

/// For each bit of a domain: no subset, then those that lack its digit.
static LACKING: [[Subsets; 2]; 9] = {
    let mut lacking = [[[0; 4]; 2]; 9];
    let mut at = 0;
    while at < 9 * 256 {
        let (bit, set) = (at / 256, at % 256);
        lacking[bit][1][set / 64] |= (!set as u64 >> bit & 1) << (set % 64);
        at += 1;
    }
    lacking
};

/// The sets of `len` different digits that add up to `sum`, then zeros. A *choice* is a domain
/// whose bits stand for these sets.
pub fn sets(len: usize, sum: u8) -> &'static [Domain; MOST_SETS] {
    &fitting(len, sum).sets
}

/// How many digits a set has, and their sum.
pub const fn count_and_total(set: Domain) -> (u8, u8) {
    static TABLE: [(u8, u8); 512] = {
        let mut table = [(0, 0); 512];
        let mut set = 1;
        while set < 512 {
            let (count, total) = table[set & (set - 1)];
            table[set] = (count + 1, total + lowest(set as Domain));
            set += 1;
        }
        table
    };
    TABLE[set as usize % 512]
}

/// The domain that holds just `digit`, or nothing if that is 0.
pub fn only(digit: u8) -> Domain {
    1 << digit >> 1
}

/// The lowest digit of a domain.
pub const fn lowest(domain: Domain) -> u8 {
    domain.trailing_zeros() as u8 + 1
}

/// Whether a domain has more than one digit.
pub fn is_open(domain: Domain) -> bool {
    domain & domain.wrapping_sub(1) != 0
}

/// The digits that can be among `len` different ones that add up to `sum`.
pub fn usable(len: usize, sum: u32) -> Domain {
    FITTING.get(len).and_then(|by_sum| by_sum.get(sum as usize)).map_or(0, |fitting| fitting.digits)
}

/// Leaves each of `domains` the digits that it has in some fill that uses none of those `taken`.
/// False if there is no such fill.
#[inline]
pub fn filter(domains: &mut [Domain], sum: u8, taken: Domain) -> bool {
    match domains {
        [cell] => *cell &= usable(1, sum.into()) & !taken,
        [first, second] if sum != UNCLUED => {
            let partners = |domain: Domain| {
                (u64::from((domain & !taken).reverse_bits()) << sum >> 17) as Domain & !taken
            };
            *first &= partners(*second) & usable(2, sum.into());
            *second &= partners(*first);
        }
        _ => _ = filter_by(domains, &fitting(domains.len(), sum).subsets, taken),
    }
    domains[0] != 0
}

/// Like [`filter`], for a run that holds one of the `sets` in `choice`, and whose other cells have
/// `taken` some digits. Returns what is left of `choice`.
pub fn filter_choice(
    domains: &mut [Domain],
    sets: &[Domain],
    choice: Domain,
    taken: Domain,
) -> Domain {
    let choice = choice & which(sets, |set| set & taken == taken);
    let reached = filter_by(domains, &gather(sets, choice, taken), taken);
    choice & which(sets, |set| has(reached, set & !taken))
}

/// Given `domains` that allow no fill with a set in `choice`, widens each towards `widest` for as
/// long as that stays so. Earlier cells are widened first, and so further. Returns the widest
/// choice that they then allow no fill with.
#[multiversion(targets("x86_64+avx2"))]
pub fn widen(domains: &mut [Domain], widest: &[Domain], sum: u8, choice: Domain) -> Domain {
    let Fitting { subsets, sets, .. } = fitting(domains.len(), sum);
    let end = if sum == UNCLUED { *subsets } else { gather(sets, choice, 0) };
    let backs = walk_back(end, domains, 0);
    let mut front = EMPTY_SET;
    for ((domain, widest), back) in domains.iter_mut().zip(widest).zip(&backs) {
        *domain = widest & !forward(front, ANY, *back).1;
        front = forward(front, *domain, [!0; 4]).0;
    }
    !which(sets, |set| has(front, set))
}

/// The choice of those `sets` that pass `test`.
pub fn which(sets: &[Domain], test: impl Fn(Domain) -> bool) -> Domain {
    sets.iter().rev().fold(0, |choice, &set| choice << 1 | Domain::from(test(set)))
}

fn fitting(len: usize, sum: u8) -> &'static Fitting {
    &FITTING[len][usize::from(sum)]
}

fn gather(sets: &[Domain], choice: Domain, taken: Domain) -> Subsets {
    let mut subsets = [0; 4];
    bits(choice).for_each(|at| insert(&mut subsets, sets[at] & !taken));
    subsets
}

const fn insert(subsets: &mut Subsets, set: Domain) {
    subsets[set as usize / 64 % 4] |= 1 << (set % 64);
}

fn has(subsets: Subsets, set: Domain) -> bool {
    subsets[usize::from(set) / 64 % 4] >> (set % 64) & 1 == 1
}

/// Returns those of the subsets in `end` that `domains` can make.
#[multiversion(targets("x86_64+avx2"))]
fn filter_by(domains: &mut [Domain], end: &Subsets, taken: Domain) -> Subsets {
    let backs = walk_back(*end, domains, taken);
    let mut front = EMPTY_SET;
    for (domain, back) in domains.iter_mut().zip(&backs) {
        (front, *domain) = forward(front, *domain & !taken, *back);
    }
    front
}

/// From the subsets that end the run, finds for each cell those from which the cells after it can
/// reach one.
#[inline(always)]
fn walk_back(mut back: Subsets, domains: &[Domain], taken: Domain) -> [Subsets; LONGEST] {
    let mut backs = [back; LONGEST];
    for cell in (1..domains.len()).rev() {
        let domain = domains[cell] & !taken;
        let mut shrunk = [0; 4];
        for (bit, lacking) in LACKING.iter().enumerate() {
            shrunk = union(shrunk, both(take(back, bit), lacking[usize::from(domain >> bit & 1)]));
        }
        back = shrunk;
        backs[cell - 1] = back;
    }
    backs
}

/// Those of `targets` that are one of `sets` with a further digit from `domain`, and the digits
/// that lead to them.
#[inline(always)]
fn forward(sets: Subsets, domain: Domain, targets: Subsets) -> (Subsets, Domain) {
    let mut grown = [0; 4];
    let mut hits = [0; 4];
    for (bit, lacking) in LACKING.iter().enumerate() {
        let with = both(put(both(sets, lacking[usize::from(domain >> bit & 1)]), bit), targets);
        grown = union(grown, with);
        hits = union(hits, with.map(|word| if word == 0 { 0 } else { 1 << bit }));
    }
    // Without this barrier the compiler vectorises across the digits, at twice the cost.
    // The type aligns them, so that they can be read straight back.
    let hits = std::hint::black_box(wide::u64x4::from(hits)).to_array();
    (grown, (hits[0] | hits[1] | hits[2] | hits[3]) as Domain)
}

/// Moves subsets that lack a digit to the index that has it.
#[inline(always)]
fn put(sets: Subsets, bit: usize) -> Subsets {
    if bit < 6 { sets.map(|word| word << (1 << bit)) } else { swap_words(sets, bit) }
}

/// Moves subsets that have a digit to the index that lacks it, and leaves rubbish elsewhere.
#[inline(always)]
fn take(sets: Subsets, bit: usize) -> Subsets {
    if bit < 6 { sets.map(|word| word >> (1 << bit)) } else { swap_words(sets, bit) }
}

#[inline(always)]
fn swap_words(sets: Subsets, bit: usize) -> Subsets {
    array::from_fn(|word| sets[(word ^ 1 << (bit - 6)) % 4])
}

#[inline(always)]
fn both(left: Subsets, right: Subsets) -> Subsets {
    array::from_fn(|word| left[word] & right[word])
}

#[inline(always)]
fn union(left: Subsets, right: Subsets) -> Subsets {
    array::from_fn(|word| left[word] | right[word])
}
