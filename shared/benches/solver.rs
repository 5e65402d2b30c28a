//! The word solver against a plain IDA*, on one core and with no cache.
//!
//! Each sample is one board, and the samples go through a family in order. So a row's median and
//! slowest are those of the family's boards, and its mean is the family's total over its size.

#[path = "../tests/engine/support/boards.rs"]
mod boards;
#[path = "../tests/engine/support/plain.rs"]
mod plain;

use divan::Bencher;
use hanoi_race_shared::{Board, Budget, Choice, Key, Tier};

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

const EDITIONS: [u32; 2] = [1, 2];

fn main() {
    divan::main();
}

fn engine(board: &Board) -> Option<usize> {
    board.solve(&mut Budget::unlimited()).ok().map(|route| route.len())
}

fn hint(board: &Board) -> Option<usize> {
    board.hinted_route(&mut Budget::unlimited()).ok().map(|hinted| hinted.route.len())
}

fn each_board(bencher: Bencher, boards: &[Board], solver: impl Fn(&Board) -> Option<usize>) {
    // Reads the word list, which happens once in a process.
    solver(&boards[0]);
    let mut boards = boards.iter().cycle();
    bencher.with_inputs(|| boards.next().unwrap()).bench_local_values(|board| solver(board).unwrap());
}

macro_rules! families {
    ($($family:ident: $count:literal),*) => {$(
        mod $family {
            #[divan::bench(args = crate::EDITIONS, sample_count = $count, sample_size = 1)]
            fn engine(bencher: divan::Bencher, edition: u32) {
                crate::each_board(bencher, &crate::boards::$family(edition, $count), crate::engine);
            }

            #[divan::bench(args = crate::EDITIONS, sample_count = $count, sample_size = 1)]
            fn hint(bencher: divan::Bencher, edition: u32) {
                crate::each_board(bencher, &crate::boards::$family(edition, $count), crate::hint);
            }

            #[divan::bench(args = crate::EDITIONS, sample_count = $count, sample_size = 1)]
            fn plain(bencher: divan::Bencher, edition: u32) {
                let plain = |board: &crate::Board| crate::plain::shortest(edition, board);
                crate::each_board(bencher, &crate::boards::$family(edition, $count), plain);
            }
        }
    )*};
}

families!(walks: 1000, shuffled: 200, anagram_rich: 100);

/// The board that took the most nodes in a hill-climb over letters and places.
#[divan::bench(sample_count = 5, sample_size = 1)]
fn hardest_known(bencher: Bencher) {
    each_board(bencher, &[boards::in_edition(1, &["WSH", "BN", "UMA", "SI", "VG"])], engine);
}

/// Drawing seeds until one fits the tier, in the newest edition, as the server does before a race.
#[divan::bench(args = Tier::ALL, sample_count = 300, sample_size = 1)]
fn draw(bencher: Bencher, tier: Tier) {
    let mut seeds = (0..).map(|count| format!("draw-{count}"));
    let today = jiff::civil::Date::MAX;
    bencher.bench_local(|| Key::draw(&Choice::Words(tier), today, || seeds.next().unwrap()).unwrap());
}
