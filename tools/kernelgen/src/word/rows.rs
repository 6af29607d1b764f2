//! Products and squares in full, for a core with many registers and a carry flag: each row is two long carry chains.

use super::numbers::extended;
use super::program::{Program, Word, ZERO};

impl Program {
    pub(super) fn product_by_rows(&mut self, a: &[Word], b: &[Word]) -> Vec<Word> {
        let mut product = Vec::new();
        for (place, &factor) in b.iter().enumerate() {
            self.stage("Add a times the next word of b.");
            self.add_row(&mut product, place, factor, a);
        }
        product
    }

    pub(super) fn square_by_rows(&mut self, a: &[Word]) -> Vec<Word> {
        self.stage("Sum the cross products, once each.");
        let mut cross = Vec::new();
        for place in 0..a.len() - 1 {
            self.add_row(&mut cross, 2 * place + 1, a[place], &a[place + 1..]);
        }
        self.stage("Double them, and add the squares of the words.");
        // No cross product reaches word 0. A shift would take the multiplier's turn on a Cortex-A72.
        let doubled = [vec![ZERO], self.sum(&extended(&cross[1..]), &cross[1..])].concat();
        let squares: Vec<Word> = a.iter().flat_map(|&word| self.product(word, word)).collect();
        self.sum(&doubled, &squares)
    }

    /// Adds `factor`·`words` to `total` from word `start`. The sum must end where the row does.
    pub(super) fn add_row(&mut self, total: &mut Vec<Word>, start: usize, factor: Word, words: &[Word]) {
        let (mut lows, mut highs) = (vec![ZERO; start], vec![ZERO; start + 1]);
        for &word in words {
            let [low, high] = self.product(factor, word);
            lows.push(low);
            highs.push(high);
        }
        total.resize(highs.len(), ZERO);
        // This costs nothing if the prime is so sparse that no two halves meet.
        let row = self.sum(&extended(&lows), &highs);
        *total = self.sum(total, &row);
    }
}
