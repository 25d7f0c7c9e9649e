//! Gives the Windows programs their icon and manifest. For other systems it does nothing.

fn main() {
    println!("cargo::rerun-if-changed=packaging/windows");
    #[cfg(feature = "app")]
    if let Err(error) =
        embed_resource::compile("packaging/windows/lifeshift.rc", embed_resource::NONE).manifest_optional()
    {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
