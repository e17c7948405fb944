//! Prints the size of the screen.

fn main() {
    println!("{}x{}", nibbit::WIDTH, nibbit::HEIGHT);
}
