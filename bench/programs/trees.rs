type Tree = Option<Box<Node>>;

struct Node {
    left: Tree,
    right: Tree,
}

fn grow(depth: i64) -> Tree {
    (depth > 0).then(|| {
        Box::new(Node {
            left: grow(depth - 1),
            right: grow(depth - 1),
        })
    })
}

fn size(tree: &Tree) -> i64 {
    match tree {
        None => 0,
        Some(node) => 1 + size(&node.left) + size(&node.right),
    }
}

fn main() {
    let old = grow(20);
    let total: i64 = (0..400).map(|round| size(&grow(10 + round % 8))).sum();
    println!("{total} {}", size(&old));
}
