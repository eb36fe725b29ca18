use std::collections::HashMap;

fn main() {
    let mut high: HashMap<i64, i64> = HashMap::new();
    for i in 0..1_000_000 {
        high.insert(i << 32, i);
    }
    let mut total = 0;
    for i in 0..2_000_000 {
        total += high.get(&((i * 7 % 2_000_000) << 32)).unwrap_or(&1);
    }

    let mut grid: HashMap<(i64, i64), i64> = HashMap::new();
    for x in 0..1000 {
        for y in 0..1000 {
            grid.insert((x, y), grid.get(&(x - 1, y)).unwrap_or(&y) + 1);
        }
    }

    let mut window: HashMap<i64, i64> = HashMap::new();
    for i in 0..4_000_000 {
        window.insert(i * 1024, i);
        total += window.remove(&((i - 1000) * 1024)).unwrap_or(0);
    }
    println!("{total} {} {}", grid[&(999, 999)], window.len());
}
