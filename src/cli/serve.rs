//! `spritescope serve`.

use std::path::PathBuf;

use super::Outcome;

#[derive(clap::Args)]
pub struct Options {
    /// The site's archive (spritescope-site.tar.gz) or its folder
    #[arg(default_value = "dist", value_name = "ARCHIVE|DIR")]
    site: PathBuf,
    /// 0 takes any free port
    #[arg(long, default_value_t = 8080)]
    port: u16,
}

#[cfg(not(target_arch = "wasm32"))]
pub fn run(Options { site, port }: Options) -> Outcome {
    super::site::Site::read(&site).map_err(|cause| format!("{}: {cause}", site.display()))?.serve(port)
}

#[cfg(target_arch = "wasm32")]
pub fn run(Options { site, port }: Options) -> Outcome {
    Err(format!("WebAssembly cannot listen on port {port} to serve {}", site.display()).into())
}
