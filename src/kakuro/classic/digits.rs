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

pub type Domain = u16;

/// Every digit.
pub const ANY: Domain = 0x1ff;
/// The most cells that a run can have.
pub const LONGEST: usize = 9;
/// The sum of a run without a clue.
pub const UNCLUED: u8 = 0;
const SUMS: usize = 46;

/// Subsets of one size, as 256 bits. A subset's digits 1 to 8 are the bits of its index. The 9
/// needs no bit: it is there when the index has one digit too few.
type Subsets = [u64; 4];

const EMPTY_SET: Subsets = [1, 0, 0, 0];

/// For each length and sum, the subsets that fit and all the digits in them.
static FITTING: ([[Subsets; SUMS]; LONGEST + 1], [[Domain; SUMS]; LONGEST + 1]) = {
    let mut subsets = [[[0; 4]; SUMS]; LONGEST + 1];
    let mut digits = [[0; SUMS]; LONGEST + 1];
    let mut set = 0_usize;
    while set <= ANY as usize {
        let (len, mut sum, mut rest) = (set.count_ones() as usize, 0, set);
        while rest > 0 {
            sum += rest.trailing_zeros() as usize + 1;
            rest &= rest - 1;
        }
        subsets[len][sum][set / 64 % 4] |= 1 << (set % 64);
        subsets[len][UNCLUED as usize][set / 64 % 4] |= 1 << (set % 64);
        digits[len][sum] |= set as Domain;
        digits[len][UNCLUED as usize] = ANY;
        set += 1;
    }
    (subsets, digits)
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

/// The domain that holds just `digit`, or nothing if that is 0.
pub fn only(digit: u8) -> Domain {
    1 << digit >> 1
}

/// The lowest digit of a domain.
pub fn lowest(domain: Domain) -> u8 {
    domain.trailing_zeros() as u8 + 1
}

/// Whether a domain has more than one digit.
pub fn is_open(domain: Domain) -> bool {
    domain & domain.wrapping_sub(1) != 0
}

/// The digits that can be among `len` different ones that add up to `sum`.
pub fn usable(len: usize, sum: u32) -> Domain {
    FITTING.1.get(len).and_then(|by_sum| by_sum.get(sum as usize)).copied().unwrap_or(0)
}

/// Leaves each of `domains` the digits that it has in some fill. False if there is no fill.
#[inline]
pub fn filter(domains: &mut [Domain], sum: u8) -> bool {
    match domains {
        [cell] => *cell &= usable(1, sum.into()),
        [first, second] if sum != UNCLUED => {
            let partners =
                |domain: Domain| (u64::from(domain.reverse_bits()) << sum >> 17) as Domain;
            *first &= partners(*second) & usable(2, sum.into());
            *second &= partners(*first);
        }
        _ => filter_by_subsets(domains, sum),
    }
    domains[0] != 0
}

#[multiversion(targets("x86_64+avx2"))]
fn filter_by_subsets(domains: &mut [Domain], sum: u8) {
    let mut fronts = [EMPTY_SET; LONGEST];
    for cell in 1..domains.len() {
        fronts[cell] = grow(fronts[cell - 1], domains[cell - 1]);
    }
    let mut back = FITTING.0[domains.len()][usize::from(sum)];
    for (domain, front) in domains.iter_mut().zip(fronts).rev() {
        *domain &= joining(front, back);
        back = shrink(back, *domain);
    }
}

/// Given `domains` that allow no fill, widens each towards `widest` for as long as that stays so.
/// Earlier cells are widened first, and so further.
#[multiversion(targets("x86_64+avx2"))]
pub fn widen(domains: &mut [Domain], widest: &[Domain], sum: u8) {
    let mut backs = [FITTING.0[domains.len()][usize::from(sum)]; LONGEST];
    for cell in (1..domains.len()).rev() {
        backs[cell - 1] = shrink(backs[cell], domains[cell]);
    }
    let mut front = EMPTY_SET;
    for ((domain, widest), back) in domains.iter_mut().zip(widest).zip(backs) {
        *domain = widest & !joining(front, back);
        front = grow(front, *domain);
    }
}

/// Each of `sets` with one more digit, from `domain`.
#[inline(always)]
fn grow(sets: Subsets, domain: Domain) -> Subsets {
    let mut grown = [0; 4];
    for (bit, lacking) in LACKING.iter().enumerate() {
        grown = union(grown, put(both(sets, lacking[usize::from(domain >> bit & 1)]), bit));
    }
    grown
}

/// Each of `sets` with one digit fewer, from `domain`.
#[inline(always)]
fn shrink(sets: Subsets, domain: Domain) -> Subsets {
    let mut shrunk = [0; 4];
    for (bit, lacking) in LACKING.iter().enumerate() {
        shrunk = union(shrunk, both(take(sets, bit), lacking[usize::from(domain >> bit & 1)]));
    }
    shrunk
}

/// The digits that turn a subset of `front` into one of `back`.
#[inline(always)]
fn joining(front: Subsets, back: Subsets) -> Domain {
    let mut hits = [0; 4];
    for (bit, lacking) in LACKING.iter().enumerate() {
        let joined = both(both(take(back, bit), lacking[1]), front);
        hits = union(hits, joined.map(|word| if word == 0 { 0 } else { 1 << bit }));
    }
    (hits[0] | hits[1] | hits[2] | hits[3]) as Domain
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
