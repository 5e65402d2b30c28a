//! Without this, a release build would not notice that a file has been added to the client.

fn main() {
    if std::env::var("PROFILE").as_deref() == Ok("release") {
        println!("cargo::rerun-if-changed=public");
        println!("cargo::rerun-if-changed=pages");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
