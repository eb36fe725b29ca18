fn text(length: usize, mut state: i64) -> Vec<u8> {
    (0..length)
        .map(|_| {
            state = state * 48271 % 2147483647;
            (state % 4) as u8
        })
        .collect()
}

fn distance(a: &[u8], b: &[u8]) -> i64 {
    let mut above: Vec<i64> = (0..=b.len() as i64).collect();
    let mut row = vec![0; b.len() + 1];
    for (i, x) in a.iter().enumerate() {
        row[0] = i as i64 + 1;
        for (j, y) in b.iter().enumerate() {
            row[j + 1] = (above[j] + i64::from(x != y)).min(above[j + 1].min(row[j]) + 1);
        }
        std::mem::swap(&mut above, &mut row);
    }
    above[b.len()]
}

fn main() {
    println!("{}", distance(&text(12000, 1), &text(12000, 2)));
}
